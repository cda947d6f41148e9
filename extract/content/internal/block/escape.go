package block

import (
	"strings"
)

// position says where a word stands, which decides what Markdown could mistake in it.
type position struct {
	first  bool // at the start of a line
	alone  bool // between two spaces
	inLink bool
}

// escape appends a word with a backslash before each character that would be read as markup,
// and before no other: models read the result, and snake_case or a[i] must stay as they are.
func escape(out []byte, word string, at position) []byte {
	opener := -1
	if at.first {
		opener = blockOpener(word)
	}
	for i := 0; i < len(word); i++ {
		c := word[i]
		var before, after byte
		if len(out) > 0 {
			before = out[len(out)-1]
		}
		if i+1 < len(word) {
			after = word[i+1]
		}
		special := i == opener
		switch c {
		case '`':
			special = true
		case '*':
			special = special || !at.alone || len(word) > 1
		case '_':
			special = special || !isWordByte(before) || !isWordByte(firstOther(word[i:], '_'))
			if !special {
				for ; word[i+1] == '_'; i++ {
					out = append(out, '_')
				}
			}
		case '\\':
			special = !isWordByte(after)
		case '~':
			special = after == '~' || before == '~'
		case '[', ']':
			special = at.inLink
		case '(':
			special = before == ']'
		case ':':
			special = special || before == ']'
		case '<':
			opensTag := isWordByte(after) && after > '9' || strings.IndexByte("/!?", after) >= 0
			special = opensTag || after == 0 && !at.alone
		case '&':
			special = isEntity(word[i+1:])
		}
		if special {
			out = append(out, '\\')
		}
		out = append(out, c)
	}
	return out
}

// blockOpener returns the index of the character by which a line's first word would begin a
// heading, list, quotation, rule or table, or -1.
func blockOpener(word string) int {
	madeOf := func(signs string) bool { return strings.Trim(word, signs) == "" }
	marker, rule := word == "+" || word == "*" || madeOf("#"), madeOf("=") || madeOf("-|:")
	if word[0] == '>' || word[0] == '|' || marker || rule {
		return 0
	}
	if rest := strings.TrimLeft(word, "0123456789"); rest != word && (rest == "." || rest == ")") {
		return len(word) - 1
	}
	return -1
}

func isWordByte(c byte) bool {
	digit, letter := '0' <= c && c <= '9', 'a' <= c|0x20 && c|0x20 <= 'z'
	return digit || letter || c >= 0x80
}

func firstOther(s string, c byte) byte {
	for i := range min(len(s), 8) {
		if s[i] != c {
			return s[i]
		}
	}
	return 0
}

func isEntity(s string) bool {
	for i := range min(len(s), 32) {
		if !isWordByte(s[i]) && s[i] != '#' {
			return i > 0 && s[i] == ';'
		}
	}
	return false
}

const maxTeX = 1000

// texEnd returns the end of a TeX formula that begins in the word text[start:end], or 0.
// Such source waits for a script to typeset it, and escaping would alter it.
func texEnd(text string, start, end int) int {
	word := strings.TrimLeft(text[start:end], "(")
	if word == "" || word[0] != '$' && word[0] != '\\' {
		return 0
	}
	for _, d := range [][2]string{{`\(`, `\)`}, {`\[`, `\]`}, {"$$", "$$"}, {"$", "$"}} {
		if !strings.HasPrefix(word, d[0]) {
			continue
		}
		from := end - len(word) + len(d[0])
		inner, _, closed := strings.Cut(text[from:min(from+maxTeX, len(text))], d[1])
		price := d[0] == "$" && (strings.TrimSpace(inner) != inner || isWordByte(firstOther(text[from+len(inner):], '$')))
		stop := from + len(inner) + len(d[1])
		if !closed || price {
			return 0
		}
		tail, _, _ := strings.Cut(text[stop:min(stop+maxTeX, len(text))], " ")
		if len(tail) == maxTeX || holdsMarkup(inner+tail) {
			return 0
		}
		return stop
	}
	return 0
}

// holdsMarkup reports whether text has a link, tag or code span, which are escaped even in TeX.
func holdsMarkup(text string) bool {
	return strings.Contains(text, "](") || strings.Contains(text, "`") || strings.Contains(text, "<") && strings.Contains(text, ">")
}

func longestRun(s string, c byte) int {
	longest, run := 0, 0
	for i := range len(s) {
		if run++; s[i] != c {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// destination makes an address safe between the parentheses of a link.
func destination(address string) string {
	if !strings.ContainsAny(address, `()<>\`) {
		return address
	}
	return strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C").Replace(address)
}
