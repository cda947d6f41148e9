package markdown

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

type markupPatterns struct{ prefix, rule, tag *regexp.Regexp }

var markup = sync.OnceValue(func() markupPatterns {
	return markupPatterns{
		prefix: regexp.MustCompile(`^\s*(?:(?:>|#{1,6}|[-*+:](?: \[[ xX]\])?)(?:\s+|$))+`),
		rule:   regexp.MustCompile(`^[\s|:]*-{3,}[\s|:-]*$`),
		tag:    regexp.MustCompile(`^</?(?:br|b|i|u|em|strong|code|kbd|mark|span|sub|sup) ?/?>`),
	}
})

// Plain removes Markdown markup from a document or from any piece of one. The
// numbers of an ordered list stay, and so do the marks of struck-out text and
// whatever may be an operator.
func Plain(markdown string) string { return Strip(markdown, func(LineStart) {}) }

// A LineStart is where one line begins in a Markdown document, and in its plain text.
type LineStart struct{ Markdown, Text int }

// Strip is Plain, and tells where each line begins.
func Strip(markdown string, begin func(LineStart)) string {
	var b strings.Builder
	b.Grow(len(markdown))
	open, at := "", 0
	for line := range strings.Lines(markdown) {
		begin(LineStart{at, b.Len()})
		at += len(line)
		body := strings.TrimRight(line, "\r\n")
		inside := open != ""
		open = fenceAfter(open, body)
		switch {
		case inside && open != "":
			b.WriteString(body)
		case inside, open != "":
		case strings.Contains(body, "---") && markup().rule.MatchString(body):
		default:
			b.WriteString(plainLine(body, len(body) == len(markdown)))
		}
		if len(body) < len(line) {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

// plainLine strips one line. When that is the whole text, "> 5" is a comparison.
func plainLine(line string, alone bool) string {
	if strings.ContainsRune(" \t>#-*+:", chars.First(line)) {
		marker := markup().prefix.FindString(line)
		comparison := alone && strings.Contains(marker, ">") && unicode.IsDigit(chars.First(line[len(marker):]))
		if !comparison {
			line = line[len(marker):]
		}
	}
	if !strings.ContainsAny(line, "\\`*_[]|<&") {
		return line
	}
	trimmed := strings.TrimSpace(line)
	s := stripper{line: line, row: strings.HasPrefix(trimmed, "|") && strings.Count(trimmed, "|") > 1 && !strings.HasPrefix(trimmed, "||")}
	for i := 0; i < len(line); {
		i = s.step(i)
	}
	return s.out.String()
}

// These bound the search for the end of a link or an emphasis, so that a line
// full of openers stays cheap.
const (
	markupReach = 2000
	maxMisses   = 16
)

// A stripper removes the inline markup of one line.
type stripper struct {
	line    string
	row     bool         // the line is a table row
	closers map[int]bool // where emphasis that was opened closes
	misses  int          // openers that found no end
	out     strings.Builder
}

func (s *stripper) ahead(i int) string { return s.line[i:min(len(s.line), i+markupReach)] }

// step consumes what stands at i and returns where to go on.
func (s *stripper) step(i int) int {
	rest := s.ahead(i)
	switch c := rest[0]; c {
	case '\\':
		if len(rest) > 1 && strings.IndexByte("\\`*_{}[]()#+-.:!|<>~$&=\"'", rest[1]) >= 0 {
			s.out.WriteByte(rest[1])
			return i + 2
		}
	case '`':
		ticks := rest[:len(rest)-len(strings.TrimLeft(rest, "`"))]
		code, _, closed := strings.Cut(rest[len(ticks):], ticks)
		if !closed {
			return i + len(ticks)
		}
		if s.row {
			s.out.WriteString(strings.ReplaceAll(code, `\|`, "|"))
		} else {
			s.out.WriteString(code)
		}
		return i + len(code) + 2*len(ticks)
	case '*', '_':
		run := rest[:len(rest)-len(strings.TrimLeft(rest, string(c)))]
		if !s.emphasis(i, run) {
			s.out.WriteString(run)
		}
		return i + len(run)
	case '!', '[':
		if n := s.link(i); n > 0 {
			return i + n
		}
	case ']':
		// A quote may begin inside the text of a link.
		if n := targetLength(rest[1:]); n > 0 && strings.ContainsAny(rest[:n], "/#") {
			return i + 1 + n
		}
	case '|':
		if s.row {
			s.out.WriteByte('\t')
			return i + 1
		}
	case '<':
		if tag := markup().tag.FindString(rest); tag != "" {
			if tag == "<sup>" {
				s.out.WriteByte('^')
			} else if strings.HasPrefix(tag, "<br") {
				s.out.WriteByte('\n')
			}
			return i + len(tag)
		}
	case '&':
		if end := strings.IndexByte(rest[:min(len(rest), 10)], ';'); end > 0 {
			if text := html.UnescapeString(rest[:end+1]); !strings.HasSuffix(text, ";") {
				s.out.WriteString(text)
				return i + end + 1
			}
		}
	}
	s.out.WriteByte(rest[0])
	return i + 1
}

// link writes the text of a link at i, drops an image, and returns the length
// consumed, or 0. A call such as handlers[i](x) is not a link.
func (s *stripper) link(i int) int {
	rest := s.ahead(i)
	label, image := strings.CutPrefix(rest, "!")
	if !strings.HasPrefix(label, "[") || !strings.Contains(label, "](") {
		return 0
	}
	end := closing(label, '[', ']')
	if end < 0 {
		return 0
	}
	n := targetLength(label[end+1:])
	if n == 0 || chars.InWord(chars.Last(s.line[:i])) && !strings.ContainsAny(label[end:end+n], "/#.:") {
		return 0
	}
	if !image {
		inner := stripper{line: label[1:end]}
		for j := 0; j < len(inner.line); {
			j = inner.step(j)
		}
		s.out.WriteString(inner.out.String())
	}
	return len(rest) - len(label) + end + 1 + n
}

// targetLength measures a link's "(address)" or `(address "title")` at the start of s.
func targetLength(s string) int {
	if !strings.HasPrefix(s, "(") {
		return 0
	}
	end := closing(s, '(', ')')
	if _, title, spaced := strings.Cut(s[:max(end, 0)], " "); spaced && !strings.HasPrefix(title, `"`) && s[1] != '<' {
		return 0
	}
	return end + 1
}

// closing finds the bracket that closes the one with which s begins, or -1.
func closing(s string, left, right byte) int {
	depth := 0
	for i := 0; i < len(s) && depth < 8; i++ {
		switch s[i] {
		case '\\':
			i++
		case left:
			depth++
		case right:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// emphasis reports whether the run of * or _ at i is markup.
func (s *stripper) emphasis(i int, run string) bool {
	if s.closers[i] {
		return true
	}
	if len(run) > 3 {
		return false
	}
	before, after := s.around(i, len(run))
	if unicode.IsDigit(before) && unicode.IsDigit(after) {
		return false
	}
	if !unicode.IsSpace(after) && s.misses < maxMisses+i/markupReach*maxMisses {
		if at := s.closer(i+len(run), run, chars.InWord(before)); at > 0 {
			if s.closers == nil {
				s.closers = map[int]bool{}
			}
			s.closers[at] = true
			return true
		}
		s.misses++
	}
	// A quote may begin or end inside bold text.
	atEdge := unicode.IsSpace(before) != unicode.IsSpace(after)
	endsClause := run == "**" && chars.InWord(before) && strings.ContainsRune(".,;:!?", after)
	return strings.HasPrefix(run, "**") && atEdge || endsClause
}

// closer finds the run that closes an emphasis whose text begins at from, or -1.
func (s *stripper) closer(from int, run string, opensInWord bool) int {
	text := s.ahead(from)
	for j := 0; j < len(text); j++ {
		if text[j] == '\\' {
			j++
			continue
		}
		if text[j] != run[0] {
			continue
		}
		n := len(text[j:]) - len(strings.TrimLeft(text[j:], run[:1]))
		before, after := s.around(from+j, n)
		closesInWord := chars.InWord(after)
		switch {
		case n != len(run) && n != 3 && len(run) != 3, unicode.IsSpace(before):
			j += n - 1
		case opensInWord && closesInWord, run[0] == '_' && (opensInWord || closesInWord), unicode.IsDigit(before) && unicode.IsDigit(after):
			return -1
		default:
			return from + j
		}
	}
	return -1
}

// around returns the characters beside the n bytes at i; the line's ends count as spaces.
func (s *stripper) around(i, n int) (before, after rune) {
	before, after = ' ', ' '
	if i > 0 {
		before = chars.Last(s.line[:i])
	}
	if i+n < len(s.line) {
		after = chars.First(s.line[i+n:])
	}
	return before, after
}
