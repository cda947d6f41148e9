package css

import (
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const (
	maxSelector = 300
	// Each element adds stepsPerElement to the allowance for selector matching, which keeps
	// the work linear whatever the rules are.
	initialSteps    = 500_000
	stepsPerElement = 100
)

// A Sheet holds a page's rules, indexed by the id, class or tag that each one ends in.
type Sheet struct {
	rules map[string][]*rule
	count int64
	steps int
}

type rule struct {
	selector, body string
	order          int64

	// The rest is filled when an element first has the rule's key; most never do.
	compiled     bool
	compounds    []compound
	declarations []declaration
	weight       int64
	onState      bool // applies only on :hover, :checked or the like
}

type compound struct {
	cascadia.Sel
	class string // one that it requires, if any: most elements fail this cheaper test
	child bool   // joined to the previous compound by ">"
}

// A Style holds the values that apply to one element, without inheritance.
type Style struct {
	Values [properties]string
	// Revealable is set if a rule displays the element on hover, focus or a checked input.
	Revealable bool
	weights    [properties]int64
}

// NewSheet returns a sheet without rules.
func NewSheet() *Sheet { return &Sheet{rules: map[string][]*rule{}, steps: initialSteps} }

// Add appends the rules of one <style> element.
func (s *Sheet) Add(text string) {
	eachRule(stripComments(text), 0, func(selectors, body string) {
		if strings.Contains(selectors, ":is(") || strings.Contains(selectors, ":where(") {
			return
		}
		for selector := range strings.SplitSeq(selectors, ",") {
			selector = strings.TrimSpace(selector)
			if selector == "" || len(selector) > maxSelector {
				continue
			}
			s.count++
			key := keyOf(selector)
			s.rules[key] = append(s.rules[key], &rule{selector: selector, body: body, order: s.count})
		}
	})
}

// keyOf returns an id or class, else the tag, that the selector's subject must have.
func keyOf(selector string) string {
	subject := selector[strings.LastIndexAny(selector, " >+~\n\t")+1:]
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

// compile leaves compounds empty for a selector that is not simple.
func (r *rule) compile() {
	r.compiled = true
	if r.declarations = parseDeclarations(r.body); len(r.declarations) == 0 {
		return
	}
	selector := r.selector
	for _, state := range []string{":hover", ":focus-within", ":focus", ":checked", ":target"} {
		if strings.Contains(selector, state) {
			r.onState = true
			selector = strings.ReplaceAll(selector[strings.LastIndexAny(selector, " >+~")+1:], state, "")
		}
	}
	for _, costly := range []string{"+", "~", "::", ":has", ":nth", ":contains", ":matches", "-of-type", ":only", ":empty", ":lang"} {
		if strings.Contains(selector, costly) {
			return
		}
	}
	var compounds []compound
	child := false
	for part := range strings.FieldsSeq(strings.ReplaceAll(selector, ">", " > ")) {
		if part == ">" {
			child = true
			continue
		}
		sel, err := cascadia.Parse(part)
		if err != nil {
			return
		}
		specificity := sel.Specificity()
		r.weight += int64(specificity[0]<<16 + specificity[1]<<8 + specificity[2])
		c := compound{Sel: sel, child: child}
		if class, ok := strings.CutPrefix(keyOf(part), "."); ok && !strings.Contains(part, `\`) {
			c.class = class
		}
		compounds, child = append(compounds, c), false
	}
	r.compounds = compounds
}

// matches takes the nearest ancestor for each compound and never backtracks.
func (s *Sheet) matches(r *rule, n *html.Node) bool {
	exact := true
	for i := len(r.compounds) - 1; i >= 0; n = n.Parent {
		if s.steps--; n == nil {
			return false
		}
		if c := &r.compounds[i]; (c.class == "" || dom.HasClass(n, c.class)) && c.Match(n) {
			exact = r.compounds[i].child
			i--
		} else if exact {
			return false
		}
	}
	return len(r.compounds) > 0
}

// Style computes the element's style from the sheet and its style attribute.
func (s *Sheet) Style(n *html.Node) (style Style) {
	if s.count > 0 {
		s.steps += stepsPerElement
		if id := dom.Attr(n, "id"); id != "" {
			s.apply(s.rules["#"+id], n, &style)
		}
		for class := range strings.FieldsSeq(dom.Attr(n, "class")) {
			s.apply(s.rules["."+class], n, &style)
		}
		s.apply(s.rules[n.Data], n, &style)
		s.apply(s.rules[""], n, &style)
	}
	if inline := dom.Attr(n, "style"); inline != "" {
		style.set(parseDeclarations(stripComments(inline)), 1<<60)
	}
	return style
}

func (s *Sheet) apply(rules []*rule, n *html.Node, style *Style) {
	for _, r := range rules {
		if s.steps--; s.steps < 0 {
			return
		}
		if !r.compiled {
			s.steps -= len(r.body) / 64
			r.compile()
		}
		if !s.matches(r, n) {
			continue
		}
		s.steps -= len(r.declarations) / 8
		if !r.onState {
			style.set(r.declarations, r.weight<<28+r.order)
			continue
		}
		for _, d := range r.declarations {
			// A hidden element cannot itself be hovered or focused, so only a longer selector counts.
			reachable := strings.ContainsAny(r.selector, " >+~") || strings.Contains(r.selector, ":target")
			if d.property == Display && d.value != "none" && reachable && keyOf(r.selector) != "" {
				style.Revealable = true
			}
		}
	}
}

func (s *Style) set(declarations []declaration, weight int64) {
	for _, d := range declarations {
		w := weight
		if d.important {
			w += 1 << 61
		}
		if w >= s.weights[d.property] {
			s.Values[d.property], s.weights[d.property] = d.value, w
		}
	}
}
