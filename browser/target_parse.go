package browser

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/browser/internal/bound"
)

// query is a parsed target; it is TargetQuery in page/target.js.
type query struct {
	Kind    string `json:"kind"` // ref, css, xpath or name
	Pattern string `json:"pattern"`
	Role    string `json:"role"`
	Field   bool   `json:"field"`
	Row     string `json:"row"` // a text in the row that it must be in
}

const maxTargetLength = 2000

// parseTarget also takes an element the way replies print it: `button "Save" [e12]`.
func parseTarget(target string) (query, error) {
	text := strings.TrimSpace(target)
	if len(text) > maxTargetLength {
		return query{}, &TargetError{Target: bound.Clip(text, 40), Reason: "is longer than 2,000 bytes"}
	}
	q := query{Kind: "name", Pattern: text}
	prefix, rest, _ := strings.Cut(text, "=")
	role, quoted, _ := strings.Cut(text, " ")
	bare := strings.TrimPrefix(strings.TrimPrefix(text, "@"), "ref=")
	if open := strings.LastIndexByte(text, '['); open >= 0 && strings.HasSuffix(text, "]") {
		bare = strings.TrimPrefix(text[open+1:len(text)-1], "ref=")
	}
	named := otherForms().named.FindStringSubmatch(text)
	switch {
	case named != nil:
		q.Role, q.Pattern = cmp.Or(named[1], named[2], named[3]), cmp.Or(named[4], named[5])
	case strings.Contains(text, "=") && (prefix == "css" || prefix == "xpath"):
		q = query{Kind: prefix, Pattern: rest}
	case strings.Contains(text, "=") && prefix == "text":
		q.Pattern = unquote(rest)
	case isRef(bare):
		q = query{Kind: "ref", Pattern: bare}
	case unquote(quoted) != quoted && strings.Trim(role, "abcdefghijklmnopqrstuvwxyz") == "":
		q.Role, q.Pattern = role, unquote(quoted)
	default:
		q.Pattern = unquote(text)
	}
	if strings.TrimSpace(q.Pattern) == "" {
		return query{}, &TargetError{Target: target, Reason: "is empty"}
	}
	return q, nil
}

func isRef(text string) bool {
	return len(text) > 1 && text[0] == 'e' && strings.Trim(text[1:], "0123456789") == ""
}

func unquote(text string) string {
	if plain, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return plain
	}
	return text
}

// otherForms are Playwright's ways to write a role and a name, and then what only a selector looks like.
var otherForms = sync.OnceValue(func() (forms struct{ named, css, xpath *regexp.Regexp }) {
	const text = `(?:"([^"]+)"|'([^']+)')`
	forms.named = regexp.MustCompile(`^(?:role=([a-z]+)\[name=|(?:page\.)?getByRole\(["']([a-z]+)["'],\s*\{\s*name:\s*|` +
		`(?:page\.)?getBy(?:Text|Label|Placeholder)\(|(button)?:has-text\()` + text + `\s*\}?[is]?[\])]$`)
	forms.css = regexp.MustCompile(`^(?:[a-z][a-z0-9-]*\s?)?(?:[#.][A-Za-z_]|\[[a-z]|:[a-z]|>)`)
	forms.xpath = regexp.MustCompile(`^\(?(?:\.?//|/html)`)
	return forms
})

// inRow reads a name as `Mug / Delete`, or as ambiguous matches are listed: `button "Delete" near "Mug"`.
func (q query) inRow() (scoped query, ok bool) {
	target, row, near := strings.Cut(q.Pattern, ` near "`)
	if near {
		row = strings.TrimSuffix(row, `"`)
	} else if at := strings.LastIndex(q.Pattern, " / "); at > 0 {
		row, target = q.Pattern[:at], q.Pattern[at+len(" / "):]
	}
	scoped, err := parseTarget(target)
	scoped.Row, scoped.Field, scoped.Role = unquote(row), q.Field, cmp.Or(scoped.Role, q.Role)
	return scoped, err == nil && row != "" && q.Kind == "name" && scoped.Kind == "name"
}

// asSelector reads a name as a selector that lacks its prefix, if it has the look of one.
func (q query) asSelector() (selector query, ok bool) {
	switch forms := otherForms(); {
	case q.Kind != "name" || q.Role != "":
	case forms.xpath.MatchString(q.Pattern):
		return query{Kind: "xpath", Pattern: q.Pattern}, true
	case forms.css.MatchString(q.Pattern):
		return query{Kind: "css", Pattern: q.Pattern}, true
	}
	return query{}, false
}
