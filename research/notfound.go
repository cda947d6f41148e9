package research

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
)

// notFoundWords are all that the headline of a page for missing pages says. In most languages it has the status.
const notFoundWords = "404 error http oops sorry not found page file the this that could be cannot was does exist"

// saysNotFound reports whether a short page's title or first heading says no more than that
// there is no such page. An article about that status is longer, or has it in its address.
func saysNotFound(u *url.URL, page *content.Page) bool {
	if amount(page.Text) >= shortText || slices.Contains(words(u.Path), "404") {
		return false
	}
	headlines := page.Title
	if headings := extract.Outline(page.Markdown); len(headings) > 0 {
		headlines += "|" + headings[0].Text
	}
	if amount(page.Visible) < noText {
		headlines += "|" + page.Visible
	}
	parts := strings.FieldsFunc(strings.ToLower(headlines), func(r rune) bool { return strings.ContainsRune("|-–—:·\n", r) })
	return slices.ContainsFunc(parts, func(part string) bool {
		said := words(part)
		has := func(word string) bool { return slices.Contains(said, word) }
		other := slices.ContainsFunc(said, func(word string) bool { return !slices.Contains(strings.Fields(notFoundWords), word) })
		denies := (has("not") || has("cannot")) && (has("found") || has("exist"))
		return !other && (has("404") || denies)
	})
}

func notFoundError(address string, got *reading) *NotReadError {
	reason := "the page says that it was not found"
	if got.status > 0 {
		reason += fmt.Sprintf(", though the server answered HTTP %d", got.status)
	}
	return &NotReadError{URL: address, Status: got.status, Reason: reason, Next: "Check the URL, or find the page with links or search", Excerpt: excerpt(got.Text)}
}
