package block

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// script writes a superscript or subscript so that it cannot merge with the text before it.
func (s *splitter) script(n *html.Node) {
	text, small := dom.Label(n)
	if small && text == "" {
		s.children(n)
		return
	}
	if a := dom.Find(n, 5, dom.Is(atom.A)); small && a != nil && n.DataAtom == atom.Sup {
		if _, id, ok := strings.Cut(dom.Attr(a, "href"), "#"); ok && dom.Text(a) == text {
			if !isPermalink(text) {
				s.note(text, id)
			}
			return
		}
	}
	before, _ := utf8.DecodeLastRune(s.line.text)
	nested := dom.Find(n, 40, dom.Is(atom.Sup, atom.Sub)) != nil
	sign := "^"
	if n.DataAtom == atom.Sub {
		sign = "_"
	}
	switch {
	case sign == "^" && isNumerator(n):
		if unicode.IsDigit(before) {
			s.line.space()
		}
		s.children(n)
	case sign == "_" && (before == '⁄' || before == '/'):
		s.children(n)
	case small && sign == "^" && readsPlainly(text, before):
		s.children(n)
	case small && sign == "_" && size(text) > 20:
		s.children(n)
	case small && !nested && sign == "_" && strings.Trim(text, "0123456789") == "":
		s.line.write(strings.Map(func(r rune) rune { return r - '0' + '₀' }, text))
		s.hold()
	case small && !nested && isSimple(text) && !continues(n):
		s.line.literal(sign)
		s.children(n)
	default:
		s.line.literal(sign + "(")
		s.children(n)
		s.line.literal(")")
	}
}

// isNumerator reports whether raised text is the upper half of a fraction.
func isNumerator(n *html.Node) bool {
	slash := n.NextSibling
	if slash == nil || slash.Type != html.TextNode {
		return false
	}
	below := slash.NextSibling
	overNumber := slash.Data == "/" && below != nil && below.DataAtom == atom.Sub && isNumber(below)
	return overNumber || strings.HasPrefix(slash.Data, "⁄")
}

func isNumber(n *html.Node) bool {
	text, _ := dom.Label(n)
	return text != "" && strings.Trim(text, "0123456789") == ""
}

// readsPlainly reports whether raised text means the same on the line: 1st, ®, [2].
func readsPlainly(text string, before rune) bool {
	switch strings.ToLower(text) {
	case "st", "nd", "rd", "th", "er", "re", "ème", "º", "ª":
		return unicode.IsDigit(before)
	}
	return strings.HasPrefix(text, "[") || strings.Trim(text, "®™©℠*†‡$€£¥%°") == ""
}

// isSimple reports whether text is one signed number or one word.
func isSimple(text string) bool {
	text = strings.TrimLeft(text, "+-−")
	return strings.Trim(text, "0123456789") == "" || !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

// continues reports whether a letter or digit follows n at once.
func continues(n *html.Node) bool {
	for n.NextSibling == nil && n.Parent != nil && !dom.IsBlock(n.Parent) {
		n = n.Parent
	}
	next := n.NextSibling
	for next != nil && next.Type == html.ElementNode && !dom.IsBlock(next) && !dom.Is(atom.Sup, atom.Sub)(next) {
		next = next.FirstChild
	}
	if next == nil || next.Type != html.TextNode {
		return false
	}
	r, _ := utf8.DecodeRuneInString(next.Data)
	return r < 0x2e80 && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
