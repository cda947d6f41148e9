package research

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	moreControls     = "load more|show more|view more|see more|mehr laden|mehr anzeigen|voir plus|cargar más|mostrar más|показать ещё|показать еще|加载更多|もっと見る"
	previousControls = "previous|prev|previous page|newer|newer posts|zurück|vorherige|précédent|anterior|назад|上一页|前へ|이전"
)

// nextPage is the page's own link to its successor or, for data, the one in its Link header (RFC 8288).
func nextPage(doc *Document) string {
	if doc.Page.Next != "" || doc.Format == HTML {
		return doc.Page.Next
	}
	for link := range strings.SplitSeq(strings.Join(doc.Source.Response.Header.Values("Link"), ","), "<") {
		target, parameters, _ := strings.Cut(link, ">")
		if strings.Contains(strings.ReplaceAll(parameters, `"`, ""), "rel=next") {
			return resolve(doc.Source.URL, target)
		}
	}
	return ""
}

// fileTotal is how many rows there are of a set that is not from a web page, or 0 if that is
// not known. A file's own count holds only if it came whole and is not one page of several.
func fileTotal(doc *Document, set Dataset) int {
	header := doc.Source.Response.Header
	if stated, err := strconv.Atoi(header.Get("X-Total-Count")); err == nil {
		return stated
	}
	// A JSON answer's total is the server's word, whatever was asked for.
	onePage := nextPage(doc) != "" || !isFirstPage(doc) || doc.Format != JSON && asksForSome(doc.Source.URL)
	if set.total == len(set.Rows) && (doc.cut || onePage) {
		return 0
	}
	return set.total
}

// asksForSome reports whether an address limits the rows of its answer.
func asksForSome(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	for name := range u.Query() {
		if slices.ContainsFunc([]string{"page", "limit", "size", "top", "max", "count", "rows"}, func(word string) bool {
			return strings.Contains(strings.ToLower(name), word)
		}) {
			return true
		}
	}
	return false
}

// paginates tells the next page of a listing from the next chapter or article:
// its path is the same but for a page number.
func paginates(from, to string) bool {
	stem := func(address string) string {
		u, err := url.Parse(address)
		if err != nil {
			return address
		}
		parts := strings.FieldsFunc(strings.ToLower(u.Path), func(r rune) bool { return !unicode.IsLetter(r) })
		return u.Host + " " + strings.Join(slices.DeleteFunc(parts, func(part string) bool {
			return slices.Contains([]string{"p", "page", "pg", "seite", "pagina", "index", "html", "htm", "php"}, part)
		}), " ")
	}
	return stem(from) == stem(to)
}

// isFirstPage reports that nothing shows doc to be a later page of its listing.
func isFirstPage(doc *Document) bool {
	u, err := url.Parse(doc.Source.URL)
	if err != nil {
		return false
	}
	for name, values := range u.Query() {
		n, err := strconv.Atoi(values[0])
		switch strings.ToLower(name) {
		case "page", "p", "pg", "paged", "pageno", "seite":
			if n > 1 {
				return false
			}
		case "offset", "start", "skip", "from", "cursor", "after":
			if n > 0 || err != nil && values[0] != "" {
				return false
			}
		}
	}
	numbers := strings.FieldsFunc(u.Path, func(r rune) bool { return !unicode.IsDigit(r) })
	if next, err := url.Parse(doc.Page.Next); err == nil && next.Path != u.Path && len(numbers) > 0 {
		// Where the path holds the page number, the next page's differs in it alone.
		after := strings.FieldsFunc(next.Path, func(r rune) bool { return !unicode.IsDigit(r) })
		if n, _ := strconv.Atoi(numbers[len(numbers)-1]); len(after) == len(numbers) && n > 1 {
			return false
		}
	}
	for _, link := range doc.Page.Links {
		target, _, _ := strings.Cut(link.URL, "#")
		if isControl(link.Text, previousControls) && target != doc.Source.URL && paginates(doc.Source.URL, target) {
			return false
		}
	}
	return true
}

func offersMore(visible string) bool {
	for line := range strings.Lines(visible) {
		if len(line) < 50 && mentions(line, moreControls) {
			return true
		}
	}
	return false
}

func isControl(text, labels string) bool {
	text = strings.TrimFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.Contains(strings.Split(labels, "|"), text)
}
