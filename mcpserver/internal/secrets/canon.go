package secrets

import (
	"bytes"
	"html"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// A canon is text in the one spelling that all spellings of it share: with
// percent, HTML and \u escapes undone however deeply they nest, in lower case,
// and without what encoders and layouts add or swap.
type canon struct {
	text []byte
	// from holds, for each byte, the range of the original that it came from.
	// It is kept only on request, since most texts hold no secret.
	from   [][2]int32
	mapped bool
}

// longestEntity bounds the search for the start of an HTML character reference.
const longestEntity = 24

func canonical(text string, mapped bool) *canon {
	c := &canon{text: make([]byte, 0, len(text)), mapped: mapped}
	for i := range len(text) {
		c.text = append(c.text, text[i])
		if mapped {
			c.from = append(c.from, [2]int32{int32(i), int32(i + 1)})
		}
		for size, plain := escapeAtEnd(c.text); size > 0; size, plain = escapeAtEnd(c.text) {
			start := len(c.text) - size
			whole := c.origin(start, len(c.text))
			if c.text = c.text[:start]; mapped {
				c.from = c.from[:start]
			}
			c.put(whole, plain...)
		}
	}
	return c.folded()
}

func (c *canon) put(from [2]int32, text ...byte) {
	c.text = append(c.text, text...)
	for i := 0; c.mapped && i < len(text); i++ {
		c.from = append(c.from, from)
	}
}

func (c *canon) origin(start, end int) [2]int32 {
	if !c.mapped {
		return [2]int32{}
	}
	return [2]int32{c.from[start][0], c.from[end-1][1]}
}

// escapeAtEnd returns the length and the meaning of the escape that text ends in, if any.
func escapeAtEnd(text []byte) (size int, plain []byte) {
	n := len(text)
	if n >= 3 && text[n-3] == '%' {
		if b, err := strconv.ParseUint(string(text[n-2:]), 16, 8); err == nil {
			return 3, []byte{byte(b)}
		}
	}
	if r, ok := unitAtEnd(text); ok && !utf16.IsSurrogate(r) {
		return 6, utf8.AppendRune(nil, r)
	} else if ok {
		if high, ok := unitAtEnd(text[:n-6]); ok && utf16.DecodeRune(high, r) != unicode.ReplacementChar {
			return 12, utf8.AppendRune(nil, utf16.DecodeRune(high, r))
		}
	}
	if text[n-1] == ';' {
		tail := text[max(0, n-longestEntity):]
		if start := bytes.LastIndexByte(tail, '&'); start >= 0 {
			if plain := html.UnescapeString(string(tail[start:])); utf8.RuneCountInString(plain) == 1 {
				return len(tail) - start, []byte(plain)
			}
		}
	}
	return 0, nil
}

func unitAtEnd(text []byte) (rune, bool) {
	n := len(text)
	if n < 6 || text[n-6] != '\\' || text[n-5] != 'u' {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(text[n-4:]), 16, 16)
	return rune(unit), err == nil
}

// folded drops case, white space and the + that stands for it, backslashes,
// invisible marks, and the dashes and dots that group digits.
func (c *canon) folded() *canon {
	out := &canon{text: make([]byte, 0, len(c.text)), mapped: c.mapped}
	var buffer [utf8.UTFMax]byte
	for i := 0; i < len(c.text); {
		r, size := utf8.DecodeRune(c.text[i:])
		from := c.origin(i, i+size)
		i += size
		switch {
		case r == '+' || r == '\\' || r <= ' ':
		case (r == '-' || r == '.' || r == '–') && betweenDigits(c.text, i-size, i):
		case r < utf8.RuneSelf:
			out.put(from, byte(unicode.ToLower(r)))
		case r == 'ß':
			out.put(from, 's', 's')
		case !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r):
			out.put(from, utf8.AppendRune(buffer[:0], unicode.ToLower(unicode.ToUpper(r)))...)
		}
	}
	return out
}

func betweenDigits(text []byte, start, end int) bool {
	return start > 0 && end < len(text) && isDigit(text[start-1]) && isDigit(text[end])
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }
