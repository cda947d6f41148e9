package pick

import (
	"net/url"
	"strconv"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// Readability's work grows with the product of size and depth, so it is asked only about pages
// whose elements' depths add up to less than this.
const maxReadabilityWork = 400_000

// blockKey is the attribute by which a text node names its block. Readability copies nodes,
// but keeps the attributes even of text.
const blockKey = "block"

// readabilityVotes returns for each block the share of its text that go-readability keeps, or
// nil if the page is too large to ask.
func readabilityVotes(page *block.Page) []float32 {
	body := page.Boxes[0].Node
	if work(body, 0) > maxReadabilityWork {
		return nil
	}
	owners := map[*html.Node]int{}
	totals := make([]int, len(page.Blocks))
	for i, b := range page.Blocks {
		for _, n := range b.Nodes {
			owners[n] = i
			totals[i] += len(n.Data)
		}
	}
	doc, root := &html.Node{Type: html.DocumentNode}, &html.Node{Type: html.ElementNode, Data: "html"}
	doc.AppendChild(root)
	root.AppendChild(lightCopy(body, owners))
	parser := readability.NewParser()
	parser.DisableJSONLD, parser.KeepClasses = true, true
	// Its retries with laxer rules triple the time on pages that are no article, and tell the model little.
	parser.CharThresholds = 1
	votes := make([]float32, len(page.Blocks))
	article, err := parser.ParseAndMutate(doc, &url.URL{})
	if err != nil || article.Node == nil {
		return votes
	}
	for n := range article.Node.Descendants() {
		if n.Type == html.TextNode && len(n.Attr) == 1 {
			i, _ := strconv.Atoi(n.Attr[0].Val)
			votes[i] += float32(len(n.Data)) / float32(totals[i])
		}
	}
	return votes
}

func work(n *html.Node, depth int) int {
	sum := depth + depth*len(n.Data)/200
	for c := range n.ChildNodes() {
		sum += work(c, depth+1)
	}
	return sum
}

// lightCopy copies the tree without empty elements, and with only the attributes that Readability scores by.
func lightCopy(n *html.Node, owners map[*html.Node]int) *html.Node {
	c := &html.Node{Type: n.Type, DataAtom: n.DataAtom, Data: n.Data}
	if i, ok := owners[n]; ok {
		c.Attr = []html.Attribute{{Key: blockKey, Val: strconv.Itoa(i)}}
	}
	for _, a := range n.Attr {
		switch a.Key {
		case "class":
			c.Attr = append(c.Attr, html.Attribute{Key: a.Key, Val: dom.Clip(a.Val, 80)})
		case "id", "role", "rel", "itemprop", "aria-hidden", "aria-modal":
			c.Attr = append(c.Attr, a)
		case "href":
			if a.Val != "" && a.Val[0] == '#' {
				c.Attr = append(c.Attr, a)
			}
		}
	}
	if n.Data == "svg" {
		return c
	}
	for child := range n.ChildNodes() {
		if child.Type == html.TextNode {
			if _, owned := owners[child]; !owned && strings.TrimSpace(child.Data) == "" {
				continue
			}
		}
		if copied := lightCopy(child, owners); copied.FirstChild != nil || child.Type == html.TextNode || dom.Is(atom.Img, atom.Br, atom.Input)(child) {
			c.AppendChild(copied)
		}
	}
	return c
}
