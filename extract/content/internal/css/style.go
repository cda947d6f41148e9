package css

import (
	"iter"
	"strings"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const (
	inlineWeight    = 1 << 60
	importantWeight = 1 << 61
	// maxReferences is how many variables are followed for one value.
	maxReferences = 8
)

// A Style holds the values that apply to one element, without inheritance.
type Style struct {
	Values [properties]string
	// Revealable is set if a rule displays the element on hover, focus or a checked input.
	Revealable bool
	weights    [properties]int64
}

// Moves reports whether the element has a transition or an animation.
func (s *Style) Moves() bool { return s.Values[Motion] != "" || s.Values[Animation] != "" }

// Style computes the element's style from the rules that surely match it, and its style attribute.
func (s *Sheet) Style(n *html.Node) (style Style) {
	if m := s.matches[n]; m != nil {
		style.Revealable = m.revealable
		for _, r := range m.sure {
			style.set(r.declarations, r.weight)
		}
	}
	inline, _ := parseDeclarations(stripComments(dom.Attr(n, "style")))
	style.set(inline, inlineWeight)
	if s.wary {
		s.substitute(&style, n)
	}
	return style
}

// Doubts yields the styles that the element may have instead: one for each rule that may or may not apply.
func (s *Sheet) Doubts(n *html.Node, style Style) iter.Seq[*Style] {
	return func(yield func(*Style) bool) {
		m := s.matches[n]
		if m == nil || m.unfinished && !yield(&Style{Values: [properties]string{Display: "none"}}) {
			return
		}
		for _, r := range m.doubtful {
			other := style
			other.set(r.declarations, r.weight)
			if s.substitute(&other, n); !yield(&other) {
				return
			}
		}
	}
}

func (d declaration) weighs(weight int64) int64 {
	if d.important {
		return weight + importantWeight
	}
	return weight
}

func (s *Style) set(declarations []declaration, weight int64) {
	for _, d := range declarations {
		if w := d.weighs(weight); w >= s.weights[d.property] {
			s.Values[d.property], s.weights[d.property] = d.value, w
		}
	}
}

// substitute replaces each var() by its value for n, or else by its fallback.
func (s *Sheet) substitute(style *Style, n *html.Node) {
	for i, value := range style.Values {
		for left := maxReferences; left > 0 && strings.Contains(value, "var("); left-- {
			before, rest, _ := strings.Cut(value, "var(")
			reference, _, after := cutOutside(rest, ")")
			name, fallback, _ := strings.Cut(reference, ",")
			found, ok := s.variable(n, strings.TrimSpace(name))
			if !ok {
				found = strings.TrimSpace(fallback)
			}
			value = before + found + after
		}
		style.Values[i] = value
	}
}

// variable returns the value that n, or the nearest ancestor that has one, gives a variable.
func (s *Sheet) variable(n *html.Node, name string) (value string, ok bool) {
	for ; n != nil && !ok; n = n.Parent {
		best := int64(-1)
		consider := func(variables map[string]declaration, weight int64) {
			if d, has := variables[name]; has && d.weighs(weight) >= best {
				value, ok, best = d.value, true, d.weighs(weight)
			}
		}
		if m := s.matches[n]; m != nil {
			for _, r := range m.sure {
				consider(r.variables, r.weight)
			}
			consider(m.inline, inlineWeight)
		}
	}
	return value, ok
}
