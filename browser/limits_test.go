package browser_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/browser/page"
	"github.com/readback-mcp/readback/browser/snapshot"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

// A walk of ours that outlasts the hang limit stands in for a page of 190,000 elements.
func TestOurOwnWorkIsNoHang(t *testing.T) {
	t.Parallel()
	b, err := browser.New(t.Context(), browsertest.Rod(t), browser.Options{HangLimit: 2 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close(context.Background())
	tab, err := b.NewTab(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	walk := page.NewScript("walk", fstest.MapFS{"walk.js": {Data: []byte(
		`import { walkElements } from "browser/page/dom.js";
export function walkFor(ms) { for (const end = Date.now() + ms; Date.now() < end;) walkElements(document, () => {}) }`)}})
	if err := tab.Main().Call(t.Context(), walk.Call("walkFor", 5000), nil); err != nil {
		t.Error(err)
	}
}

func TestThousandsOfEditableRows(t *testing.T) {
	s := visit(t, routes{"/": "<table>" + numbered(`<tr><td><label for=f%[1]d>Item %[1]d</label><td><input id=f%[1]d>`, 5000) + `</table>
		<button onclick="hit('save'); document.querySelector('table').remove()">Save</button>`})
	glance, err := snapshot.Take(s.ctx, s.tab, snapshot.Options{Glance: true})
	s.must(err)
	if view := glance.Brief(700); !strings.Contains(view, `"Item 1"`) || !strings.Contains(view, "… over ") {
		t.Error(view)
	}
	found, err := snapshot.Find(s.ctx, s.tab, "css=input", 3)
	s.must(err)
	changes := s.click("Save")
	if gone := len(changes.Removed) + changes.MoreRemoved; found.Total != 5000 || len(found.Elements) != 3 || gone != 5000 {
		t.Errorf("%d found, %d listed, %d gone", found.Total, len(found.Elements), gone)
	}
	s.wantHits("save")
}

func TestASnapshotOfHalfAPageSaysSo(t *testing.T) {
	s := visit(t, routes{"/": "", "/half": func(w http.ResponseWriter, r *http.Request) {
		content("text/html", "<p>Start"+strings.Repeat(" ", 2000))(w, r)
		_ = http.NewResponseController(w).Flush()
		never(w, r)
	}})
	s.open("/half")
	testkit.Eventually(t, "the start of the page", func() bool { return s.tree() == "Start" })
	if snapshot := snapshotOf(t, s.tab, ""); !snapshot.Loading {
		t.Error("it passes for the whole page")
	}
}
