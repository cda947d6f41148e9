package forms_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/workflow"
)

// A shelf is an app that keeps some books, and says nothing that the judge could understand.
type shelf struct {
	mu    sync.Mutex
	books map[string]bool // whether each is lent
	jams  bool            // it answers as ever, and stores nothing
}

func (s *shelf) titles() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.books))
}

// open serves a page in which ROWS stands for row, once for each book.
func (s *shelf) open(t *testing.T, page, row string) *browser.Tab {
	t.Helper()
	s.books = map[string]bool{"Tide tables": false, "Moon phases": false}
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		titles, title := s.titles(), r.FormValue("title")
		s.mu.Lock()
		defer s.mu.Unlock()
		switch {
		case r.URL.Path == "/books" && r.Method == http.MethodGet:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(map[string]any{"title": titles})
			return
		case r.URL.Path == "/":
			var rows strings.Builder
			for _, title := range titles {
				rows.WriteString(strings.NewReplacer("TITLE", title, "LENT", map[bool]string{true: "checked"}[s.books[title]]).Replace(row))
			}
			fmt.Fprint(w, "<!doctype html><h1>Shelf</h1><p>One<p>Two<p>Three<p>Four"+strings.Replace(page, "ROWS", rows.String(), 1))
			return
		case s.jams:
		case r.URL.Path == "/drop":
			delete(s.books, title)
		case title != "":
			s.books[title] = r.URL.Path == "/lend"
		}
		if r.Header.Get("Sec-Fetch-Mode") == "navigate" {
			http.Redirect(w, r, "/", http.StatusSeeOther)
		}
	}))
	return browsertest.Tab(t, server.URL)
}

func clickOn(t *testing.T, tab *browser.Tab, target string) *forms.Submission {
	t.Helper()
	outcome, err := forms.Act(t.Context(), tab, forms.ActOptions{Clicks: true, Care: forms.Care{Confirm: true}}, func(ctx context.Context) error {
		el, err := tab.Resolve(ctx, target)
		if err != nil {
			return err
		}
		return el.Click(ctx, browser.ClickOptions{})
	})
	if err != nil {
		t.Fatal(err)
	}
	return outcome.Submission
}

func submitted(t *testing.T, tab *browser.Tab, fill string) *forms.Submission {
	t.Helper()
	mustFill(t, tab, fill, "", forms.FillOptions{})
	s, err := forms.Submit(t.Context(), tab, forms.SubmitOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const (
	titleForm = `<form><label>Title <input name=title></label><button>Gorde</button></form>`
	sends     = `<script>const send = (to, title) => fetch(to, {method: "POST", body: new URLSearchParams({title})})</script>`
)

// Each of these is accepted when the shelf stores it, and not when it jams.
func TestAWriteIsAcceptedOnlyIfItWasStored(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		page, row string
		write     func(*testing.T, *browser.Tab) *forms.Submission
	}{
		"a link with a forgery token": {
			`<ul>ROWS</ul>`, `<li>TITLE <a href="/drop?title=TITLE&csrf=a1b2" aria-label="Kendu TITLE">Kendu</a>`,
			func(t *testing.T, tab *browser.Tab) *forms.Submission { return clickOn(t, tab, "Kendu Tide tables") },
		},
		"a toolbar's button and a ticked row": {
			sends + `<button onclick="drop()">Kendu</button><table><thead><tr><th>On<th>Title<tbody>ROWS</table><script>
async function drop() {
  const box = document.querySelector(":checked");
  await send("/drop", box.value);
  if ((await (await fetch("/books")).json()).title.includes(box.value)) box.checked = false; else box.closest("tr").remove();
}</script>`, `<tr><td><input type=checkbox aria-label="Pick TITLE" value="TITLE"><td>TITLE`,
			func(t *testing.T, tab *browser.Tab) *forms.Submission {
				clickOn(t, tab, "Pick Tide tables")
				return clickOn(t, tab, "Kendu")
			},
		},
		"a switch whose page is loaded anew": {
			`ROWS`, `<form method=post action=/lend><input type=hidden name=title value="TITLE"><label><input type=checkbox LENT onchange="form.submit()"> Lend TITLE</label></form>`,
			func(t *testing.T, tab *browser.Tab) *forms.Submission { return clickOn(t, tab, "Lend Tide tables") },
		},
		"a checkbox that the browser turns by itself": {
			sends + `<ul>ROWS</ul>`, `<li><label><input type=checkbox LENT onchange="send('/lend', 'TITLE')"> Lend TITLE</label>`,
			func(t *testing.T, tab *browser.Tab) *forms.Submission { return clickOn(t, tab, "Lend Tide tables") },
		},
		"the same checkbox, filled": {
			sends + `<ul>ROWS</ul>`, `<li><label><input type=checkbox LENT onchange="send('/lend', 'TITLE')"> Lend TITLE</label>`,
			func(t *testing.T, tab *browser.Tab) *forms.Submission {
				return mustFill(t, tab, "Lend Tide tables=yes", "", forms.FillOptions{}).Sent
			},
		},
		"data that is fetched anew, past the cache": {
			sends + titleForm + `<script>const load = () => fetch("/books?_=" + Date.now()); load();
onsubmit = (e) => { e.preventDefault(); send("/add", e.target.title.value).then(load) }</script>`, "",
			func(t *testing.T, tab *browser.Tab) *forms.Submission { return submitted(t, tab, "Title=Star charts") },
		},
		"a toast over an empty answer": {
			sends + titleForm + `<p role=status></p><script>fetch("/books");
onsubmit = (e) => { e.preventDefault(); send("/books", e.target.title.value).then(() => document.querySelector("[role=status]").textContent = "Saved") }</script>`, "",
			func(t *testing.T, tab *browser.Tab) *forms.Submission { return submitted(t, tab, "Title=Star charts") },
		},
	} {
		t.Run(name, func(t *testing.T) {
			for jams, want := range map[bool]workflow.Verdict{false: workflow.Accepted, true: workflow.Uncertain} {
				app := &shelf{jams: jams}
				if s := c.write(t, app.open(t, c.page, c.row)); s == nil || s.Verdict != want {
					t.Errorf("the shelf has %q, and the verdict is not %s: %+v", app.titles(), want, s)
				}
			}
		})
	}
}

func TestALinkAfterAMessageIsNoPartOfIt(t *testing.T) {
	t.Parallel()
	tab := new(shelf).open(t, sends+titleForm+`<p role=status></p><script>onsubmit = (e) => { e.preventDefault();
send("/add", e.target.title.value).then(() => document.querySelector("[role=status]").innerHTML = "Book created. <a href=/x>Lend this book</a>") }</script>`, "")
	if s := submitted(t, tab, "Title=Star charts"); s.Effect != workflow.EffectStated || s.Confirmation != "Book created." {
		t.Errorf("got %+v", s)
	}
}

func TestAValueThatWasSavedAlreadyIsNotMissed(t *testing.T) {
	t.Parallel()
	app := new(shelf)
	tab := app.open(t, sends+`<ul>ROWS</ul><form><label>First <input name=first onchange="send('/add', value)"></label><label>Second <input name=title></label><button>Gorde</button></form>
<script>onsubmit = (e) => { e.preventDefault(); send("/add", e.target.title.value) }</script>`, "<li>TITLE")
	report := mustFill(t, tab, "First=Star charts", "", forms.FillOptions{})
	testkit.Eventually(t, "the autosave", func() bool { return len(app.titles()) == 3 })
	if s, err := forms.Autosaved(t.Context(), tab, report, forms.Care{}); err != nil || s == nil || s.Verdict != workflow.Accepted {
		t.Fatalf("the autosave: %+v, %v", s, err)
	}
	if s := submitted(t, tab, "Second=Sea shanties"); s.Verdict != workflow.Accepted || len(app.titles()) != 4 {
		t.Errorf("the shelf has %q: %+v", app.titles(), s)
	}
}

func TestATickedRowThatOnlyAgesProvesNothing(t *testing.T) {
	t.Parallel()
	app := &shelf{jams: true}
	tab := app.open(t, sends+`<button onclick="send('/drop', 'Moon phases').then(() => age.textContent = '6 seconds ago')">Kendu</button>
<table><thead><tr><th>On<th>Age<th>Title<tbody><tr><td><input type=checkbox checked aria-label=Pick><td id=age>5 seconds ago<td>Moon phases</table>`, "")
	if s := clickOn(t, tab, "Kendu"); s == nil || s.Verdict != workflow.Uncertain {
		t.Errorf("the shelf has %q: %+v", app.titles(), s)
	}
}

func TestAMessageThatSlidesInIsHeard(t *testing.T) {
	t.Parallel()
	app := &shelf{jams: true}
	tab := app.open(t, sends+`<form><label>Title <input name=title></label><button>Gorde</button></form><ul></ul><script>
onsubmit = async (e) => {
  e.preventDefault();
  await send("/add", e.target.title.value);
  document.querySelector("ul").innerHTML = "<li>Star charts";
  const note = e.target.appendChild(Object.assign(document.createElement("p"), {textContent: "Apalategia beteta dago."}));
  let frame = 0;
  const slide = setInterval(() => { note.style.marginTop = ++frame + "px"; if (frame === 7) clearInterval(slide) }, 30);
  setTimeout(() => {}, 400);
}</script>`, "")
	if s := submitted(t, tab, "Title=Star charts"); s.Verdict != workflow.Uncertain || s.Confirmation != "Apalategia beteta dago." {
		t.Errorf("the shelf has %q: %+v", app.titles(), s.Judgement)
	}
}

func TestARefusalIsHeardWhereverItIsDrawn(t *testing.T) {
	t.Parallel()
	for name, refusal := range map[string]string{
		"a box that floats":     `<div style="position:fixed;bottom:0">Ez da gorde</div>`,
		"an icon":               `<svg width=9 height=9 aria-label="Not saved"></svg>`,
		"a sign with a title":   `<span class=error title="Ezin izan da gorde">⚠</span>`,
		"an alert out of sight": `<p role=alert style="position:absolute;clip:rect(0,0,0,0)">Could not save</p>`,
		"nothing":               ``,
	} {
		t.Run(name, func(t *testing.T) {
			app := &shelf{jams: refusal != ""}
			tab := app.open(t, "<nav>"+strings.Repeat("<a href=/>Home</a>", 20)+"</nav><main>"+sends+titleForm+`<hr><ul></ul></main><template>`+refusal+`</template><script>
onsubmit = async (e) => {
  e.preventDefault();
  await send("/add", e.target.title.value);
  document.querySelector("ul").innerHTML = "<li>Star charts";
  document.body.append(document.querySelector("template").content);
}</script>`, "")
			if s := submitted(t, tab, "Title=Star charts"); (s.Verdict == workflow.Accepted) != (len(app.titles()) == 3) {
				t.Errorf("the shelf has %q: %+v", app.titles(), s.Judgement)
			}
		})
	}
}

func TestAReloadThatLostNothingStopsNoButton(t *testing.T) {
	t.Parallel()
	app := new(shelf)
	tab := app.open(t, titleForm+`<form method=post action=/drop><input type=hidden name=title value="Tide tables"><button>Kendu</button></form>`, "")
	mustFill(t, tab, "Title=Star charts", "", forms.FillOptions{})
	if _, err := tab.Reload(t.Context()); err != nil {
		t.Fatal(err)
	}
	if s := clickOn(t, tab, "Kendu"); len(app.titles()) != 1 {
		t.Errorf("the shelf has %q: %+v", app.titles(), s)
	}
}
