package dom

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// IsBlock reports whether browsers lay the element out on lines of its own by default.
func IsBlock(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Caption, atom.Center,
		atom.Dd, atom.Details, atom.Dialog, atom.Dir, atom.Div, atom.Dl, atom.Dt, atom.Fieldset,
		atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5,
		atom.H6, atom.Header, atom.Hgroup, atom.Hr, atom.Html, atom.Legend, atom.Li, atom.Main, atom.Menu,
		atom.Nav, atom.Ol, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table, atom.Tbody, atom.Td,
		atom.Tfoot, atom.Th, atom.Thead, atom.Tr, atom.Ul:
		return true
	}
	return false
}

// HeadingLevel returns 1 to 6 for a heading, by tag or by role, and otherwise 0.
func HeadingLevel(n *html.Node) int {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return int(n.Data[1] - '0')
	}
	if Attr(n, "role") != "heading" {
		return 0
	}
	if level := Attr(n, "aria-level"); len(level) == 1 && "1" <= level && level <= "6" {
		return int(level[0] - '0')
	}
	return 2
}

// RawText returns the text below n exactly as it stands in the source.
func RawText(n *html.Node) string {
	if c := n.FirstChild; c != nil && c == n.LastChild && c.Type == html.TextNode {
		return c.Data
	}
	var b strings.Builder
	for c := range n.Descendants() {
		if c.Type == html.TextNode {
			b.WriteString(c.Data)
		}
	}
	return b.String()
}

// Text returns the text of n on one line, without scripts and styles.
func Text(n *html.Node) string {
	var b strings.Builder
	var write func(*html.Node)
	write = func(n *html.Node) {
		switch {
		case n.Type == html.TextNode:
			b.WriteString(n.Data)
		case n.DataAtom != atom.Script && n.DataAtom != atom.Style && n.DataAtom != atom.Noscript:
			apart := IsBlock(n) || n.DataAtom == atom.Br
			if apart {
				b.WriteByte(' ')
			}
			for c := range n.ChildNodes() {
				write(c)
			}
			if apart {
				b.WriteByte(' ')
			}
		}
	}
	write(n)
	return Collapse(b.String())
}

// Label returns the text of a small element such as a button. For a large one it returns
// false after a bounded amount of work.
func Label(n *html.Node) (string, bool) {
	nodes, size := 0, 0
	for c := range n.Descendants() {
		if c.Type == html.TextNode {
			size += len(c.Data)
		}
		if nodes++; nodes > 40 || size > 1000 {
			return "", false
		}
	}
	return Text(n), true
}

// Collapse trims s and turns each run of white space into one space.
func Collapse(s string) string { return strings.Join(strings.Fields(s), " ") }

// Clip cuts s to at most size bytes, between characters.
func Clip(s string, size int) string {
	if len(s) <= size {
		return s
	}
	return strings.ToValidUTF8(s[:size], "")
}

// IsChrome reports whether the element declares itself navigation, or the site's banner or footer.
func IsChrome(n *html.Node) bool {
	switch Attr(n, "role") {
	case "navigation", "banner", "contentinfo", "menu", "menubar", "search", "dialog", "alertdialog":
		return true
	}
	if n.DataAtom != atom.Header && n.DataAtom != atom.Footer {
		return n.DataAtom == atom.Nav || n.DataAtom == atom.Dialog
	}
	for a := range n.Ancestors() {
		if Is(atom.Article, atom.Main, atom.Section, atom.Blockquote, atom.Li, atom.Figure)(a) || Attr(a, "role") == "main" {
			return false
		}
	}
	return true
}

// Runs reports whether a script element holds a program, as opposed to data or a template.
func Runs(script *html.Node) bool {
	kind := strings.ToLower(Attr(script, "type"))
	return kind == "" || kind == "module" || strings.Contains(kind, "script")
}
