package css

import (
	"strings"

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
		for _, selector := range alternatives(selectors) {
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
