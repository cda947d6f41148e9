package css

import (
	"iter"
	"slices"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// maxCounted is the most siblings among which an element's place is counted.
// With more, one rule would use up the allowance of all the others.
const maxCounted = 400

// A matcher tests elements against selectors. Once its steps are spent, the answer is maybe.
type matcher struct {
	steps int
	// acting is set when a person may hover, focus or check anything.
	acting bool
	// holders remembers :has(), which is asked of an ancestor again for each element in it.
	holders map[question]truth
}

type question struct {
	list   *list
	of     *html.Node
	acting bool
}

// chain matches n as the subject of s. With an anchor, the first compound must be joined to that.
// It is hopeless if the ancestors of n fail, as those of its siblings and ancestors then do.
func (m *matcher) chain(s selector, n, anchor *html.Node) (t truth, hopeless bool) {
	if len(s) == 0 {
		m.steps--
		return truthOf(n == anchor), false
	}
	last := &s[len(s)-1]
	if t = m.fits(last, n); t == no || len(s) == 1 && anchor == nil {
		return t, false
	}
	best := no
	for other := range joined(n, last.joint) {
		if m.steps < 0 {
			return maybe, false
		}
		var rest truth
		rest, hopeless = m.chain(s[:len(s)-1], other, anchor)
		if best = max(best, rest); best == yes || hopeless {
			break
		}
	}
	return min(t, best), best == no && (hopeless || last.joint == ' ')
}

// joined yields the elements that a combinator leads back to from n, the nearest first.
func joined(n *html.Node, joint byte) iter.Seq[*html.Node] {
	back := func(n *html.Node) *html.Node {
		if joint == '+' || joint == '~' {
			return dom.Previous(n)
		}
		return n.Parent
	}
	return func(yield func(*html.Node) bool) {
		for n := back(n); n != nil && n.Type == html.ElementNode; n = back(n) {
			if !yield(n) || joint == '+' || joint == '>' {
				return
			}
		}
	}
}

func (m *matcher) fits(c *compound, n *html.Node) truth {
	m.steps--
	t := c.most
	if t == no || c.class != "" && !dom.HasClass(n, c.class) {
		return no
	}
	if c.counts && !m.canCount(n) {
		return maybe
	}
	for _, sel := range c.simple {
		if !sel.Match(n) {
			return no
		}
	}
	if len(c.states) > 0 {
		t = min(t, m.inStates(c.states, n))
	}
	for i := 0; i < len(c.lists) && t != no; i++ {
		t = min(t, m.inList(c.lists[i], n))
	}
	return t
}

func (m *matcher) canCount(n *html.Node) bool {
	siblings := 0
	for range n.Parent.ChildNodes() {
		if siblings++; siblings > maxCounted {
			break
		}
	}
	m.steps -= siblings / 16
	return siblings <= maxCounted
}

func (m *matcher) inStates(states []string, n *html.Node) truth {
	if m.acting {
		return maybe
	}
	return truthOf(slices.Equal(states, []string{"checked"}) && dom.Has(n, "checked"))
}

func (m *matcher) inList(l *list, n *html.Node) truth {
	if l.name == "has" {
		return m.has(l, n)
	}
	best := no
	for i := 0; i < len(l.selectors) && best != yes; i++ {
		t, _ := m.chain(l.selectors[i], n, nil)
		best = max(best, t)
	}
	if l.name == "not" {
		return best.not()
	}
	return best
}

func (m *matcher) has(l *list, n *html.Node) truth {
	asked := question{l, n, m.acting}
	best, known := m.holders[asked]
	for i := 0; i < len(l.selectors) && !known; i++ {
		best = max(best, m.holds(l.selectors[i], n))
	}
	m.holders[asked] = best
	return best
}

// holds looks for the subject of a relative selector: inside n, or among and inside its later siblings.
func (m *matcher) holds(s selector, n *html.Node) (best truth) {
	first := n.FirstChild
	if s[0].joint == '+' || s[0].joint == '~' {
		first = n.NextSibling
	}
	descends := s[0].joint == ' ' || len(s) > 1
	var search func(c *html.Node)
	search = func(c *html.Node) {
		for ; c != nil && best != yes; c = c.NextSibling {
			if m.steps < 0 {
				best = maybe
				return
			}
			if c.Type != html.ElementNode {
				continue
			}
			t, _ := m.chain(s, c, n)
			if best = max(best, t); descends {
				search(c.FirstChild)
			}
		}
	}
	search(first)
	return best
}
