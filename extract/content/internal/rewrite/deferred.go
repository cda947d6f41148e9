// Package rewrite turns the many ways in which pages mark up code, math, tabs and deferred
// content into one form each.
package rewrite

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// Deferred puts content where a browser would show it: streamed parts in place of their
// fallbacks, declarative shadow roots in their hosts, and <noscript> content if the page has
// little else. It returns the text of the <noscript> and <template> elements that stay unseen.
func Deferred(body *html.Node) (unseen []string) {
	var noscripts []*html.Node
	var parts [][2]*html.Node // a slot and the part for it, which always comes later
	slots := map[string]*html.Node{}
	size := 0
	dom.Walk(body, func(n *html.Node) bool {
		if n.Type == html.TextNode {
			size += len(strings.TrimSpace(n.Data))
			return false
		}
		id := dom.Attr(n, "id")
		switch {
		case n.DataAtom == atom.Script || n.DataAtom == atom.Style:
			return false
		case n.DataAtom == atom.Noscript:
			noscripts = append(noscripts, n)
			return false
		case n.DataAtom == atom.Template && (dom.Has(n, "shadowrootmode") || dom.Has(n, "shadowroot")):
			dom.Rename(n, atom.Span)
		case n.DataAtom == atom.Template:
			if strings.HasPrefix(id, "B:") || strings.HasPrefix(id, "P:") {
				slots[id[2:]] = n
			} else if text := dom.Text(n); text != "" {
				unseen = append(unseen, text)
			}
			return false
		case strings.HasPrefix(id, "S:") && dom.Has(n, "hidden") && slots[id[2:]] != nil:
			parts = append(parts, [2]*html.Node{slots[id[2:]], n})
		}
		return true
	})
	for _, part := range parts {
		fill(part[0], part[1])
	}
	for _, n := range noscripts {
		content := parseNoscript(n)
		switch text := dom.Text(content); {
		case len(text) > max(size, 300):
			dom.Replace(n, content)
		case text != "":
			unseen = append(unseen, text)
		}
	}
	return unseen
}

// fill replaces a React suspense placeholder, and the fallback that follows it up to the
// boundary's closing comment, by the streamed part.
func fill(slot, part *html.Node) {
	if slot.Parent == nil {
		return
	}
	depth := 0
	for range slot.Ancestors() {
		depth++
	}
	if depth > dom.MaxDepth/2 {
		return
	}
	open := strings.HasPrefix(dom.Attr(slot, "id"), "B:")
	var fallback []*html.Node
	for n, nested := slot.NextSibling, 0; open && n != nil && len(fallback) < 100; n = n.NextSibling {
		if n.Type == html.CommentNode && n.Data == "/$" {
			if nested--; nested < 0 {
				for _, f := range fallback {
					dom.Remove(f)
				}
				break
			}
		} else if n.Type == html.CommentNode && strings.HasPrefix(n.Data, "$") {
			nested++
		}
		fallback = append(fallback, n)
	}
	for c := part.FirstChild; c != nil; c = part.FirstChild {
		part.RemoveChild(c)
		slot.Parent.InsertBefore(c, slot)
	}
	dom.Remove(slot)
}

func parseNoscript(n *html.Node) *html.Node {
	div := &html.Node{Type: html.ElementNode}
	dom.Rename(div, atom.Div)
	// What cannot be parsed, being nested too deeply, has no text to offer.
	nodes, _ := html.ParseFragment(strings.NewReader(dom.RawText(n)), div)
	for _, c := range nodes {
		div.AppendChild(c)
	}
	return div
}
