package content

import (
	"cmp"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// A Link is a visible link to a web page.
type Link struct {
	Text, URL string
	// Main is set if the link stands in the main content.
	Main bool
}

func linksOf(page *block.Page, main []*block.Block) []Link {
	inMain := map[string]bool{}
	for _, b := range main {
		for _, l := range b.Links {
			inMain[l.URL] = true
		}
	}
	var links []Link
	seen := map[string]int{}
	for _, l := range page.Links {
		if !dom.IsWeb(l.URL) {
			continue
		}
		i, ok := seen[l.URL]
		if !ok {
			i, seen[l.URL] = len(links), len(links)
			links = append(links, Link{URL: l.URL, Main: inMain[l.URL]})
		}
		if links[i].Text == "" {
			links[i].Text = own(dom.Collapse(cmp.Or(l.Text, spokenName(l.Node))), maxMeta)
		}
	}
	return links
}

// spokenName returns the name of a link that shows only an icon or a picture.
func spokenName(a *html.Node) string {
	name := cmp.Or(dom.Attr(a, "aria-label"), dom.Attr(a, "title"))
	if img := dom.Find(a, 10, dom.Is(atom.Img)); name == "" && img != nil {
		name = dom.Attr(img, "alt")
	}
	return dom.Clip(name, 100)
}
