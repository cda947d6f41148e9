package rewrite

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const maxTabs = 50

// Tabs moves the label of each tab to the top of its panel, and returns the panels.
func Tabs(body *html.Node) map[*html.Node]bool {
	t := tabber{ids: map[string]*html.Node{}, labelled: map[string]*html.Node{}, panels: map[*html.Node]bool{}}
	var strips []*html.Node
	dom.Elements(body, func(n *html.Node) bool {
		if id := dom.Attr(n, "id"); id != "" && t.ids[id] == nil {
			t.ids[id] = n
		}
		if isPanel(n) {
			t.labelled[dom.Attr(n, "aria-labelledby")] = n
		}
		if isStrip(n) {
			strips = append(strips, n)
		}
		return n.DataAtom != atom.Pre
	})
	delete(t.labelled, "")
	for _, strip := range strips {
		t.label(strip)
	}
	return t.panels
}

type tabber struct {
	ids      map[string]*html.Node
	labelled map[string]*html.Node // panels by the id of their tab
	panels   map[*html.Node]bool
}

func isTab(n *html.Node) bool   { return dom.Attr(n, "role") == "tab" }
func isPanel(n *html.Node) bool { return dom.Attr(n, "role") == "tabpanel" }

func isStrip(n *html.Node) bool {
	if dom.Attr(n, "role") == "tablist" {
		return true
	}
	for c := range n.ChildNodes() {
		if isTab(c) {
			return true
		}
	}
	for word := range dom.Words(dom.Attr(n, "class")) {
		if word == "tab" || word == "tabs" || word == "tabbed" || word == "tablist" {
			return true
		}
	}
	return false
}

// tabsOf returns the strip's tabs: by role, or else its children if all are short controls.
func tabsOf(strip *html.Node) []*html.Node {
	var tabs []*html.Node
	dom.Find(strip, 20*maxTabs, func(n *html.Node) bool {
		if isTab(n) {
			tabs = append(tabs, n)
		}
		return isPanel(n)
	})
	if len(tabs) > 0 {
		if len(tabs) == 1 && dom.Attr(strip, "role") != "tablist" && len(dom.Controls(tabs[0])) == 0 {
			return nil
		}
		return tabs
	}
	for _, c := range dom.Children(strip) {
		if c.DataAtom == atom.Input {
			continue
		}
		link := c
		if inner := dom.Find(c, 5, dom.Is(atom.A)); inner != nil {
			link = inner
		}
		href := dom.Attr(link, "href")
		leaves := href != "" && href[0] != '#' && !strings.HasPrefix(href, "javascript:")
		if leaves || !dom.Is(atom.Button, atom.Label, atom.Li, atom.A)(c) {
			return nil
		}
		tabs = append(tabs, link)
	}
	if len(tabs) < 2 {
		return nil
	}
	return tabs
}

func (t *tabber) label(strip *html.Node) {
	tabs := tabsOf(strip)
	if len(tabs) == 0 || len(tabs) > maxTabs {
		return
	}
	var inOrder []*html.Node
	for i, tab := range tabs {
		panel := t.named(tab)
		if panel == nil {
			if i == 0 {
				inOrder = panelsAfter(strip, len(tabs))
			}
			if inOrder == nil {
				continue
			}
			panel = inOrder[i]
		}
		text, small := dom.Label(tab)
		taken := t.panels[panel] || panel.Namespace != ""
		if !small || taken || dom.Has(tab, "hidden") || contains(tab, panel) {
			continue
		}
		t.panels[panel] = true
		label := dom.TabLabel.New("")
		if text == "" {
			label.FirstChild.Data = dom.Clip(dom.Attr(tab, "aria-label"), 40)
		}
		// The tab's own nodes move, so that what is hidden in it stays hidden.
		dom.MoveChildren(tab, label)
		label.Attr = slices.DeleteFunc(tab.Attr, func(a html.Attribute) bool { return a.Key != "style" && a.Key != dom.HiddenAttribute })
		tab.Attr = nil
		if panel.DataAtom == atom.Pre || panel.DataAtom == atom.Table {
			wrapper := &html.Node{Type: html.ElementNode}
			dom.Rename(wrapper, atom.Div)
			dom.Replace(panel, wrapper)
			wrapper.AppendChild(panel)
			panel = wrapper
		}
		panel.InsertBefore(label, panel.FirstChild)
		dom.Remove(tab)
	}
}

func contains(outer, n *html.Node) bool {
	for n != nil && n != outer {
		n = n.Parent
	}
	return n != nil
}

// named returns the panel that the tab names, or that names the tab.
func (t *tabber) named(tab *html.Node) *html.Node {
	ids := dom.Controls(tab)
	if id, ok := strings.CutPrefix(dom.Attr(tab, "href"), "#"); ok {
		ids = append(ids, id)
	}
	for _, id := range append(ids, dom.Attr(tab, "data-tab")) {
		if panel := t.ids[id]; panel != nil && panel != tab && dom.HeadingLevel(panel) == 0 {
			return panel
		}
	}
	return t.labelled[dom.Attr(tab, "id")]
}

// panelsAfter pairs by position: it looks for exactly count like elements after the strip or
// one of its wrappers, either as siblings or inside the next one.
func panelsAfter(strip *html.Node, count int) []*html.Node {
	for range 3 {
		var siblings []*html.Node
		for n := dom.Next(strip); n != nil && len(siblings) <= count; n = dom.Next(n) {
			if len(siblings) > 0 && (n.Data != siblings[0].Data || isPanel(n) != isPanel(siblings[0])) {
				break
			}
			siblings = append(siblings, n)
		}
		if len(siblings) == 0 {
			if strip = strip.Parent; strip == nil {
				return nil
			}
			continue
		}
		inner := dom.Children(siblings[0])
		switch {
		case len(inner) == count && isPanel(inner[0]) && !isPanel(siblings[0]):
			return inner
		case len(siblings) == count && canBePanel(siblings[0]):
			return siblings
		case len(inner) == count && !isPanel(siblings[0]) && inner[0].Data == inner[count-1].Data && canBePanel(inner[0]):
			return inner
		}
		return nil
	}
	return nil
}

func canBePanel(n *html.Node) bool {
	return isPanel(n) || n.DataAtom == 0 || dom.Is(atom.Div, atom.Section, atom.Pre)(n)
}
