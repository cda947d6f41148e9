package rewrite

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// Code replaces each code listing by a dom.Code element with its exact text and language,
// without line numbers and buttons.
func Code(body *html.Node) {
	dom.Elements(body, func(n *html.Node) bool {
		var text string
		language := n
		switch {
		case n.DataAtom == atom.Table:
			title, cells := listingCells(n)
			if cells == nil {
				return true
			}
			if title != nil {
				dom.Remove(title)
				dom.Rename(title, atom.P)
				n.Parent.InsertBefore(title, n)
			}
			lines := make([]string, len(cells))
			for i, cell := range cells {
				if pre := dom.Find(cell, 8, dom.Is(atom.Pre)); pre != nil {
					cell, language = pre, pre
				}
				lines[i] = strings.TrimSuffix(codeText(cell), "\n")
			}
			text = strings.Join(lines, "\n")
		case isListing(n):
			text = codeText(n)
		case isSignature(n):
			setAsCode(n)
			return false
		default:
			return true
		}
		text = strings.TrimRight(strings.TrimLeft(text, "\n"), "\n")
		if strings.TrimSpace(text) == "" {
			return false
		}
		code := dom.Code.New(text)
		name := languageOf(language)
		code.Attr = []html.Attribute{{Key: "lang", Val: name}, {Key: "id", Val: dom.Attr(n, "id")}}
		dom.InheritIDs(code, n)
		dom.Replace(n, code)
		dropToolbar(code, name)
		return false
	})
}

func isListing(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Pre, atom.Xmp, atom.Listing:
		return true
	case atom.Code:
		alone := n.Parent.DataAtom != atom.P && dom.IsBlock(n.Parent) && isBlank(n.PrevSibling) && isBlank(n.NextSibling)
		return dom.Find(n, 30, dom.Is(atom.Pre)) == nil &&
			(dom.Find(n, 30, dom.Is(atom.Br, atom.Div)) != nil || alone && strings.Contains(strings.TrimSpace(leadingText(n)), "\n"))
	case atom.Div:
		style := strings.ReplaceAll(dom.Attr(n, "style"), " ", "") + ";"
		doxygen := dom.HasClass(n, "fragment") && n.FirstChild != nil && dom.HasClass(n.FirstChild, "line")
		styled := strings.Contains(style, "white-space:pre;") && strings.Contains(style, "monospace")
		return doxygen || styled || dom.HasClass(n, "cm-content", "CodeMirror-code")
	}
	return false
}

func leadingText(n *html.Node) string {
	var b strings.Builder
	seen := 0
	for c := range n.Descendants() {
		if seen++; seen > 100 {
			break
		}
		if c.Type == html.TextNode {
			b.WriteString(dom.Clip(c.Data, 500))
		}
	}
	return b.String()
}

func isBlank(n *html.Node) bool {
	return n == nil || n.Type == html.TextNode && strings.TrimSpace(n.Data) == ""
}

// listingCells returns the code cells of a table that sets line numbers beside code, and the
// cell above them with a file's name, if there is one.
func listingCells(table *html.Node) (title *html.Node, code []*html.Node) {
	for _, section := range dom.Children(table) {
		for _, row := range dom.Children(section) {
			cells := dom.Children(row)
			if len(cells) == 1 && title == nil && code == nil && isHeaderCell(cells[0]) {
				title = cells[0]
				continue
			}
			if len(cells) != 2 {
				return nil, nil
			}
			both := dom.Find(cells[0], 8, dom.Is(atom.Pre)) != nil && dom.Find(cells[1], 8, dom.Is(atom.Pre)) != nil
			if !isGutter(cells[0]) && (!both || !countsLines(leadingText(cells[0]))) {
				return nil, nil
			}
			code = append(code, cells[1])
		}
	}
	return title, code
}

func isHeaderCell(n *html.Node) bool {
	_, small := dom.Label(n)
	return n.DataAtom == atom.Th && small && dom.Find(n, 40, isListing) == nil
}

func countsLines(text string) bool {
	numbers := strings.Fields(text)
	if len(numbers) == 0 {
		return false
	}
	first, err := strconv.Atoi(numbers[0])
	alone, counts := len(numbers) == 1 && first == 1, len(numbers) > 1 && numbers[1] == strconv.Itoa(first+1)
	return err == nil && (alone || counts)
}

// isGutter asks for both the name and nothing but digits, since wrappers of code bear such names too.
func isGutter(n *html.Node) bool {
	numbers := dom.Named(n, "lineno", "line-num", "linenum", "line_num", "gutter", "ln-num", "blob-num") ||
		dom.HasClass(n, "ln", "lnt", "gl") || n.DataAtom == atom.Td && dom.Has(n, "data-line-number")
	uncopied := dom.Named(n, "select-none") || dom.Attr(n, "aria-hidden") == "true" || dom.Has(n, "data-nosnippet") ||
		strings.Contains(strings.ReplaceAll(dom.Attr(n, "style"), " ", ""), "user-select:none")
	named := numbers || uncopied
	if !named || n.DataAtom == atom.Code || n.DataAtom == atom.Pre {
		return false
	}
	text := leadingText(n)
	return strings.Trim(text, "0123456789 \n\t\u00a0.:|") == "" &&
		(strings.ContainsAny(text, "0123456789") || n.DataAtom == atom.Td)
}

func isCopyButton(n *html.Node) bool {
	if n.DataAtom != atom.Button && dom.Attr(n, "role") != "button" && !dom.Named(n, "copy", "clipboard") {
		return false
	}
	text, small := dom.Label(n)
	if !small || len(text) > 30 || n.DataAtom == atom.Code || dom.Find(n, 40, dom.Is(atom.Pre, atom.Code)) != nil {
		return false
	}
	return n.DataAtom == atom.Button || dom.Attr(n, "role") == "button" || strings.HasPrefix(strings.ToLower(text), "cop")
}

// dropToolbar removes the copy button and the language badge from the listing's own wrappers.
func dropToolbar(code *html.Node, language string) {
	for n, level := code, 0; level < 3 && n.Parent != nil && n.Parent.DataAtom != atom.Body; n, level = n.Parent, level+1 {
		near := []*html.Node{dom.Next(n), dom.Previous(n)}
		if near[1] != nil {
			near = append(near, dom.Previous(near[1]))
		}
		for _, sibling := range near {
			if sibling == nil || sibling.Namespace != "" || !dom.Is(atom.Div, atom.Span, atom.Button, atom.A, 0)(sibling) {
				continue
			}
			if _, small := dom.Label(sibling); !small {
				continue
			}
			dom.Elements(sibling, func(c *html.Node) bool {
				if isCopyButton(c) {
					dom.Remove(c)
				}
				return true
			})
			text := dom.Text(sibling)
			if isCopyButton(sibling) || isGutter(sibling) || language != "" && strings.EqualFold(text, language) {
				dom.Remove(sibling)
			}
		}
	}
}
