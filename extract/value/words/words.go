// Package words reduces labels and options to what a reader takes from them.
package words

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Squash trims text and collapses its white space. Characters without width go.
func Squash(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch r {
		case '\u00ad', '\u200b', '\u200e', '\u200f', '\u2060', '\ufeff', '\u2066', '\u2067', '\u2068', '\u2069':
			return -1
		}
		return r
	}, norm.NFC.String(text))), " ")
}

// Caseless returns text without its case, width and ligatures. Accents stay.
func Caseless(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}
	return oneCase.Replace(strings.ToLower(norm.NFKC.String(text)))
}

// oneCase joins the small letters that share a capital.
var oneCase = strings.NewReplacer("ß", "ss", "ς", "σ", "ı", "i", "i\u0307", "i")

// Fold is Squash and Caseless, and also ignores accents, the script of digits
// and the shape of quotes and dashes. Marks that make another letter, as in
// Indic scripts, Thai and kana, stay.
func Fold(text string) string {
	var b strings.Builder
	for _, r := range norm.NFD.String(Caseless(Squash(text))) {
		switch {
		case r >= 0x300 && r <= 0x36f, r >= 0x64b && r <= 0x655, r >= 0x5b0 && r <= 0x5bd:
		case plain[r] != "":
			b.WriteString(plain[r])
		default:
			b.WriteRune(ASCIIDigit(r))
		}
	}
	return norm.NFC.String(b.String())
}

var plain = map[rune]string{
	'æ': "ae", 'œ': "oe", 'ø': "o", 'đ': "d", 'ł': "l", 'ک': "ك", 'ی': "ي",
	'‘': "'", '’': "'", '“': `"`, '”': `"`, '‐': "-", '–': "-", '—': "-", '−': "-",
}

// ASCIIDigit returns the ASCII form of a decimal digit, and any other rune as it is.
func ASCIIDigit(r rune) rune {
	if r < 0x80 || !unicode.IsDigit(r) {
		return r
	}
	// Unicode lays out digits in runs of ten, and some runs touch.
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

// Split returns the folded words and numbers of text. A character of a script
// without spaces counts as a word.
func Split(text string) []string {
	var all []string
	var word []rune
	flush := func() {
		if len(word) > 0 {
			all, word = append(all, string(word)), word[:0]
		}
	}
	for _, r := range Fold(text) {
		switch {
		case r >= 0x3040 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			flush()
			all = append(all, string(r))
		case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r):
			if len(word) > 0 && unicode.IsDigit(r) != unicode.IsDigit(word[len(word)-1]) {
				flush()
			}
			word = append(word, r)
		case r != '\'':
			flush()
		}
	}
	flush()
	return all
}

// SplitName is Split for identifiers, in which a capital starts a word.
func SplitName(name string) []string { return Split(Spaced(name)) }

// Spaced puts a space before each capital that follows a small letter: "zipCode" gives "zip Code".
func Spaced(name string) string {
	var b strings.Builder
	last := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			b.WriteByte(' ')
		}
		b.WriteRune(r)
		last = r
	}
	return b.String()
}

// Unbracket removes whatever stands in brackets.
func Unbracket(text string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("([（【", r):
			depth++
			return ' '
		case strings.ContainsRune(")]）】", r) && depth > 0:
			depth--
		case depth == 0:
			return r
		}
		return -1
	}, text)
}

// Among reports whether word is one of the space-separated words of list.
func Among(word, list string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(" "+list+" ", " "+word+" ")
}
