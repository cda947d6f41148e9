package research

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/content"
)

const maxFurnishings = 32

// furnishings are the scripts that a site puts on pages which are whole without them.
// Knowing those spares a crawl the browser for a page that is merely short.
type furnishings []scriptLoad

type scriptLoad struct{ count, bytes int }

// has allows inline scripts to differ a little, as they do by the path to the site's root.
func (f furnishings) has(s content.Signals) bool {
	const slack = 64
	return slices.ContainsFunc(f, func(known scriptLoad) bool {
		return known.count == s.Scripts && max(known.bytes-s.ScriptBytes, s.ScriptBytes-known.bytes) <= slack
	})
}

// with adds the scripts of doc, if it came with ample text and without a browser.
func (f furnishings) with(doc *Document) furnishings {
	s := doc.Page.Signals
	whole := doc.Mode == Static && doc.Partial == "" && amount(doc.Page.Text) >= shortText/2
	if !whole || len(f) == maxFurnishings || f.has(s) {
		return f
	}
	return append(f, scriptLoad{s.Scripts, s.ScriptBytes})
}

// explain reports whether a page that seems to want a browser would gain nothing from one: it is
// short and has only the site's usual scripts, or it is the search form of such a site.
func (f furnishings) explain(got *reading, need need) bool {
	if need == doubtful {
		return f.has(got.Signals)
	}
	u, err := url.Parse(got.url)
	if err != nil || need != incomplete || len(f) == 0 {
		return false
	}
	file := path.Base(u.Path)
	return strings.TrimSuffix(file, path.Ext(file)) == "search" && u.RawQuery == ""
}
