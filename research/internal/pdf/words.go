package pdf

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
	"golang.org/x/text/unicode/norm"

	"github.com/readback-mcp/readback/research/internal/pdf/layout"
)

// lineEndHyphen is how PDFium reports a hyphen at the end of a line, which it sends no line break after.
const lineEndHyphen = 2

// A word is the characters from one index up to another, all in one paint.
type word struct {
	layout.Word
	from, to int
	paint    paint
}

// words returns the page's words in the order drawn. Paint is looked up only within the faint boxes.
func (s sheet) words(faint []layout.Box) ([]word, error) {
	chars := make([]rune, s.chars)
	if err := s.characters(chars, 0); err != nil {
		return nil, err
	}
	var words []word
	newLine := true
	for i := 0; i < len(chars); {
		if unicode.IsSpace(chars[i]) {
			newLine = newLine || chars[i] == '\n'
			i++
			continue
		}
		w := s.word(chars, i, s.wordEnd(chars, i))
		if slices.ContainsFunc(faint, w.Overlaps) {
			w = s.inOnePaint(chars, w)
		}
		w.Break = newLine
		if len(words) > 0 && s.isExponent(chars, words[len(words)-1], w) {
			w.Text, w.Left = "^"+w.Text, words[len(words)-1].Right // plain text would turn 10³ into 103
		}
		words, i = append(words, w), w.to
		newLine = i < len(chars) && !unicode.IsSpace(chars[i]) || strings.HasSuffix(w.Text, layout.SoftHyphen)
	}
	return words, nil
}

// characters fills chars with those from an index on. A stretch of the page's text is cheaper than a
// call for each, but leaves out those with control codes: one that comes short is asked for in halves.
func (s sheet) characters(chars []rune, from int) error {
	const fewest = 8
	var stretch []rune
	if len(chars) > fewest {
		got, err := s.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: s.text, StartIndex: from, Count: len(chars)})
		if err != nil {
			return err
		}
		if stretch = []rune(got.Text); len(stretch) != len(chars) {
			half := len(chars) / 2
			return errors.Join(s.characters(chars[:half], from), s.characters(chars[half:], from+half))
		}
	}
	for i := range chars {
		if stretch != nil && !saysNothing(stretch[i]) {
			chars[i] = stretch[i]
			continue
		}
		got, err := s.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: s.text, Index: from + i})
		if err != nil {
			return err
		}
		if chars[i] = rune(got.Unicode); saysNothing(chars[i]) {
			chars[i] = s.identify(from+i, chars[i])
		}
	}
	return nil
}

func saysNothing(code rune) bool {
	return unicode.In(code, unicode.Cc, unicode.Co) || code >= 0xfffd && code <= 0xffff
}

// identify finds what a glyph shows whose code says nothing. To drop it could change a number's sign.
func (s sheet) identify(index int, code rune) rune {
	if got, err := s.FPDFText_IsGenerated(&requests.FPDFText_IsGenerated{TextPage: s.text, Index: index}); err == nil && got.IsGenerated {
		return code
	}
	if code == lineEndHyphen {
		if got, err := s.FPDFText_IsHyphen(&requests.FPDFText_IsHyphen{TextPage: s.text, Index: index}); err == nil && got.IsHyphen {
			return []rune(layout.SoftHyphen)[0]
		}
	}
	ink, cell := s.inkBox(index), s.cellBox(index)
	midway := ink.Top > cell.Top+cell.Height()/4 && ink.Bottom < cell.Bottom-cell.Height()/4
	switch {
	case ink.Height() < 0.02*cell.Height(), ink.Width() <= 0:
		return ' '
	case midway && ink.Width() > 2.5*ink.Height():
		return '−'
	case code == 0xf0b7, code == 0xf0a7: // the bullets of Symbol and Wingdings, as word processors write them
		return '•'
	}
	return utf8.RuneError
}

// wordEnd also ends a word at a digit or sign that leaves the line of the digit before it.
func (s sheet) wordEnd(chars []rune, from int) int {
	var last layout.Box
	for i := from + 1; i < len(chars); i++ {
		if unicode.IsSpace(chars[i]) || string(chars[i-1]) == layout.SoftHyphen {
			return i
		}
		if !mayRaise(chars[i-1], chars[i]) {
			last = layout.Box{}
			continue
		}
		if last == (layout.Box{}) {
			last = s.cellBox(i - 1)
		}
		box := s.cellBox(i)
		if box.Bottom < last.Bottom-last.Height()/5 {
			return i
		}
		last = box
	}
	return len(chars)
}

func mayRaise(base, next rune) bool {
	return unicode.IsDigit(base) && (unicode.IsDigit(next) || next == '-' || next == '−')
}

func (s sheet) word(chars []rune, from, to int) word {
	w := word{from: from, to: to}
	w.Text, w.Glyphs, w.Box = spellOut(chars[from:to]), to-from, s.cellBox(from)
	if to-from > 1 {
		w.Box = w.Union(s.cellBox(to - 1))
	}
	return w
}

// inOnePaint cuts w short where its paint changes.
func (s sheet) inOnePaint(chars []rune, w word) word {
	first := s.paintAt(w.from)
	for i := w.from + 1; i < w.to; i++ {
		if s.paintAt(i) != first {
			w = s.word(chars, w.from, i)
		}
	}
	w.paint = first
	return w
}

// spellOut joins surrogates, and spells out ligatures and the Arabic presentation forms, which no query would match.
func spellOut(chars []rune) string {
	var out strings.Builder
	for i := 0; i < len(chars); i++ {
		switch r := chars[i]; {
		case utf16.IsSurrogate(r) && i+1 < len(chars):
			i++
			out.WriteRune(utf16.DecodeRune(r, chars[i]))
		case r >= 0xfb00 && r <= 0xfdff, r >= 0xfe70 && r <= 0xfefc:
			out.WriteString(norm.NFKC.String(string(r)))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isExponent reports whether w is a raised number right after the digit that base ends in. A
// hyphen floats at mid-height, and an old-style figure may rise or hang; neither has its foot
// this high and its middle near the other's top.
func (s sheet) isExponent(chars []rune, base, w word) bool {
	if !mayRaise(chars[base.to-1], chars[w.from]) || slices.Contains(chars[base.to:w.from], ' ') {
		return false
	}
	digit, box := s.inkBox(base.to-1), s.inkBox(w.from)
	height := digit.Height()
	beside := box.Left > (digit.Left+digit.Right)/2 && box.Left < digit.Right+height && box.Bottom > digit.Top-height/2
	raised := box.Bottom < digit.Bottom-0.4*height && (box.Top+box.Bottom)/2 < digit.Bottom-0.8*height
	return beside && raised && box.Height() < height
}

// cellBox is the room that a character takes: its advance, by its font's height.
func (s sheet) cellBox(index int) layout.Box {
	got, err := s.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: s.text, Index: index})
	if err != nil {
		return layout.Box{}
	}
	return s.upright(got.Rect)
}

// inkBox is the outline of a character's glyph.
func (s sheet) inkBox(index int) layout.Box {
	got, err := s.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: s.text, Index: index})
	if err != nil {
		return layout.Box{}
	}
	return s.upright(structs.FPDF_FS_RECTF{Left: float32(got.Left), Top: float32(got.Top), Right: float32(got.Right), Bottom: float32(got.Bottom)})
}
