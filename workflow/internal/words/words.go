// Package words recognises short phrases of user interfaces in many languages.
// It is the last resort of every judgement, after status codes, roles and
// structure. The phrases are in lists/.
package words

import (
	"strings"
	"unicode"

	plain "github.com/readback-mcp/readback/extract/value/words"
)

var apostrophes = strings.NewReplacer("'", "")

// Fold returns the folded words of text, one space apart and without punctuation.
func Fold(text string) string {
	return strings.Join(strings.FieldsFunc(apostrophes.Replace(plain.Fold(text)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	}), " ")
}

// Split folds an identifier or a path, breaking camelCase into words.
func Split(name string) string { return Fold(plain.Spaced(name)) }

// Holds reports whether text has part in it as whole words. Both are folded.
func Holds(text, part string) bool {
	if Unspaced(part) {
		return strings.Contains(text, part)
	}
	return part != "" && strings.Contains(" "+text+" ", " "+part+" ")
}

// Unspaced reports whether text is in a script whose words run together.
func Unspaced(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
	})
}
