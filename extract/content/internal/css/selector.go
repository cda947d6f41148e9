package css

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const (
	// maxAlternatives is the most selectors into which one with :is() or :where() is spelled out.
	maxAlternatives = 32
	combinators     = " >+~\n\t\r"
)

type compound struct {
	cascadia.Sel
	class string // one that it requires, if any: most elements fail this cheaper test
	// joint ties it to the previous compound: ' ', '>', '+' or '~'.
	joint byte
	// counts is set if matching it walks over the element's siblings.
	counts bool
}

// cutOutside cuts text at the first of some bytes that is neither escaped nor in brackets.
func cutOutside(text, at string) (before string, found byte, after string) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(at, c) >= 0:
			return text[:i], c, text[i+1:]
		case c == '\\':
			i++
		case c == '(', c == '[':
			depth++
		case c == ')', c == ']':
			depth--
		}
	}
	return text, 0, ""
}

// alternatives returns the selectors of a list, with :is() and :where() spelled out.
func alternatives(list string) []string {
	var all []string
	for list != "" {
		var selector string
		selector, _, list = cutOutside(list, ",")
		if len(selector) <= maxSelector {
			all = append(all, spelledOut(selector)...)
		}
	}
	return all
}

func spelledOut(selector string) []string {
	at := max(strings.LastIndex(selector, ":is("), strings.LastIndex(selector, ":where("))
	if at < 0 {
		return []string{selector}
	}
	head := selector[:at]
	// Inside :not(), each alternative alone would match more than all together.
	if strings.Count(head, "(") != strings.Count(head, ")") {
		return nil
	}
	_, inner, _ := strings.Cut(selector[at:], "(")
	inner, _, tail := cutOutside(inner, ")")
	opens := strings.TrimRight(head, combinators) != head || head == ""
	var all []string
	for inner != "" && len(all) < maxAlternatives {
		var choice string
		choice, _, inner = cutOutside(inner, ",")
		choice = strings.TrimSpace(choice)
		attaches := strings.IndexAny(choice, ".#[:") == 0 && !strings.ContainsAny(choice, combinators)
		if opens || attaches {
			all = append(all, spelledOut(head+choice+tail)...)
		}
	}
	return all
}

// subjectOf returns the last compound of a selector.
func subjectOf(selector string) string {
	for {
		subject, joint, rest := cutOutside(selector, combinators)
		if selector = rest; joint == 0 {
			return subject
		}
	}
}

// keyOf returns an id or class, else the tag, that the selector's subject must have.
func keyOf(selector string) string {
	subject := subjectOf(selector)
	var key []byte
	for i := 0; i < len(subject); i++ {
		switch c := subject[i]; {
		case c == '\\' && i+1 < len(subject):
			i++
			key = append(key, subject[i])
		case c == ':' || c == '[' || c == '*':
			return string(key)
		case c == '.' || c == '#':
			if len(key) > 0 && (key[0] == '.' || key[0] == '#') {
				return string(key)
			}
			key = append(key[:0], c)
		default:
			key = append(key, c)
		}
	}
	return string(key)
}

// compile leaves compounds empty for a selector that is not understood, or whose cost has no bound.
func (r *rule) compile() {
	r.compiled = true
	if r.declarations = parseDeclarations(r.body); len(r.declarations) == 0 {
		return
	}
	selector := r.selector
	for _, state := range []string{":hover", ":focus-within", ":focus", ":checked", ":target"} {
		if strings.Contains(selector, state) {
			r.onState = true
			selector = strings.ReplaceAll(subjectOf(selector), state, "")
		}
	}
	has := func(text string) func(string) bool {
		return func(part string) bool { return strings.Contains(text, part) }
	}
	if slices.ContainsFunc([]string{"::", ":has", ":contains", ":matches", ":empty", ":lang"}, has(selector)) {
		return
	}
	var compounds []compound
	for joint := byte(' '); selector != ""; {
		part, next, rest := cutOutside(selector, combinators)
		if selector = rest; part != "" {
			sel, err := cascadia.Parse(part)
			if _, inner, _ := strings.Cut(part, ":not("); err != nil || strings.ContainsAny(strings.ReplaceAll(inner, ", ", ","), combinators) {
				return
			}
			specificity := sel.Specificity()
			r.weight += int64(specificity[0]<<16 + specificity[1]<<8 + specificity[2])
			c := compound{Sel: sel, joint: joint, counts: slices.ContainsFunc([]string{":nth", "-of-type", ":only"}, has(part))}
			if class, ok := strings.CutPrefix(keyOf(part), "."); ok && !strings.Contains(part, `\`) {
				c.class = class
			}
			compounds, joint = append(compounds, c), ' '
		}
		if strings.IndexByte(">+~", next) >= 0 {
			joint = next
		}
	}
	r.compounds = compounds
}

// matches takes the nearest ancestor or sibling for each compound and never backtracks.
func (s *Sheet) matches(r *rule, n *html.Node) bool {
	joint := byte('>')
	for i := len(r.compounds) - 1; i >= 0; {
		if s.steps--; n == nil || s.steps < 0 {
			return false
		}
		if c := &r.compounds[i]; s.fits(c, n) {
			joint = c.joint
			i--
		} else if joint == '>' || joint == '+' {
			return false
		}
		if joint == '+' || joint == '~' {
			n = dom.Previous(n)
		} else {
			n = n.Parent
		}
	}
	return len(r.compounds) > 0
}

func (s *Sheet) fits(c *compound, n *html.Node) bool {
	if c.class != "" && !dom.HasClass(n, c.class) {
		return false
	}
	if c.counts && n.Parent != nil {
		// Among very many siblings, a rule that counts them would use up the allowance of all the others.
		const most = 400
		siblings := 0
		for range n.Parent.ChildNodes() {
			if siblings++; siblings > most {
				return false
			}
		}
		s.steps -= siblings / 16
	}
	return c.Match(n)
}
