package extract

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/readback-mcp/readback/extract/internal/chars"
	valuewords "github.com/readback-mcp/readback/extract/value/words"
)

// A shape is what the spelling of a word says about it.
type shape uint8

const (
	plainShape   shape = iota
	capitalShape       // Berlin
	mixedShape         // ValueError, PostgreSQL
	upperShape         // TCP, VACUUM
	codeShape          // work_mem, --amend, os.path, sha256, len()
)

// A name is a word, or several that code joins into one.
type name struct {
	text  string
	start int
	shape shape
}

var namePatterns = sync.OnceValue(func() (p struct{ name, code, span *regexp.Regexp }) {
	const word = `[\p{Latin}\p{Cyrillic}\p{Greek}\pM\d_]+`
	p.name = regexp.MustCompile(`\B--?[A-Za-z][\w-]*|\B[%\\][A-Za-z]\b|(?:\B[/.])?` + word + `(?:(?:[./]|::)` + word + `)*(?:-\d+\b)?`)
	p.code = regexp.MustCompile(`^[-%\\/.]|_|::|\w\w\.[A-Za-z]\w|/.*/|[A-Za-z]-?\d`)
	p.span = regexp.MustCompile("``(.+?)``|`([^`]+)`")
	return p
})

// namesIn returns the words of a text that have a letter, each with its shape.
func namesIn(text string) []name {
	var all []name
	for _, at := range namePatterns().name.FindAllStringIndex(text, -1) {
		n := name{text: text[at[0]:at[1]], start: at[0]}
		if unicode.IsDigit(chars.First(strings.TrimLeft(n.text, "./v"))) || !strings.ContainsFunc(n.text, unicode.IsLetter) {
			continue // a number, maybe with its unit
		}
		rest := strings.TrimSuffix(n.text[len(string(chars.First(n.text))):], "s")
		switch inner := strings.ContainsFunc(rest, unicode.IsUpper); {
		case namePatterns().code.MatchString(n.text), strings.HasPrefix(text[at[1]:], "()"):
			n.shape = codeShape
		case strings.ContainsAny(n.text, "./"): // "e.g", "and/or"
		case inner && !strings.ContainsFunc(strings.TrimSuffix(n.text, "s"), unicode.IsLower):
			n.shape = upperShape
		case inner:
			n.shape = mixedShape
		case unicode.IsUpper(chars.First(n.text)) && rest != "":
			n.shape = capitalShape
		}
		all = append(all, n)
	}
	return all
}

// in reports whether text has the name as a whole. Case counts in an option or a directive.
func (n name) in(text string) bool {
	sought, option := n.text, strings.ContainsRune(`-%\`, chars.First(n.text))
	if !option {
		sought, text = valuewords.Fold(sought), valuewords.Fold(text)
	} else if strings.HasPrefix(sought, "--") {
		text = strings.ReplaceAll(text, "[no-]", "") + strings.ReplaceAll(text, "[no-]", "no-")
	}
	return containsWhole(text, sought, func(r rune) bool { return chars.InWord(r) || r == '_' || option && r == '-' })
}

func containsWhole(text, sought string, continues func(rune) bool) bool {
	for at := 0; ; at++ {
		i := strings.Index(text[at:], sought)
		if i < 0 {
			return false
		}
		at += i
		opens := !continues(chars.Last(text[:at])) || !continues(chars.First(sought))
		if opens && !continues(chars.First(text[at+len(sought):])) {
			return true
		}
	}
}
