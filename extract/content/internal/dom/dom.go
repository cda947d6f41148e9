// Package dom holds the small operations on a parsed page that every stage of extraction needs.
package dom

import (
	"iter"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// MaxDepth is the deepest nesting that the HTML parser accepts.
const MaxDepth = 512

// Attr returns an attribute's value, or "" if it is absent.
func Attr(n *html.Node, key string) string {
	value, _ := Lookup(n, key)
	return value
}

// Has reports whether an attribute is present.
func Has(n *html.Node, key string) bool {
	_, ok := Lookup(n, key)
	return ok
}

// Lookup returns an attribute's value and whether it is present.
func Lookup(n *html.Node, key string) (string, bool) {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val, true
		}
	}
	return "", false
}

// HasToken reports whether a space-separated attribute holds one of the tokens.
func HasToken(n *html.Node, key string, tokens ...string) bool {
	for field := range strings.FieldsSeq(Attr(n, key)) {
		for _, token := range tokens {
			if strings.EqualFold(field, token) {
				return true
			}
		}
	}
	return false
}

// HasClass reports whether the element has one of the classes.
func HasClass(n *html.Node, names ...string) bool {
	classes := Attr(n, "class")
	for _, name := range names {
		for from := 0; from+len(name) <= len(classes); {
			i := strings.Index(classes[from:], name)
			if i < 0 {
				break
			}
			start, end := from+i, from+i+len(name)
			if (start == 0 || classes[start-1] <= ' ') && (end == len(classes) || classes[end] <= ' ') {
				return true
			}
			from = start + 1
		}
	}
	return false
}

// Named reports whether the element's class or id contains one of the lower-case parts.
func Named(n *html.Node, parts ...string) bool {
	for _, a := range n.Attr {
		if a.Key != "class" && a.Key != "id" {
			continue
		}
		value := strings.ToLower(a.Val)
		for _, part := range parts {
			if strings.Contains(value, part) {
				return true
			}
		}
	}
	return false
}

// Words yields the lower-case ASCII words of an identifier: "postBody__x2" gives post, body, x.
func Words(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := -1
		for i := 0; i <= len(name); i++ {
			var c byte
			if i < len(name) {
				c = name[i]
			}
			upper := 'A' <= c && c <= 'Z'
			letter := upper || 'a' <= c && c <= 'z'
			if start >= 0 && (!letter || upper && name[i-1] >= 'a') {
				if !yield(strings.ToLower(name[start:i])) {
					return
				}
				start = -1
			}
			if letter && start < 0 {
				start = i
			}
		}
	}
}

// Walk visits the nodes below n in order and descends where visit returns true.
// The visitor may remove or replace the node it is given.
func Walk(n *html.Node, visit func(*html.Node) bool) {
	for c := n.FirstChild; c != nil; {
		next := c.NextSibling
		if visit(c) {
			Walk(c, visit)
		}
		c = next
	}
}

// Elements is Walk for elements alone.
func Elements(n *html.Node, visit func(*html.Node) bool) {
	Walk(n, func(c *html.Node) bool { return c.Type == html.ElementNode && visit(c) })
}

// Find returns the first matching element among the first limit nodes below n.
// The limit keeps a search from every element linear in the page.
func Find(n *html.Node, limit int, match func(*html.Node) bool) *html.Node {
	for c := range n.Descendants() {
		if limit--; limit < 0 {
			break
		}
		if c.Type == html.ElementNode && match(c) {
			return c
		}
	}
	return nil
}

// Is returns a matcher for the tags.
func Is(tags ...atom.Atom) func(*html.Node) bool {
	return func(n *html.Node) bool {
		for _, tag := range tags {
			if n.DataAtom == tag {
				return true
			}
		}
		return false
	}
}

// Children returns the child elements.
func Children(n *html.Node) []*html.Node {
	var children []*html.Node
	for c := range n.ChildNodes() {
		if c.Type == html.ElementNode {
			children = append(children, c)
		}
	}
	return children
}

// Next returns the next sibling element, or nil.
func Next(n *html.Node) *html.Node {
	for n = n.NextSibling; n != nil && n.Type != html.ElementNode; {
		n = n.NextSibling
	}
	return n
}

// Previous returns the previous sibling element, or nil.
func Previous(n *html.Node) *html.Node {
	for n = n.PrevSibling; n != nil && n.Type != html.ElementNode; {
		n = n.PrevSibling
	}
	return n
}

// Remove detaches n, if it is attached.
func Remove(n *html.Node) {
	if n.Parent != nil {
		n.Parent.RemoveChild(n)
	}
}

// Replace puts the detached node with in the place of old.
func Replace(old, with *html.Node) {
	if old.Parent != nil {
		old.Parent.InsertBefore(with, old)
		Remove(old)
	}
}

// Rename changes an element's tag.
func Rename(n *html.Node, tag atom.Atom) { n.DataAtom, n.Data = tag, tag.String() }

// MoveChildren appends the children of from to to.
func MoveChildren(from, to *html.Node) {
	for c := from.FirstChild; c != nil; c = from.FirstChild {
		from.RemoveChild(c)
		to.AppendChild(c)
	}
}

// Controls returns the ids of the elements that n shows or hides.
func Controls(n *html.Node) []string {
	var ids []string
	for _, a := range n.Attr {
		switch a.Key {
		case "aria-controls", "popovertarget":
			ids = append(ids, strings.Fields(a.Val)...)
		case "data-target", "data-bs-target", "href":
			id, ok := strings.CutPrefix(a.Val, "#")
			if ok && id != "" && (a.Key != "href" || toggles(n)) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// toggles reports whether a link shows or hides its target, and does not lead there.
func toggles(a *html.Node) bool {
	return Attr(a, "role") == "tab" || Has(a, "aria-expanded") || Has(a, "data-toggle") || Has(a, "data-bs-toggle")
}
