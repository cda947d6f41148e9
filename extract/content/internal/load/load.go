// Package load takes a page's source through the stages that end in blocks.
package load

import (
	"errors"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/head"
	"github.com/readback-mcp/readback/extract/content/internal/rewrite"
	"github.com/readback-mcp/readback/extract/content/internal/script"
	"github.com/readback-mcp/readback/extract/content/internal/visible"
)

// ErrDepth reports nesting deeper than dom.MaxDepth.
var ErrDepth = errors.New("nested too deeply")

// A Document is a parsed page.
type Document struct {
	Root, Body *html.Node
	Head       *head.Head
	URLs       *dom.Resolver
}

// Parse parses the source as a browser would.
func Parse(source, pageURL string) (*Document, error) {
	source = strings.TrimPrefix(strings.ToValidUTF8(source, "\ufffd"), "\ufeff")
	if err := checkCost(source); err != nil {
		return nil, err
	}
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		// Reading from a string, the parser fails on nothing else.
		return nil, ErrDepth
	}
	dom.Elements(root, trimAttributes)
	d := &Document{Root: root, Head: head.Read(root)}
	if d.Body = dom.Find(root, len(source)+10, dom.Is(atom.Body)); d.Body == nil {
		// A frameset has no body.
		d.Body = &html.Node{Type: html.ElementNode}
		dom.Rename(d.Body, atom.Body)
		root.AppendChild(d.Body)
	}
	d.URLs = dom.NewResolver(pageURL, d.Head.Base, len(source))
	return d, nil
}

// Blocks returns the visible blocks and the hidden passages. It rewrites the tree, so whatever
// needs the original markup comes first.
func (d *Document) Blocks() (*block.Page, []string) { return d.blocks(false, nil) }

// CertainBlocks is Blocks with U+FFFD for the text that its styles or scripts may hide.
func (d *Document) CertainBlocks(scripts []string) *block.Page {
	effects := script.Effects(strings.Join(scripts, "\n;\n"))
	page, _ := d.blocks(true, effects)
	return page
}

// Scripts returns the text of the page's inline scripts, and the addresses of the others.
func (d *Document) Scripts() (inline, outside []string) {
	dom.Elements(d.Root, func(n *html.Node) bool {
		switch {
		case n.DataAtom != atom.Script || !dom.Runs(n):
		case dom.Has(n, "src"):
			outside = append(outside, d.URLs.Resolve(dom.Attr(n, "src")))
		default:
			inline = append(inline, dom.RawText(n))
		}
		return n.DataAtom != atom.Template
	})
	return inline, outside
}

func (d *Document) blocks(wary bool, effects []script.Effect) (*block.Page, []string) {
	unseen := rewrite.Deferred(d.Body)
	rewrite.Math(d.Body)
	panels := rewrite.Tabs(d.Body)
	hidden := visible.Prune(d.Root, d.Body, panels, wary, effects)
	rewrite.Code(d.Body)
	return block.Split(d.Body, d.URLs), append(hidden, unseen...)
}
