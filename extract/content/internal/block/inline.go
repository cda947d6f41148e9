package block

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const maxAlt = 200

// inline reads an element that flows with the text around it.
func (s *splitter) inline(n *html.Node) {
	if dom.InlineMath.On(n) {
		if tex := dom.RawText(n); tex != "" {
			s.line.literal("$" + tex + "$")
			s.hold()
		}
		return
	}
	switch n.DataAtom {
	case atom.Br:
		if s.kind == Heading {
			s.line.space()
		} else if s.line.gap == gapLine {
			s.flush()
		} else {
			s.line.lineBreak()
		}
	case atom.Img:
		s.image(n)
	case atom.Svg:
		s.graphic(n)
	case atom.Input:
		s.input(n)
	case atom.A:
		s.anchor(n)
	case atom.B, atom.Strong:
		s.styled(n, strong)
	case atom.I, atom.Em:
		s.styled(n, emphasis)
	case atom.S, atom.Del, atom.Strike:
		s.styled(n, struck)
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		s.codeSpan(n)
	case atom.Sup, atom.Sub:
		s.script(n)
	case atom.Q:
		s.line.write("“")
		s.children(n)
		s.line.write("”")
	case atom.Rt:
		s.reading(n)
	case atom.Button:
		s.box.Fields++
		s.line.space()
		s.line.controls++
		s.children(n)
		s.line.controls--
		s.line.space()
	default:
		s.children(n)
	}
}

// reading sets a ruby annotation after its base in Markdown. The plain text has the base alone.
func (s *splitter) reading(n *html.Node) {
	if text := dom.Collapse(dom.Text(n)); text != "" {
		base := len(s.line.text)
		s.line.write("(" + text + ")")
		if base > 0 {
			s.line.cutText(base)
		}
	}
}

func (s *splitter) styled(n *html.Node, style *style) {
	if s.line.has(style) || s.kind == Heading && style == strong {
		s.children(n)
		return
	}
	s.line.push(mark{style: style})
	s.children(n)
	s.line.pop()
}

func (s *splitter) anchor(n *html.Node) {
	href, ok := dom.Lookup(n, "href")
	if !ok || s.line.has(link) {
		s.children(n)
		return
	}
	if id, local := strings.CutPrefix(href, "#"); local {
		text, small := dom.Label(n)
		if small && isPermalink(text) || leadsBackFromNote(n, text) {
			return
		}
		if small && text != "" && isNoteMark(n) {
			s.note(text, id)
			return
		}
	}
	target := Link{Node: n}
	if !strings.HasPrefix(href, "#") || isRoute(href) {
		target.URL = s.urls.Resolve(href)
	}
	if before := n.PrevSibling; before != nil && before.DataAtom == atom.A && dom.Attr(before, "href") != href {
		s.line.space()
	}
	index := len(s.page.Links)
	s.page.Links = append(s.page.Links, target)
	s.line.push(mark{style: link, link: target})
	s.children(n)
	s.page.Links[index].Text = s.line.pop()
}

// isRoute recognises a fragment that names another page of an application.
func isRoute(href string) bool {
	return strings.HasPrefix(href, "#/") || strings.HasPrefix(href, "#!") && href != "#!"
}

// isPermalink recognises the signs that link to a heading or back from a footnote.
func isPermalink(text string) bool {
	return text != "" && strings.Trim(text, "¶#§🔗↩↑^\ufe0e\ufe0f\u200b\uf0c1 ") == ""
}

func isNoteMark(a *html.Node) bool {
	raised := a.FirstChild != nil && a.FirstChild == a.LastChild && a.FirstChild.DataAtom == atom.Sup
	return raised || dom.Attr(a, "role") == "doc-noteref" || dom.HasClass(a, "footnote-ref", "footnote-reference")
}

func (s *splitter) note(text, id string) {
	s.line.write("[" + strings.Trim(text, "[] ") + "]")
	s.line.block.Notes = append(s.line.block.Notes, id)
	s.hold()
}

func (s *splitter) codeSpan(n *html.Node) {
	text, small := dom.Label(n)
	structured := func(c *html.Node) bool {
		return dom.IsBlock(c) || dom.Is(atom.Sup, atom.Sub, atom.S, atom.Del, atom.Br)(c)
	}
	if !small || text == "" || dom.Find(n, 40, structured) != nil {
		s.children(n)
		return
	}
	raw := dom.RawText(n)
	if strings.TrimLeft(raw, " \n\t") != raw {
		s.line.space()
	}
	if !strings.ContainsAny(raw, "\n\t") {
		text = strings.TrimSpace(raw) // runs of spaces may matter in code
	}
	s.line.code(text)
	if strings.TrimRight(raw, " \n\t") != raw {
		s.line.space()
	}
	for c := range n.Descendants() {
		if c.Type == html.TextNode {
			s.line.block.Nodes = append(s.line.block.Nodes, c)
		}
	}
	s.hold()
}

func (s *splitter) image(n *html.Node) {
	s.box.Images++
	alt := dom.Collapse(dom.Clip(dom.Attr(n, "alt"), maxAlt))
	if alt == "" || dom.Attr(n, "width") == "1" || dom.Attr(n, "width") == "0" {
		return
	}
	if first, _ := utf8.DecodeRuneInString(alt); size(alt) <= 4 && unicode.Is(unicode.So, first) {
		s.line.write(alt) // an emoji
		s.hold()
		return
	}
	source := dom.Attr(n, "data-src")
	if source == "" {
		source = dom.Attr(n, "src")
	}
	if s.line.has(link) || s.kind == Heading || s.oneLine {
		return
	}
	if source = s.urls.Resolve(source); source != "" {
		s.line.image(alt, source)
		s.hold()
	}
}

// graphic reads the labels of a drawing, which are placed one by one.
func (s *splitter) graphic(n *html.Node) {
	dom.Elements(n, func(c *html.Node) bool {
		if c.Data != "text" && c.Data != "foreignObject" {
			return true
		}
		s.line.space()
		s.children(c)
		s.line.space()
		return false
	})
}

func (s *splitter) input(n *html.Node) {
	kind := dom.Attr(n, "type")
	if kind == "hidden" {
		return
	}
	s.box.Fields++
	s.line.space()
	// A box that nobody can change is part of the text, as in a task list.
	if kind == "checkbox" && dom.Has(n, "disabled") && len(s.line.text) == 0 {
		s.line.task = "[ ] "
		if dom.Has(n, "checked") {
			s.line.task = "[x] "
		}
	}
}

// leadsBackFromNote leaves out a note's number, and a heading that links back to the table of contents.
func leadsBackFromNote(n *html.Node, text string) bool {
	return dom.Attr(n, "role") == "doc-backlink" && !strings.ContainsAny(text, "0123456789") && dom.HeadingLevel(n.Parent) == 0
}
