package office

import (
	"encoding/xml"
	"iter"
	"strconv"
	"strings"
)

// A node is an XML element, known by its local name so that the strict and the
// transitional dialects read alike. A nil node is empty.
type node struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Children []*node    `xml:",any"`
	Chars    string     `xml:",chardata"`
}

func (n *node) name() string {
	if n == nil {
		return ""
	}
	return n.XMLName.Local
}

func (n *node) text() string {
	if n == nil {
		return ""
	}
	return n.Chars
}

func (n *node) children() []*node {
	if n == nil {
		return nil
	}
	return n.Children
}

func (n *node) attr(name string) string {
	if n != nil {
		for _, a := range n.Attrs {
			if a.Name.Local == name {
				return a.Value
			}
		}
	}
	return ""
}

// link returns the id of the relationship that n refers to. It may also have an id of its own.
func (n *node) link() string {
	if n != nil {
		for _, a := range n.Attrs {
			if a.Name.Local == "id" && a.Name.Space != "" {
				return a.Value
			}
		}
	}
	return ""
}

func (n *node) number(name string) int {
	value, _ := strconv.Atoi(n.attr(name))
	return value
}

func (n *node) flag(name string) bool { return n.attr(name) == "1" || n.attr(name) == "true" }

// child follows a path of names, taking the first match at each step.
func (n *node) child(path ...string) *node {
	for _, name := range path {
		var found *node
		for found = range n.all(name) {
			break
		}
		n = found
	}
	return n
}

// all yields the children of that name.
func (n *node) all(name string) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for _, c := range n.children() {
			if c.name() == name && !yield(c) {
				return
			}
		}
	}
}

// find returns the outermost elements of that name below n.
func (n *node) find(name string) (found []*node) {
	for _, c := range n.children() {
		if c.name() == name {
			found = append(found, c)
		} else if c.name() != "Fallback" { // a second copy, for older programs
			found = append(found, c.find(name)...)
		}
	}
	return found
}

// joined returns the text of the elements of that name below n.
func (n *node) joined(name string) string {
	var out strings.Builder
	for _, c := range n.find(name) {
		out.WriteString(c.text())
	}
	return out.String()
}
