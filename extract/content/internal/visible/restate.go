package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/css"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// A layout is how an element places its inline children.
type layout uint8

const (
	flowing layout = iota
	apart          // each is a box of its own, so their texts do not join
	inLine         // even blocks stay within the line around the element
)

func layoutOf(n *html.Node, style *css.Style, inListing bool) layout {
	switch display := style.Values[css.Display]; {
	case inListing, n.DataAtom == atom.Code:
	case strings.HasSuffix(display, "flex"), strings.HasSuffix(display, "grid"), dom.HasClass(n, "flex", "d-flex", "inline-flex", "grid"):
		return apart
	case display == "inline-block" && n.DataAtom == atom.Span:
		return inLine
	}
	return flowing
}

// restate turns struck text into <s>, a raised or lowered span into <sup> or <sub>, and a span
// displayed as a block into <div>.
func restate(n *html.Node, style *css.Style, inside layout) {
	v := &style.Values
	if strings.Contains(v[css.Decoration], "line-through") || dom.HasClass(n, "line-through") {
		strike(n)
	}
	if n.DataAtom != atom.Span || n.Namespace != "" {
		return
	}
	switch block := v[css.Display] == "block" || dom.HasClass(n, "block", "d-block"); {
	case block && inside == inLine:
		n.InsertBefore(&html.Node{Type: html.TextNode, Data: " "}, n.FirstChild)
		n.AppendChild(&html.Node{Type: html.TextNode, Data: " "})
	case block:
		dom.Rename(n, atom.Div)
	case v[css.VerticalAlign] == "super" && isIndex(n):
		dom.Rename(n, atom.Sup)
	case v[css.VerticalAlign] == "sub" && isIndex(n):
		dom.Rename(n, atom.Sub)
	}
}

// isIndex tells an exponent or index, which is short and touches its base, from text that is
// only nudged into line with an icon.
func isIndex(n *html.Node) bool {
	base := n.PrevSibling
	for base != nil && base.LastChild != nil {
		base = base.LastChild
	}
	text, small := dom.Label(n)
	touches := base != nil && base.Type == html.TextNode && strings.TrimRight(base.Data, " \t\n") == base.Data
	return touches && small && len(text) <= 12
}

func strike(n *html.Node) {
	if n.Namespace != "" || n.DataAtom == atom.Table || n.DataAtom == atom.Tbody {
		return
	}
	if n.DataAtom == atom.Tr {
		for _, cell := range dom.Children(n) {
			strike(cell)
		}
		return
	}
	s := &html.Node{Type: html.ElementNode}
	dom.Rename(s, atom.S)
	dom.MoveChildren(n, s)
	n.AppendChild(s)
}

// partsFraction keeps the signs by which a screen reader tells 8+1/2 from 812, and reports whether
// n is one. The eye has the positions of the digits for that.
func partsFraction(n *html.Node) bool {
	sign := n.FirstChild
	if sign == nil || sign != n.LastChild || sign.Data != "+" && sign.Data != "/" {
		return false
	}
	if sign.Data == "+" {
		sign.Data = " "
	}
	return true
}

func isCell(n *html.Node) bool { return n.DataAtom == atom.Td || n.DataAtom == atom.Th }

// nameIcon labels a cell's tick or cross with the text that stands in for it, before that is pruned.
func nameIcon(cell *html.Node) {
	const near = 12
	icon := dom.Find(cell, near, dom.Is(atom.Svg, atom.I, atom.Img))
	if icon == nil || dom.Has(icon, "aria-label") {
		return
	}
	if name := dom.Find(cell, near, func(n *html.Node) bool { return n.Data == "title" || isForScreenReaders(n) }); name != nil {
		text, _ := dom.Label(name)
		icon.Attr = append(icon.Attr, html.Attribute{Key: "aria-label", Val: text})
	}
}
