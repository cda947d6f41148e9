package rewrite

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// isLine recognises the spans that highlighters display as one line each.
func isLine(n *html.Node) bool {
	named := dom.HasClass(n, "line") || dom.Named(n, "code-line", "token-line", "highlight-line")
	return named && !dom.HasClass(n, "token", "comment") && !dom.Named(n, "line-") && n.DataAtom == atom.Span
}

func codeText(root *html.Node) string {
	var out []byte
	endLine := func() {
		if len(out) > 0 && out[len(out)-1] != '\n' {
			out = append(out, '\n')
		}
	}
	// A line that is an element ends by itself; a newline after it in the source adds no second one.
	ended := false
	var write func(*html.Node)
	write = func(parent *html.Node) {
		for n := range parent.ChildNodes() {
			switch {
			case n.Type == html.TextNode:
				text := strings.ReplaceAll(n.Data, "\u00a0", " ")
				if ended {
					text = strings.TrimPrefix(text, "\n")
				}
				out, ended = append(out, text...), false
			case n.DataAtom == atom.Br:
				out, ended = append(out, '\n'), false
			case isGutter(n) || isCopyButton(n) && !isToken(n):
			case n.DataAtom == atom.Summary, dom.HasClass(n, "ttc"): // the control of a fold, and Doxygen's tooltips
			case n.DataAtom != atom.Td && dom.IsBlock(n) || isLine(n):
				endLine()
				start := len(out)
				out, ended = append(out, diffSign(n)...), false
				write(n)
				if len(out) == start || out[len(out)-1] != '\n' {
					out, ended = append(out, '\n'), true
				}
			default:
				before, after := notation(n)
				out = append(out, before...)
				write(n)
				out = append(out, after...)
			}
		}
	}
	write(codeRoot(root))
	return string(out)
}

// diffSign returns the sign that a style sheet draws before a line that was added or removed.
func diffSign(line *html.Node) string {
	sign := ""
	switch {
	case !dom.HasClass(line, "diff", "ec-line"):
	case dom.HasClass(line, "add", "ins"):
		sign = "+"
	case dom.HasClass(line, "remove", "del"):
		sign = "-"
	}
	if sign == "" || strings.HasPrefix(leadingText(line), sign) {
		return ""
	}
	return sign
}

// notation returns the marks around text whose place or stroke has a meaning, so that 2³² does not become 232.
func notation(n *html.Node) (before, after string) {
	if !dom.Is(atom.Sup, atom.Sub, atom.Del, atom.S, atom.Strike)(n) {
		return "", ""
	}
	text, small := dom.Label(n)
	switch {
	case small && text == "":
		return "", ""
	case n.DataAtom == atom.Sup:
		before = "^"
	case n.DataAtom == atom.Sub:
		before = "_"
	case !small || strings.Contains(leadingText(n), "\n") || strings.HasPrefix(text, "-"):
		return "", "" // whole lines of a diff have their own signs
	default:
		return "~~", "~~"
	}
	if len(text) > 1 && strings.Trim(text, "0123456789") != "" {
		return before + "(", ")"
	}
	return before, ""
}

// codeRoot returns the one <code> of a <pre> that otherwise holds only a title bar or buttons.
func codeRoot(pre *html.Node) *html.Node {
	var code *html.Node
	for c := range pre.ChildNodes() {
		inner := c
		if c.DataAtom == atom.Div && c.FirstChild != nil && c.FirstChild.DataAtom == atom.Code && !dom.Named(c, "line") {
			inner = c.FirstChild
		}
		switch {
		case inner.DataAtom == atom.Code && code == nil:
			code = inner
		case inner.DataAtom == atom.Code, !isBlank(c) && c.DataAtom != atom.Div && c.DataAtom != atom.Button:
			return pre
		}
	}
	return cmp.Or(code, pre)
}

// isToken recognises a highlighter's span, whose class may be a word of the code.
func isToken(n *html.Node) bool {
	return n.DataAtom == atom.Span && !dom.Has(n, "role") && !dom.Named(n, "button", "btn")
}
