package visible

import (
	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/css"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// inDoubt reports whether it takes a browser to tell if the element is seen.
func (p *pruner) inDoubt(n *html.Node, style *css.Style, k ink) bool {
	hidden := p.hides(n, style, k)
	if !hidden && (awaitsScript(style) && !p.opens(n, style) || p.scriptMayHide(n, style, k)) {
		return true
	}
	for other := range p.sheet.Doubts(n, *style) {
		if p.hides(n, other, k) != hidden || awaitsScript(other) && !p.opens(n, other) {
			return true
		}
	}
	return false
}

func (p *pruner) hides(n *html.Node, style *css.Style, k ink) bool {
	unseen := p.closed(n, style) || outOfSight(style) || k.under(style, true).unreadable()
	return unseen && !p.opens(n, style)
}

// awaitsScript reports whether a box is out of sight, but looks as if it were about to fade in.
// An animation runs by itself. Whether anything starts a transition cannot be told.
func awaitsScript(s *css.Style) bool {
	if animation := s.Values[css.Animation]; animation != "" && animation != "none" {
		return false
	}
	still := *s
	still.Values[css.Motion], still.Values[css.Animation] = "", ""
	atRest := isTransparent(s) || outOfSight(&still) || ink{}.under(&still, true).invisible
	asItIs := outOfSight(s) || collapsed(s) || ink{}.under(s, true).invisible
	return atRest && !asItIs
}

// blot replaces the text of an element by the sign for what cannot be read.
func blot(n *html.Node) {
	if dom.Text(n) == "" {
		return
	}
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
	n.AppendChild(&html.Node{Type: html.TextNode, Data: "\ufffd"})
}
