package rewrite

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// Math replaces each formula, with all its renderings, by one element that holds its TeX.
// It runs before hidden text is dropped, because the source of a formula is usually hidden.
func Math(body *html.Node) {
	dom.Elements(body, func(n *html.Node) bool {
		tex, display := formula(n)
		if tex = oneLine(tex); tex == "" {
			return n.DataAtom != atom.Pre && n.DataAtom != atom.Math
		}
		mark := dom.InlineMath
		if display {
			mark = dom.DisplayMath
		}
		math := mark.New(tex)
		if n.DataAtom == atom.Script {
			// MathJax 2 leaves its renderings in front of the source.
			for p := dom.Previous(n); p != nil && strings.Contains(dom.Attr(p, "class"), "MathJax"); p = dom.Previous(n) {
				dom.Remove(p)
			}
		} else {
			math.Attr = n.Attr // a hidden formula stays hidden
		}
		if number := equationNumber(n); number != nil {
			dom.Remove(number)
			n.Parent.InsertBefore(number, n.NextSibling)
		}
		dom.Replace(n, math)
		return false
	})
}

func formula(n *html.Node) (tex string, display bool) {
	switch {
	case n.DataAtom == atom.Script:
		if kind := dom.Attr(n, "type"); strings.HasPrefix(kind, "math/tex") {
			return dom.RawText(n), strings.Contains(kind, "display")
		}
	case n.DataAtom == atom.Math:
		return texOf(n), dom.Attr(n, "display") == "block"
	case n.DataAtom == atom.Img:
		if dom.HasClass(n, "math", "latex", "tex", "equation") || dom.HasClass(n.Parent, "math") {
			return dom.Attr(n, "alt"), false
		}
	case n.Data == "mjx-container" || dom.HasClass(n, "katex", "katex-display", "mwe-math-element", "MathJax", "MathJax_SVG", "MathJax_CHTML"):
		if beforeSource(n) {
			return "", false
		}
		display = dom.HasClass(n, "katex-display") || dom.Attr(n, "display") == "true"
		if math := dom.Find(n, 5000, dom.Is(atom.Math)); math != nil {
			return texOf(math), display || dom.Attr(math, "display") == "block"
		}
		if source := dom.Find(n, 10, func(c *html.Node) bool { return dom.Has(c, "data-latex") }); source != nil {
			return dom.Attr(source, "data-latex"), display
		}
	case n.Data == "math-renderer" || dom.HasClass(n, "math", "arithmatex", "math-container", "math-inline", "math-display"):
		if c := n.LastChild; c != nil && c.Type == html.TextNode && (c == n.FirstChild || equationNumber(n) != nil) {
			return undelimit(strings.TrimSpace(c.Data), n)
		}
	}
	return "", false
}

// equationNumber returns the label that stands between the start of an element and its TeX source.
func equationNumber(n *html.Node) *html.Node {
	if n.LastChild == nil {
		return nil
	}
	label := n.LastChild.PrevSibling
	if label == nil || !dom.HasClass(label, "eqno") || !isBlank(label.PrevSibling) || dom.Previous(label) != nil {
		return nil
	}
	return label
}

// oneLine drops the comments of TeX in several lines, which would otherwise swallow the lines after them.
func oneLine(tex string) string {
	lines := strings.Split(strings.TrimSpace(tex), "\n")
	for i, line := range lines[:len(lines)-1] {
		for at := 0; at < len(line); at++ {
			if line[at] == '\\' {
				at++
			} else if line[at] == '%' {
				lines[i] = line[:at]
				break
			}
		}
	}
	return dom.Collapse(strings.Join(lines, " "))
}

func beforeSource(n *html.Node) bool {
	next := dom.Next(n)
	return next != nil && next.DataAtom == atom.Script && strings.HasPrefix(dom.Attr(next, "type"), "math/tex")
}

// undelimit reads TeX that waits for a script to typeset it.
func undelimit(text string, n *html.Node) (tex string, display bool) {
	for _, d := range []struct {
		open, close string
		display     bool
	}{{`\[`, `\]`, true}, {`$$`, `$$`, true}, {`\(`, `\)`, false}, {`$`, `$`, false}} {
		if inner, ok := strings.CutPrefix(text, d.open); ok && strings.HasSuffix(inner, d.close) {
			return strings.TrimSuffix(inner, d.close), d.display
		}
	}
	if strings.HasPrefix(text, `\begin`) || dom.HasClass(n, "display", "math-display") {
		return text, true
	}
	if dom.HasClass(n, "inline", "math-inline") {
		return text, false
	}
	if strings.ContainsAny(text, `\^_`) && !strings.ContainsAny(text, "$") && !strings.Contains(text, `\(`) {
		return text, dom.IsBlock(n)
	}
	return "", false
}
