package extract

import (
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// Tokens estimates how many tokens of the o200k vocabulary text takes.
func Tokens(text string) int {
	const unit = 100
	total := 0
	letters, digits, symbols := 0, 0, 0 // length of the current run of each
	for _, r := range text {
		l, d, s := 0, 0, 0
		switch {
		case r == ' ':
		case '0' <= r && r <= '9':
			if d = digits + 1; d%3 == 1 {
				total += unit
			}
			if letters+digits+symbols == 0 {
				total += unit / 2 // the space before a number does not merge with it
			}
		case r < utf8.RuneSelf && unicode.IsLetter(r):
			switch l = letters + 1; {
			case l == 1 && symbols == 1:
				total += unit / 2 // one symbol often merges with the word after it
			case l == 1:
				total += unit
			case unicode.IsUpper(r):
				total += 35
			case l > 6:
				total += 22
			}
		case r < utf8.RuneSelf:
			if s = symbols + 1; s == 1 {
				total += unit
			} else {
				total += 25
			}
		case r < 0x250 && unicode.IsLetter(r):
			l = letters + 1
			total += 90
		case chars.IsIdeographic(r), unicode.Is(unicode.Hangul, r):
			total += 78
		case unicode.In(r, unicode.Cyrillic, unicode.Arabic, unicode.Devanagari):
			total += 36
		case unicode.IsLetter(r), unicode.IsMark(r):
			total += 48
		case r > 0xFFFF:
			total += 2 * unit
		default:
			total += unit
		}
		letters, digits, symbols = l, d, s
	}
	return (total + unit - 1) / unit
}
