// Package visible cuts a parsed page down to what a person can see or reveal with a control.
package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/css"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/script"
)

type pruner struct {
	sheet      *css.Sheet
	wary       bool
	scripted   scripted
	allKnown   bool            // no outside style sheet
	rendered   bool            // a renderer has marked what is hidden
	controlled map[string]bool // ids that a control names
	panels     map[*html.Node]bool
	cloaked    map[*html.Node]bool
	hidden     []string
	listings   int // around the element at hand
}

// Prune removes everything below body that is not readable text, and returns the passages that
// were hidden. Panels are elements known to be revealed by a tab.
//
// It also restates what styles say about the rest as tags, for the stages after it. If wary, it takes
// the page's sheets to be all there are, and puts U+FFFD for text that may or may not be seen,
// by those or by the effects of its scripts.
func Prune(doc, body *html.Node, panels map[*html.Node]bool, wary bool, effects []script.Effect) []string {
	p := &pruner{sheet: css.NewSheet(wary), wary: wary, allKnown: true, controlled: map[string]bool{}, panels: panels}
	dom.Elements(doc, p.survey)
	if p.sheet.Match(doc); len(effects) > 0 {
		p.scripted = foresee(doc, p.sheet, effects)
	}
	p.cloaked, p.allKnown = cloaked(body), p.allKnown || wary
	k := ink{paper: white}
	for _, n := range []*html.Node{body.Parent, body} {
		style := p.sheet.Style(n)
		k = k.under(&style, p.allKnown)
		if dom.Has(n, "bgcolor") || dom.Has(n, "background") {
			k.paper = ""
		}
	}
	// Pages hide their whole body until a script has run.
	p.children(body, ink{paper: k.paper}, flowing)
	return p.hidden
}

func (p *pruner) survey(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Style:
		if media := dom.Attr(n, "media"); css.OnScreen(media) {
			text := dom.RawText(n)
			p.sheet.Add(text, media)
			p.allKnown = p.allKnown && !strings.Contains(text, "@import")
		}
	case atom.Link:
		p.allKnown = p.allKnown && !dom.HasToken(n, "rel", "stylesheet") && dom.Attr(n, "as") != "style"
	case atom.Template:
		return false
	}
	p.rendered = p.rendered || dom.Has(n, dom.HiddenAttribute)
	if !dom.Has(n, "hidden") {
		for _, id := range dom.Controls(n) {
			p.controlled[id] = true
		}
	}
	return true
}

// cloaked returns the wrappers around the only <main> or <h1> that hold nearly all of the
// page's text. If one is hidden, it is so only until a script has run.
func cloaked(body *html.Node) map[*html.Node]bool {
	sizes := map[*html.Node]int{}
	var measure func(*html.Node) (size int, landmark bool)
	measure = func(n *html.Node) (size int, landmark bool) {
		if n.Type == html.TextNode {
			return len(strings.TrimSpace(n.Data)), false
		}
		if isTextless(n) {
			return 0, false
		}
		landmark = n.DataAtom == atom.Main || n.DataAtom == atom.H1
		for c := range n.ChildNodes() {
			s, l := measure(c)
			size, landmark = size+s, landmark || l
		}
		if landmark {
			sizes[n] = size
		}
		return size, landmark
	}
	total, _ := measure(body)
	wrappers := map[*html.Node]bool{}
	for n, size := range sizes {
		if size > 1000 && size*10 >= total*7 {
			wrappers[n] = true
		}
	}
	return wrappers
}

// isTextless reports whether the element's children are data, fallback or a field's value.
func isTextless(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Link, atom.Meta, atom.Title, atom.Iframe, atom.Object, atom.Embed,
		atom.Video, atom.Audio, atom.Canvas, atom.Textarea, atom.Select, atom.Datalist, atom.Noframes,
		atom.Noembed, atom.Rp, atom.Noscript, atom.Template, atom.Desc:
		return true
	}
	return false
}

func (p *pruner) children(parent *html.Node, k ink, inside layout) {
	for n := parent.FirstChild; n != nil; {
		next := n.NextSibling
		switch n.Type {
		case html.TextNode:
			if k.unreadable() && strings.TrimSpace(n.Data) != "" {
				p.drop(n)
			}
		case html.ElementNode:
			if inside == apart && next != nil && !dom.IsBlock(n) {
				parent.InsertBefore(&html.Node{Type: html.TextNode, Data: " "}, next)
			}
			p.element(n, k, inside)
		default:
			dom.Remove(n)
		}
		n = next
	}
}

func (p *pruner) element(n *html.Node, k ink, inside layout) {
	if isTextless(n) || isEditor(n) {
		dom.Remove(n)
		return
	}
	style := p.sheet.Style(n)
	if dom.Has(n, "bgcolor") || dom.Has(n, "background") {
		k.paper = ""
	}
	if p.wary && p.inDoubt(n, &style, k) {
		blot(n)
		return
	}
	inner := k.under(&style, p.allKnown)
	closed, turnsInvisible := p.closed(n, &style), inner.invisible && !k.invisible
	if closed || turnsInvisible || outOfSight(&style) || isForScreenReaders(n) {
		switch {
		case p.opens(n, &style):
			inner.invisible = k.invisible
		case isForScreenReaders(n) && partsFraction(n):
			return
		case !closed && isCell(n):
			p.empty(n) // it keeps its place, and so do the cells after it
			return
		case closed || !inner.invisible:
			p.drop(n)
			return
		}
	}
	if n.DataAtom == atom.Img && inner.invisible {
		dom.Remove(n)
		return
	}
	if isCell(n) {
		nameIcon(n)
	}
	if n.DataAtom == atom.Pre {
		p.listings++
		defer func() { p.listings-- }()
	}
	p.children(n, inner, layoutOf(n, &style, p.listings > 0))
	restate(n, &style, inside)
}

// closed reports whether the element is out of the layout.
func (p *pruner) closed(n *html.Node, style *css.Style) bool {
	byAttribute := dom.Has(n, "hidden") || dom.Has(n, "popover") && !p.rendered
	if byAttribute && style.Values[css.Display] == "" {
		return true
	}
	shutDialog := n.DataAtom == atom.Dialog && !dom.Has(n, "open")
	return shutDialog || collapsed(style) || dom.Has(n, dom.HiddenAttribute)
}

// opens reports whether a reader gets to see the hidden element, by a control or once the page has loaded.
func (p *pruner) opens(n *html.Node, style *css.Style) bool {
	isPanel := slidesOpen(style) && dom.Previous(n) != nil
	cloaked := p.cloaked[n] && !p.rendered
	return style.Revealable || isPanel || cloaked || p.revealed(n)
}

// isEditor reports whether the element is a field whose text someone typed.
func isEditor(n *html.Node) bool {
	editable, ok := dom.Lookup(n, "contenteditable")
	return ok && editable != "false" && !isListing(n) && dom.HeadingLevel(n) == 0
}

func isListing(n *html.Node) bool {
	return n.DataAtom == atom.Pre || n.DataAtom == atom.Code || dom.Has(n, "data-language")
}

// isForScreenReaders knows the class names that mean the same in every framework.
func isForScreenReaders(n *html.Node) bool {
	return dom.HasClass(n, "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text") && !dom.Named(n, "not-sr-only")
}

// revealed reports whether a control on the page shows the hidden element.
func (p *pruner) revealed(n *html.Node) bool {
	role := dom.Attr(n, "role")
	switch {
	case n.DataAtom == atom.Dialog || role == "dialog" || role == "alertdialog" || role == "alert":
		return false
	case p.panels[n], dom.Attr(n, "hidden") == "until-found", p.controlled[dom.Attr(n, "id")]:
		return true
	case n.Parent.DataAtom == atom.Details && !dom.Has(n.Parent, "open"):
		return dom.Has(n, dom.HiddenAttribute) && !dom.Has(n, "hidden") && !dom.Has(n, "style")
	}
	before := dom.Previous(n)
	if before == nil {
		return false
	}
	expands := func(c *html.Node) bool {
		return dom.Attr(c, "aria-expanded") == "false" && !dom.Has(c, "aria-controls")
	}
	if expands(before) || dom.HeadingLevel(before) > 0 && dom.Find(before, 10, expands) != nil {
		return true
	}
	disclosure := []string{"accordion", "collaps", "faq", "toggle", "spoiler"}
	return dom.IsBlock(n) && (dom.Named(n, disclosure...) || dom.Named(before, disclosure...) || dom.Named(n.Parent, "accordion"))
}

func (p *pruner) drop(n *html.Node) {
	if text := dom.Text(n); text != "" {
		p.hidden = append(p.hidden, text)
	}
	dom.Remove(n)
}

func (p *pruner) empty(n *html.Node) {
	content := &html.Node{Type: html.ElementNode}
	dom.MoveChildren(n, content)
	p.drop(content)
}
