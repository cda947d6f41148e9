package content

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/value/words"
)

// moreWords are what a button that loads more rows says, folded.
const moreWords = "more mehr weitere plus mas mais altri meer fler flere wiecej еще 更"

// extentOf reads what the page says around Blocks[first:end], which hold so
// many rows: their total or 0, and whether a control offers more of them.
func extentOf(page *block.Page, first, end, rows int, caption string) (total int, more bool) {
	control := controlAfter(page, end)
	more = slices.ContainsFunc(words.Split(control), func(word string) bool { return words.Among(word, moreWords) })
	own, all := caption, caption
	for _, b := range linesAround(page, first, end) {
		if all += "\n" + b.Text; !standsApart(b, page.Blocks[first]) {
			own += "\n" + b.Text
		}
	}
	if all == "" {
		return 0, more
	}
	// Whatever a button after the rows says, it may load more, and then "3 items" counted something else.
	total = extract.Completeness(extract.Listing{Seen: rows, Text: own}).Total
	if total == 0 || total == rows && control != "" {
		total = extract.Completeness(extract.Listing{Seen: rows, Text: all, Loose: true}).Total
	}
	return total, more
}

// controlAfter returns the text of an enabled button that closely follows the block before end.
func controlAfter(page *block.Page, end int) string {
	const reach = 3
	for _, b := range page.Blocks[end:min(end+reach, len(page.Blocks))] {
		if b.Kind == block.Heading || b.Kind == block.Table {
			break
		}
		for _, text := range b.Nodes[:min(len(b.Nodes), nearby)] {
			if n := text.Parent; len(b.Text) <= 80 && (isButton(n) || n.Parent != nil && isButton(n.Parent)) {
				return b.Text
			}
		}
	}
	return ""
}

func isButton(n *html.Node) bool {
	href := dom.Attr(n, "href")
	scripted := n.DataAtom == atom.A && (href == "#" || strings.HasPrefix(href, "javascript:"))
	button := scripted || n.DataAtom == atom.Button || dom.Attr(n, "role") == "button"
	return button && !dom.Has(n, "disabled") && !isDisabled(n)
}

// linesAround returns the short lines with a number before and after Blocks[first:end].
func linesAround(page *block.Page, first, end int) (lines []*block.Block) {
	for _, from := range [][2]int{{first - 1, -1}, {end, 1}} {
		i, step := from[0], from[1]
		for left := nearby; left > 0 && i >= 0 && i < len(page.Blocks); left, i = left-1, i+step {
			b := page.Blocks[i]
			// Beyond a heading, a total belongs to something else.
			if b.Kind == block.Table || b.Kind == block.Heading && step > 0 {
				break
			}
			if len(b.Text) <= 200 && b.Kind != block.Code && strings.ContainsAny(b.Text, "0123456789") {
				lines = append(lines, b)
			}
			if b.Kind == block.Heading {
				break
			}
		}
	}
	return lines
}

// standsApart reports whether a line is a link, or is in a part of the page that the rows are not in, such as its banner or a basket.
func standsApart(line, rows *block.Block) bool {
	for box := line.Box; box != nil; box = box.Parent {
		if box.First <= rows.Box.First && rows.Box.End <= box.End {
			break
		}
		if n := box.Node; dom.IsChrome(n) || n.DataAtom == atom.Aside || dom.Named(n, "cart", "basket") {
			return true
		}
	}
	return line.Linked+line.Control > 0
}
