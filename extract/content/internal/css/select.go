package css

import (
	"golang.org/x/net/html"
)

// Select returns the elements below root that match one of the lists of selectors, each with the indexes of those lists.
func Select(root *html.Node, lists []string) map[*html.Node][]int {
	s := NewSheet(true)
	for i, list := range lists {
		for _, text := range splitList(list) {
			for _, key := range keysOf(text, 0) {
				s.rules[key] = append(s.rules[key], &rule{order: int64(i), holds: yes, compiled: true, selector: parseSelector(text, 0)})
			}
		}
	}
	s.Match(root)
	found := map[*html.Node][]int{}
	for n, m := range s.matches {
		for _, r := range m.sure {
			found[n] = append(found[n], int(r.order))
		}
	}
	return found
}

// Rematched returns a sheet with the same rules, matched against the tree as it is now.
func (s *Sheet) Rematched(root *html.Node) *Sheet {
	again := NewSheet(s.wary)
	again.rules, again.count, again.layers = s.rules, s.count, s.layers
	again.Match(root)
	return again
}
