package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/browser/snapshot"
)

func numbered(format string, count int) string {
	var html strings.Builder
	for i := range count {
		fmt.Fprintf(&html, format, i+1)
	}
	return html.String()
}

func TestBriefShowsThePointOfThePage(t *testing.T) {
	chrome := numbered(`<a href="/">Section %d</a> `, 20) + numbered(`<button>Command number %d</button>`, 30) +
		`<form><input type=search aria-label=Find><select aria-label=Owner></select><button>Go</button></form>`
	cases := map[string]struct {
		html string
		want []string
	}{
		"/form": {`<form><input aria-label=Title><div role=toolbar>` + numbered(`<button>Format %d</button>`, 30) + `</div><textarea aria-label=Body></textarea>` +
			numbered(`<p><input aria-label="Optional detail %d">`, 40) + `<input aria-label=Owner required><nav><button>Publish</button></nav></form>`,
			[]string{`"Title"`, `"Body"`, `"Owner" [e`, `button "Publish"`}},
		"/formless": {numbered(`<p><input aria-label="Detail %d">`, 40) + `<div role=button>Store</div>`, []string{`"Detail 1"`, `button "Store"`}},
		"/layout": {`<form><table>` + numbered(`<tr><td>Part %d<td><input>`, 40) + `</table><input type=submit value=Send></form>`,
			[]string{"Part 1 | textbox", `button "Send"`}},
		"/table": {`<form><table><tr><th><th>Name<th>Do` + numbered(`<tr><td><input type=checkbox><td><a href="/">Order %d</a><td><button>Edit</button>`, 50) + `</table></form>`,
			[]string{"Name | Do", `link "Order 1"`, `link "Order 3"`}},
		"/cards": {numbered(`<div class=card><h3><a href="/">Story %d</a></h3><p>by Ada</p></div>`, 50), []string{`link "Story 1"`, `link "Story 3"`, "by Ada"}},
	}
	pages := routes{"/": ""}
	for path, c := range cases {
		pages[path] = chrome + c.html
	}
	s := visit(t, pages)
	for path, c := range cases {
		s.open(path)
		taken, err := snapshot.Take(s.ctx, s.tab, snapshot.Options{})
		s.must(err)
		view := taken.Brief(700)
		for _, want := range c.want {
			if !strings.Contains(view, want) || strings.Contains(view, "Format") || len(view) > 730 {
				t.Errorf("%s: want %s in %d bytes:\n%s", path, want, len(view), view)
			}
		}
	}
}
