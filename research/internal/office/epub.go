package office

import (
	"regexp"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/research/internal/compose"
	"github.com/readback-mcp/readback/research/internal/decode"
)

const epubContainer = "META-INF/container.xml"

var chapterPatterns = sync.OnceValue(func() (p struct{ emptyElement, styleSheet, innerLink *regexp.Regexp }) {
	p.emptyElement = regexp.MustCompile(`<(title|script|style|a|div|span|p|iframe|textarea|h[1-6]|s|del|sup|sub|code)(\s[^<>]*)?/>`)
	p.styleSheet = regexp.MustCompile(`<link\s[^<>]*?href=["']([^"']+\.css)["'][^<>]*>`)
	p.innerLink = regexp.MustCompile(`(<a\s[^<>]*?)\bhref=("[^":]*"|'[^':]*')`)
	return p
})

// book writes the chapters in reading order, and returns the title.
func (a *archive) book(w *compose.Writer) (title string, err error) {
	main := a.tree(epubContainer).child("rootfiles", "rootfile").attr("full-path")
	root := a.tree(main)
	locked := map[string]bool{} // fonts often are, in a book that is not
	for _, n := range a.optional("META-INF/encryption.xml").find("CipherReference") {
		locked[resolve("", n.attr("URI"))] = true
	}
	chapters := map[string]string{}
	for item := range root.child("manifest").all("item") {
		if strings.Contains(item.attr("media-type"), "html") {
			chapters[item.attr("id")] = resolve(main, item.attr("href"))
		}
	}
	for entry := range root.child("spine").all("itemref") {
		part, ok := chapters[entry.attr("idref")]
		if delete(chapters, entry.attr("idref")); locked[part] {
			return "", errLocked
		}
		if ok && a.spend(0) {
			a.fail(appendHTML(w, a.chapter(part)))
		}
	}
	return root.child("metadata", "title").text(), nil
}

// chapter turns XHTML into HTML, in which <title/> would swallow the rest. Style
// sheets are brought in for what they hide, and links within the book, which lead nowhere outside it, go.
func (a *archive) chapter(part string) string {
	p := chapterPatterns()
	source := p.emptyElement.ReplaceAllString(decode.Text(a.part(part), ""), "<$1$2></$1>")
	return p.styleSheet.ReplaceAllStringFunc(p.innerLink.ReplaceAllString(source, "$1"), func(link string) string {
		sheet := resolve(part, p.styleSheet.FindStringSubmatch(link)[1])
		if !a.has(sheet) {
			return ""
		}
		return "<style>" + strings.ReplaceAll(string(a.part(sheet)), "</", `<\/`) + "</style>"
	})
}
