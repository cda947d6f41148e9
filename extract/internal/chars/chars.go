// Package chars looks at text by its characters.
package chars

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// First returns the first character of s, or U+FFFD.
func First(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// Last returns the last character of s, or U+FFFD.
func Last(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// Squeeze trims s and collapses its white space.
func Squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

// Advance returns the offset of the character after the first n of text.
func Advance(text string, n int) int {
	for i := range text {
		if n--; n < 0 {
			return i
		}
	}
	return len(text)
}

// IsIdeographic holds for Chinese and Japanese characters.
func IsIdeographic(r rune) bool {
	return r >= 0x2E80 && (r == 'ー' || r == 'ｰ' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

// IsSoutheastAsian holds for the other scripts that put no spaces between words.
func IsSoutheastAsian(r rune) bool {
	return r >= 0xE00 && r < 0x1800 && unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}

// InWord holds for the letters of scripts with spaces, and for digits.
func InWord(r rune) bool {
	return unicode.IsDigit(r) || unicode.IsLetter(r) && !IsIdeographic(r) && !IsSoutheastAsian(r)
}
