package markdown

import "strings"

// WithoutAddresses returns Markdown with each link and picture reduced to its text. Code stays as it is.
func WithoutAddresses(markdown string) string {
	if !strings.Contains(markdown, "](") {
		return markdown
	}
	var out strings.Builder
	fence := ""
	for line := range strings.Lines(markdown) {
		if fence = fenceAfter(fence, line); fence == "" {
			line, _ = SplitLinks(line)
		}
		out.WriteString(line)
	}
	return out.String()
}

// SplitLinks returns a line of Markdown without the addresses of its links and pictures, and those addresses.
func SplitLinks(line string) (text string, addresses []string) {
	if !strings.Contains(line, "](") {
		return line, nil
	}
	const reach = 4000 // how far the end of a code span or an address is looked for
	out := make([]byte, 0, len(line))
	var open []int // where in out each open bracket stands
	for i := 0; i < len(line); {
		rest, n := line[i:min(len(line), i+reach)], 1
		switch rest[0] {
		case '\\':
			n = min(2, len(rest))
		case '`':
			n = codeSpanLength(rest)
		case '[':
			open = append(open, len(out))
		case ']':
			if len(open) == 0 {
				break
			}
			bracket := open[len(open)-1]
			open = open[:len(open)-1]
			if size := targetLength(rest[1:]); size > 0 && len(out)-bracket < reach {
				address, _, _ := strings.Cut(rest[2:size], " ")
				addresses, out = append(addresses, address), withoutOpener(out, bracket)
				i += 1 + size
				continue
			}
		}
		out, i = append(out, rest[:n]...), i+n
	}
	return string(out), addresses
}

// codeSpanLength measures the code span with which text begins, or its backticks if nothing closes it.
func codeSpanLength(text string) int {
	ticks := text[:len(text)-len(strings.TrimLeft(text, "`"))]
	if code, _, closed := strings.Cut(text[len(ticks):], ticks); closed {
		return len(code) + 2*len(ticks)
	}
	return len(ticks)
}

// withoutOpener removes the "[" at bracket, with the "!" that makes it a picture's.
func withoutOpener(out []byte, bracket int) []byte {
	before := string(out[max(0, bracket-2):bracket])
	if strings.HasSuffix(before, "!") && before != `\!` {
		return append(out[:bracket-1], out[bracket+1:]...)
	}
	return append(out[:bracket], out[bracket+1:]...)
}
