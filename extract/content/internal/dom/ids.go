package dom

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// inheritedID is a key that no attribute of a page can have.
const inheritedID = "inherited id"

// IDs returns the fragments that lead to n.
func IDs(n *html.Node) (ids []string) {
	for _, a := range n.Attr {
		names := a.Key == "id" || a.Key == inheritedID || a.Key == "name" && n.DataAtom == atom.A
		if names && strings.TrimSpace(a.Val) != "" {
			ids = append(ids, a.Val)
		}
	}
	return ids
}

// InheritIDs makes the fragments of the elements inside from lead to heir, which replaces them.
func InheritIDs(heir, from *html.Node) {
	for n := range from.Descendants() {
		for _, id := range IDs(n) {
			heir.Attr = append(heir.Attr, html.Attribute{Key: inheritedID, Val: id})
		}
	}
}
