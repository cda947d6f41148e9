package dom

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// HiddenAttribute is set by a renderer on elements that it found invisible.
const HiddenAttribute = "data-readback-hidden"

// A Mark is the kind of an element that extraction itself put into the tree. It is kept in
// the node's namespace, which a page cannot set.
type Mark string

// The marks. Code and math hold one text node.
const (
	Code        Mark = "code block"   // exact code; its lang attribute names the language
	InlineMath  Mark = "inline math"  // TeX
	DisplayMath Mark = "display math" // TeX
	TabLabel    Mark = "tab label"    // first child of the panel that it names
)

// New returns a detached element with the mark.
func (m Mark) New(text string) *html.Node {
	tag := atom.P
	switch m {
	case Code:
		tag = atom.Pre
	case InlineMath, DisplayMath:
		tag = atom.Span
	}
	n := &html.Node{Type: html.ElementNode, Namespace: string(m)}
	Rename(n, tag)
	n.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	return n
}

// On reports whether n has the mark.
func (m Mark) On(n *html.Node) bool { return n.Namespace == string(m) }
