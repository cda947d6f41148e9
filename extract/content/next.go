package content

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/load"
)

const arrows = " ›»>→⟩❯▶…."

// nextOf returns the link with the best claim to lead to the next page.
func nextOf(doc *load.Document, page *block.Page) string {
	here := doc.URLs.Page()
	leadsOn := func(address string) bool {
		address, _, _ = strings.Cut(address, "#")
		self, _, _ := strings.Cut(here.String(), "#")
		return dom.IsWeb(address) && address != self
	}
	if next := doc.URLs.Resolve(doc.Head.Link("next")); leadsOn(next) {
		return next
	}
	best, bestClaim := "", 0
	for _, l := range page.Links {
		if claim := nextClaim(l, here); claim > bestClaim && leadsOn(l.URL) && !isDisabled(l.Node) {
			best, bestClaim = l.URL, claim
		}
	}
	return best
}

func isDisabled(a *html.Node) bool {
	return dom.Attr(a, "aria-disabled") == "true" || dom.HasClass(a, "disabled") || a.Parent != nil && dom.HasClass(a.Parent, "disabled")
}

// isNextButton leaves out the arrows of carousels, which have a name but no words and are in no pager.
func isNextButton(n *html.Node) bool {
	scripted := n.DataAtom == atom.A && (dom.Has(n, "onclick") || strings.HasPrefix(dom.Attr(n, "href"), "javascript:"))
	if n.DataAtom != atom.Button && !scripted || dom.Has(n, "disabled") || isDisabled(n) {
		return false
	}
	text, _ := dom.Label(n)
	return saysNext(strings.ToLower(strings.Trim(text, arrows))) || saysNext(strings.ToLower(spokenName(n))) && inPager(n)
}

// nextClaim ranks a link's evidence; 0 means none.
func nextClaim(l block.Link, here *url.URL) int {
	if dom.HasToken(l.Node, "rel", "next") {
		return 5
	}
	if len(l.Text) > 60 || l.Node.Parent == nil {
		return 0
	}
	word := strings.ToLower(strings.Trim(l.Text, arrows))
	switch {
	case saysNext(word) || word == "" && saysNext(strings.ToLower(spokenName(l.Node))):
		return 4
	case word == "" && slices.Contains([]string{"›", ">", "→"}, l.Text) && inPager(l.Node):
		return 3
	case (dom.Named(l.Node, "next") || dom.Named(l.Node.Parent, "next") && !dom.Named(l.Node.Parent, "prev")) && inPager(l.Node):
		return 3
	case word != "" && len(word) < 6 && followsCurrent(l, word, here):
		return 2
	case l.Text == "»" && inPager(l.Node):
		return 1
	}
	return 0
}

func saysNext(text string) bool {
	switch strings.TrimPrefix(text, "go to ") {
	case "next", "next page", "next results", "older", "older posts", "older entries", "more results", "load more",
		"weiter", "nächste", "nächste seite", "suivant", "suivante", "page suivante", "siguiente", "página siguiente",
		"próxima", "próximo", "próxima página", "seguinte", "successiva", "successivo", "avanti", "volgende", "nästa",
		"neste", "næste", "seuraava", "następna", "dalej", "další", "sonraki", "далее", "следующая", "вперёд", "вперед",
		"наступна", "下一页", "下一頁", "次へ", "次のページ", "다음", "التالي", "הבא", "अगला", "ถัดไป", "berikutnya", "tiếp":
		return true
	}
	return false
}

func inPager(n *html.Node) bool {
	for level := 0; n != nil && level < 4; n, level = n.Parent, level+1 {
		if dom.Named(n, "pagin", "pager", "paging", "pagenav", "page-nav", "page-numbers") ||
			strings.Contains(strings.ToLower(dom.Attr(n, "aria-label")), "pagin") {
			return true
		}
	}
	return false
}

// followsCurrent reports whether a numbered link comes right after the current page's number.
func followsCurrent(l block.Link, word string, here *url.URL) bool {
	number, err := strconv.Atoi(word)
	if err != nil || number < 2 {
		return false
	}
	previous := strconv.Itoa(number - 1)
	for _, key := range []string{"page", "p", "paged", "pg"} {
		target, err := url.Parse(l.URL)
		if err == nil && target.Path == here.Path && target.Query().Get(key) == word {
			return cmp.Or(here.Query().Get(key), "1") == previous
		}
	}
	item := l.Node
	if item.Parent.DataAtom == atom.Li {
		item = item.Parent
	}
	before := dom.Previous(item)
	if before == nil || !inPager(item) {
		return false
	}
	text, _ := dom.Label(before)
	current := func(n *html.Node) bool {
		return dom.Has(n, "aria-current") || dom.Named(n, "current", "active", "selected")
	}
	unlinked := before.DataAtom != atom.A && dom.Find(before, 5, dom.Is(atom.A)) == nil
	return text == previous && (unlinked || current(before) || dom.Find(before, 5, current) != nil)
}
