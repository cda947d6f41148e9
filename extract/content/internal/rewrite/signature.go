package rewrite

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// isSignature recognises a declaration that Sphinx, rustdoc or Javadoc sets in spans. As prose, its
// stars and underscores would be escaped.
func isSignature(n *html.Node) bool {
	sphinx := n.DataAtom == atom.Dt && dom.HasClass(n, "sig")
	rustdoc := dom.HeadingLevel(n) > 0 && dom.HasClass(n, "code-header")
	named := sphinx || rustdoc || dom.HasClass(n, "member-signature")
	return named && dom.Find(n, 2000, func(c *html.Node) bool {
		return dom.Is(atom.Pre, atom.Sup, atom.Sub, atom.S, atom.Del)(c) || dom.InlineMath.On(c)
	}) == nil
}

// setAsCode makes one code span of a signature, without its links to itself and to the source.
func setAsCode(n *html.Node) {
	dom.InheritIDs(n, n)
	dom.Elements(n, func(c *html.Node) bool {
		if dom.HasClass(c, "headerlink", "viewcode-link") {
			dom.Remove(c)
		}
		return true
	})
	code := &html.Node{Type: html.ElementNode}
	dom.Rename(code, atom.Code)
	code.AppendChild(&html.Node{Type: html.TextNode, Data: dom.Text(n)})
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
	n.AppendChild(code)
}
