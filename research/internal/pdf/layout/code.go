package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// maxSpaces bounds the padding before one word of a listing.
const maxSpaces = 120

// markCode gives a pitch to the lines that are set in a typewriter face. Fonts'
// names and flags often do not say so, but the widths do. A line too short to
// show it, such as a closing brace, goes by its neighbours.
func markCode(lines []*line) {
	for _, l := range lines {
		if words := l.words(); showsPitch(words) && keepsPitch(words, pitchOf(words)) {
			l.pitch = pitchOf(words)
		}
	}
	spread := func(from, to *line) {
		if to.pitch == 0 && from.pitch > 0 && follows(from, to) && belongsWith(from, to) {
			to.pitch = from.pitch
		}
	}
	for i := 1; i < len(lines); i++ {
		spread(lines[i-1], lines[i])
	}
	for i := len(lines) - 1; i > 0; i-- {
		spread(lines[i], lines[i-1])
	}
}

// belongsWith reports whether l is set on the same grid as a line of code, or is a comment in a face of its own.
func belongsWith(code, l *line) bool {
	indent := (l.Left - code.Left) / code.pitch
	onGrid := math.Abs(indent-math.Round(indent)) < 0.2
	sameFace := math.Abs(l.Height()-code.Height()) < 0.1*code.Height() && keepsPitch(l.words(), code.pitch)
	return onGrid && (sameFace || isComment(l.runs[0].words[0].Text))
}

func follows(a, b *line) bool { return math.Abs(a.middle()-b.middle()) < 3.5*a.Height() }

func pitchOf(words []Word) float64 {
	longest := slices.MaxFunc(words, func(a, b Word) int { return a.Glyphs - b.Glyphs })
	return longest.Width() / float64(max(longest.Glyphs, 1))
}

// showsPitch reports whether even widths would mean anything: digits and ideographs have them in every font.
func showsPitch(words []Word) bool {
	letters := 0
	for _, w := range words {
		for _, r := range w.Text {
			if r < unicode.MaxASCII && unicode.IsLetter(r) {
				letters++
			}
		}
	}
	spaced := false
	for i := 1; i < len(words); i++ {
		spaced = spaced || words[i-1].Gap(words[i].Box) < 1.5*pitchOf(words[i-1:i+1])
	}
	return letters >= 4 && spaced
}

// keepsPitch reports whether nearly all characters, and the spaces between them, are of one width.
func keepsPitch(words []Word, pitch float64) bool {
	even, all := 0, 0
	for i, w := range words {
		if i > 0 && !touches(words[i-1], w) && words[i-1].Gap(w.Box) < 0.8*pitch {
			return false
		}
		if all += w.Glyphs; math.Abs(w.Width()-pitch*float64(w.Glyphs)) < pitch*(0.1+0.01*float64(w.Glyphs)) {
			even += w.Glyphs
		}
	}
	return pitch > 0 && 10*even >= 9*all
}

// codeAt returns the listing that lines begin with, indented as printed, and how many lines it takes.
func codeAt(lines []*line) (Block, int) {
	n, left, step := 0, math.Inf(1), math.Inf(1)
	for ; n < len(lines) && lines[n].pitch > 0; n++ {
		if n > 0 {
			down := lines[n].Bottom - lines[n-1].Bottom
			if down <= 0 || !follows(lines[n-1], lines[n]) {
				break
			}
			step = min(step, down)
		}
		left = min(left, lines[n].Left)
	}
	var out strings.Builder
	for i, l := range lines[:n] {
		if i > 0 && l.Bottom-lines[i-1].Bottom > 1.7*min(step, 1.4*l.Height()) {
			out.WriteByte('\n')
		}
		at, words := left, l.words()
		for j, w := range words {
			spaces := int(min(max(math.Round((w.Left-at)/l.pitch), 0), maxSpaces))
			out.WriteString(strings.Repeat(" ", spaces) + strings.ReplaceAll(marked(words, j), SoftHyphen, "-"))
			at = w.Right
		}
		out.WriteByte('\n')
	}
	return Block{Text: strings.TrimSuffix(out.String(), "\n"), Code: true}, n
}
