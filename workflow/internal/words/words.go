// Package words recognises short phrases of user interfaces in many languages.
// It is the last resort of every judgement, after status codes, roles and
// structure.
package words

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold reduces text to lower-case words without accents, one space apart.
func Fold(text string) string {
	var out strings.Builder
	gap, accented := false, false
	for _, r := range norm.NFKD.String(text) {
		switch mark := unicode.IsMark(r); {
		case mark && accented, r == '\'', r == '’', r == '\u00ad':
		case mark || unicode.IsLetter(r) || unicode.IsDigit(r):
			if gap && out.Len() > 0 {
				out.WriteByte(' ')
			}
			// From Devanagari on, a mark is a vowel or a voicing, not an accent.
			gap, accented = false, r < 0x900
			if r == 'ı' {
				r = 'i'
			}
			out.WriteRune(unicode.ToLower(r))
		default:
			gap = true
		}
	}
	return norm.NFC.String(out.String())
}

// Split folds an identifier or a path, breaking camelCase into words.
func Split(name string) string {
	var out strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			out.WriteByte(' ')
		}
		out.WriteRune(r)
		previous = r
	}
	return Fold(out.String())
}

// List is a set of phrases. Its methods take folded text.
type List struct {
	needles func() []string
}

// NewList returns the list of phrases that are separated by "|" or line ends.
// A phrase matches whole words; a trailing "*" lets its last word go on, and a
// phrase in a script that is written without spaces matches anywhere. Nothing
// is parsed until the list is used.
func NewList(phrases string) List {
	return List{sync.OnceValue(func() []string {
		var needles []string
		for phrase := range strings.FieldsFuncSeq(phrases, func(r rune) bool { return r == '|' || r == '\n' }) {
			switch folded := Fold(phrase); {
			case folded == "":
			case Unspaced(folded):
				needles = append(needles, folded)
			case strings.HasSuffix(strings.TrimSpace(phrase), "*"):
				needles = append(needles, " "+folded)
			default:
				needles = append(needles, " "+folded+" ")
			}
		}
		return needles
	})}
}

// Unspaced reports whether text is in a script whose words run together.
func Unspaced(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
	})
}

func (l List) any(text string, found func(padded, needle string) bool) bool {
	padded := " " + text + " "
	for _, needle := range l.needles() {
		if found(padded, needle) {
			return true
		}
	}
	return false
}

// In reports whether a phrase stands anywhere in text.
func (l List) In(text string) bool { return l.any(text, strings.Contains) }

// Starts reports whether text begins with a phrase.
func (l List) Starts(text string) bool {
	return l.any(text, func(padded, needle string) bool {
		return strings.HasPrefix(padded, needle) || strings.HasPrefix(padded[1:], needle)
	})
}

// Ends reports whether text ends with a phrase.
func (l List) Ends(text string) bool {
	return l.any(text, func(padded, needle string) bool {
		at := strings.LastIndex(padded, needle)
		return at >= 0 && !strings.Contains(strings.TrimSuffix(padded[at+len(needle):], " "), " ") &&
			(!strings.HasSuffix(needle, " ") || at+len(needle) == len(padded))
	})
}

// Is reports whether text is a phrase and nothing more.
func (l List) Is(text string) bool {
	return l.any(text, func(padded, needle string) bool {
		rest, ok := strings.CutPrefix(padded, needle)
		return text == needle || ok && (rest == "" || !strings.HasSuffix(needle, " ") && !strings.Contains(rest[:len(rest)-1], " "))
	})
}

// Before returns the text up to the first phrase, or all of it.
func (l List) Before(text string) string {
	padded := " " + text + " "
	for _, needle := range l.needles() {
		if at := strings.Index(padded, needle); at >= 0 {
			padded = padded[:at] + " "
		}
	}
	return strings.TrimSpace(padded)
}

// Remove takes every phrase out of text.
func (l List) Remove(text string) string {
	padded := " " + text + " "
	for _, needle := range l.needles() {
		padded = strings.ReplaceAll(padded, needle, " ")
	}
	return strings.TrimSpace(padded)
}
