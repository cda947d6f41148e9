package research

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

const maxFurnishings = 32

// furnishings are the scripts that a site puts on pages which are whole without them.
// Knowing those spares a crawl the browser for a page that is merely short.
type furnishings []scriptLoad

type scriptLoad struct{ count, bytes int }

// with adds the scripts of doc, if it came with ample text and without a browser.
func (f furnishings) with(doc *Document) furnishings {
	load := scriptLoad{doc.Page.Signals.Scripts, doc.Page.Signals.ScriptBytes}
	whole := doc.Mode == Static && doc.Partial == "" && amount(doc.Page.Text) >= shortText/2
	if !whole || len(f) == maxFurnishings || slices.Contains(f, load) {
		return f
	}
	return append(f, load)
}

// explain reports whether a page that seems to want a browser would gain nothing from one: it is
// short and has only the site's usual scripts, or it is the search form of such a site.
func (f furnishings) explain(got *reading, need need) bool {
	if need == doubtful {
		return slices.Contains(f, scriptLoad{got.Signals.Scripts, got.Signals.ScriptBytes})
	}
	u, err := url.Parse(got.url)
	if err != nil || need != incomplete || len(f) == 0 {
		return false
	}
	file := path.Base(u.Path)
	return strings.TrimSuffix(file, path.Ext(file)) == "search" && u.RawQuery == ""
}
