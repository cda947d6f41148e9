package extract

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/readback-mcp/readback/extract/internal/chars"
	folded "github.com/readback-mcp/readback/extract/value/words"
)

// A class says which neighbouring characters form one word.
type class uint8

const (
	between   class = iota // spacing, punctuation and symbols
	letter                 // of a script that puts spaces between words
	digit                  // on the line
	raised                 // superscript digit, or ⁿ
	lowered                // subscript digit
	fraction               // one character such as ½
	unspaced               // of a script without spaces: each is a word
	mark                   // combines with the character before
	invisible              // soft hyphens, joiners, direction marks
)

func (c class) numeric() bool { return c >= digit && c <= fraction }

func classOf(r rune) class {
	switch {
	case 'a' <= r|0x20 && r|0x20 <= 'z':
		return letter
	case '0' <= r && r <= '9':
		return digit
	case r < utf8.RuneSelf, r == 'ʼ':
		return between
	case r == '¹', r == '²', r == '³', r == '⁰', r == 'ⁿ', '⁴' <= r && r <= '⁹':
		return raised
	case '₀' <= r && r <= '₉':
		return lowered
	case '¼' <= r && r <= '¾', '⅐' <= r && r <= '⅞':
		return fraction
	case r == 'ـ', unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return invisible
	case r == 'ﾞ', r == 'ﾟ', r == 'ำ', r == 'ຳ', r == 'ํ', unicode.IsMark(r):
		return mark
	case unicode.IsDigit(r):
		return digit
	case !unicode.IsLetter(r) && !unicode.IsNumber(r):
		return between
	case chars.IsIdeographic(r), chars.IsSoutheastAsian(r):
		return unspaced
	}
	return letter
}

type word struct {
	start, end int32 // in the text
	key        int32 // where the space before its folded form stands in words.keys
	class      class
}

// words is a text cut into words. A quote is found by a substring search of
// keys, which holds the folded words with a space on each side; what stands
// between the words is compared afterwards, at the few places found.
type words struct {
	text string
	keys string
	list []word
	// struck holds the spans of text that are struck out.
	struck [][2]int
}

// scan cuts text into words. With unhyphenate, a hyphen between letters joins
// them, even across the end of a line.
func scan(text string, unhyphenate bool) *words {
	w := &words{text: text, list: make([]word, 0, len(text)/6+1), struck: struckSpans(text)}
	var keys strings.Builder
	keys.Grow(len(text) + 2)
	add := func(start, end int, c class, s string) {
		w.list = append(w.list, word{int32(start), int32(end), int32(keys.Len()), c})
		keys.WriteByte(' ')
		keys.WriteString(keyOf(s))
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		end := i + size
		switch c := classOf(r); c {
		case between, invisible, mark:
		case fraction:
			above, below, _ := strings.Cut(norm.NFKC.String(text[i:end]), "⁄")
			add(i, end, c, above)
			add(i, end, c, below)
		default:
			end = wordEnd(text, end, c, unhyphenate)
			add(i, end, c, text[i:end])
		}
		i = end
	}
	keys.WriteByte(' ')
	w.keys = keys.String()
	return w
}

func wordEnd(text string, end int, c class, unhyphenate bool) int {
	for i := end; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		i += size
		switch next := classOf(r); {
		case next == mark, next == c && c != unspaced:
			end = i
		case unhyphenate && c == letter && i-size == end && isHyphen(r):
			if rest := strings.TrimLeft(text[i:], " \r"); strings.HasPrefix(rest, "\n") {
				i = len(text) - len(strings.TrimLeft(rest[1:], " "))
			}
		case next != invisible:
			return end
		}
	}
	return end
}

func isHyphen(r rune) bool { return r == '-' || r == '‐' || r == '\u00ad' }

// keyOf returns the form by which a word is found. It has one letter for i and ı, which sameDots tells apart.
func keyOf(word string) string {
	shown := strings.Map(func(r rune) rune {
		if classOf(r) == invisible {
			return -1
		}
		return r
	}, word)
	return strings.Map(func(r rune) rune {
		if r <= '-' || r == '‐' { // where a word was broken
			return -1
		}
		return r
	}, folded.Caseless(shown))
}

// keyAt is where word i begins in keys; i may be one past the last word.
func (w *words) keyAt(i int) int {
	if i == len(w.list) {
		return len(w.keys) - 1
	}
	return int(w.list[i].key)
}

// key is the folded form of word i, or "" if there is none.
func (w *words) key(i int) string {
	if i < 0 || i >= len(w.list) {
		return ""
	}
	return w.keys[w.keyAt(i)+1 : w.keyAt(i+1)]
}

// phrase is the folded words from..to-1 with their surrounding spaces.
func (w *words) phrase(from, to int) string { return w.keys[w.keyAt(from) : w.keyAt(to)+1] }

// span is the text from the start of word from to the end of word to-1.
func (w *words) span(from, to int) string { return w.text[w.list[from].start:w.list[to-1].end] }

func (w *words) class(i int) class {
	if i < 0 || i >= len(w.list) {
		return between
	}
	return w.list[i].class
}

// find returns the first word in from..to-1 at which phrase stands wholly
// inside that range, or -1.
func (w *words) find(phrase string, from, to int) int {
	if from >= to {
		return -1
	}
	at := strings.Index(w.phrase(from, to), phrase)
	if at < 0 {
		return -1
	}
	at += w.keyAt(from)
	return sort.Search(len(w.list), func(i int) bool { return int(w.list[i].key) >= at })
}

// at returns the first word that begins at or after an offset in the text.
func (w *words) at(offset int) int {
	return sort.Search(len(w.list), func(i int) bool { return int(w.list[i].start) >= offset })
}

// rawGap is the text between words i-1 and i.
func (w *words) rawGap(i int) string {
	start, end := 0, len(w.text)
	if i > 0 {
		start = int(w.list[i-1].end)
	}
	if i < len(w.list) {
		end = int(w.list[i].start)
	}
	if start > end {
		return "/" // the two halves of a fraction share one character
	}
	return w.text[start:end]
}
