package browser_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

func after(d time.Duration, body string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(d)
		fmt.Fprint(w, body)
	}
}

func (s *site) open(path string) *browser.Changes {
	s.Helper()
	changes, err := s.tab.Navigate(s.ctx, s.URL+path)
	s.must(err)
	return changes
}

func TestLiveConnectionsDoNotHoldALoad(t *testing.T) {
	scripts := map[string]string{
		"/shared":  `new SharedWorker("/worker.js")`,
		"/named":   `fetch("/socket.io/?transport=polling")`,
		"/unnamed": `fetch("/next")`,
		"/posted":  `fetch("/next", {method: "POST"})`,
		"/renewed": `(async () => { for (let n = 0; ; n++) await (await fetch("/since?n=" + n)).text() })()`,
		"/events":  `new EventSource("/next")`,
		"/ticker":  `fetch("/lines").then(r => r.text())`,
	}
	pages := routes{"/": "", "/socket.io/": never, "/next": never, "/worker.js": content("text/javascript", "onconnect = () => {}"),
		"/since": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("n") != "0" {
				never(w, r)
			}
		},
		"/lines": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/x-ndjson")
			for ; r.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
				fmt.Fprintln(w, "{}")
				_ = http.NewResponseController(w).Flush()
			}
		}}
	for path, script := range scripts {
		pages[path] = "<h1>Chat</h1><script>" + script + "</script>"
	}
	s := visit(t, pages)
	for path := range scripts {
		if busy := s.open(path).Unsettled; strings.Contains(busy, "request") {
			t.Errorf("%s: %s", path, busy)
		}
	}
}

func TestAPageThatWaitsForItsContentIsWaitedFor(t *testing.T) {
	s := visit(t, routes{"/": "", "/data": after(1300*time.Millisecond, "Nine orders"),
		"/list": `<h1>Orders</h1><p id=out>Wird geladen…</p><script>fetch("/data").then(r => r.text()).then(t => out.textContent = t)</script>`})
	for visit := range 2 {
		busy := s.open("/list").Unsettled
		if shown, err := s.tab.Shows(s.ctx, "Nine orders"); err != nil || !shown && busy == "" {
			t.Errorf("visit %d settled before the content came (%v)", visit, err)
		}
	}
}

func TestDefaultPatienceLastsWhileSomethingIsUnderWay(t *testing.T) {
	const show = `document.body.append(Object.assign(document.createElement("button"), {textContent: "Late"}))`
	s := visit(t, routes{"/": `<p id=left>3</p>`, "/slow": after(time.Second, "")})
	for name, script := range map[string]string{
		"timer":     `setTimeout(() => ` + show + `, 1200)`,
		"request":   `fetch("/slow").then(() => ` + show + `)`,
		"countdown": `const id = setInterval(() => { if (--left.textContent < 1) { clearInterval(id); ` + show + ` } }, 600)`,
	} {
		s.open("/")
		s.eval(script + "; 0")
		if _, err := s.tab.Resolve(t.Context(), "Late"); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// Five seconds would hold about 50 attempts.
func TestAQuietPageIsGivenUpOnSoon(t *testing.T) {
	s := visit(t, routes{"/": `<button>Save</button><div style="position:fixed;inset:0">Veil</div>
		<script>setInterval(() => {}, 300); fetch("/poll")</script>`, "/poll": never})
	ctx, attempts := t.Context(), 0
	err := browser.Persist(ctx, s.tab, func() error { attempts++; return &browser.NotFoundError{} })
	if _ = wantError[*browser.NotFoundError](t, err); attempts > 20 {
		t.Errorf("%d attempts", attempts)
	}
	if covered := wantError[*browser.NotActionableError](t, s.find("Save").Within(0).Click(ctx, browser.ClickOptions{})); covered.Reason != "covered" {
		t.Error(covered)
	}
}

func TestTextThatChangesByItselfIsNotTheActions(t *testing.T) {
	s := visit(t, routes{"/": `<p>Time: <span id=clock>0</span></p><div id=slides><p>New spring range</p><p hidden>Free delivery</p></div>
		<ul id=feed></ul><p id=out>Idle</p><p id=looped></p>
		<button onclick="fetch('/slow').then(() => { out.textContent = 'Saved'; state = 'Queued'; stall() })
			.then(() => new Promise(done => setTimeout(done, 400)))">Save</button>
		<script>
			let ticks = 0, state = "Ready";
			function stall() { for (const end = Date.now() + 300; Date.now() < end;); }
			setInterval(() => { clock.textContent = ++ticks; feed.append(Object.assign(document.createElement("li"), {textContent: "Story " + ticks})) }, 100);
			setInterval(() => { for (const slide of slides.children) slide.hidden = !slide.hidden }, 300);
			setInterval(() => looped.textContent = state, 50);
		</script>`, "/slow": after(300*time.Millisecond, "")})
	start := s.eval("ticks")
	testkit.Eventually(t, "a few ticks", func() bool { return s.eval("ticks > "+start+" + 6") == "true" })
	changes := s.click("Save")
	wantLines(t, "added", changes.Added, "Saved", "Queued")
	wantLines(t, "removed", changes.Removed, "Idle", "Ready")
	wantLines(t, "transient", changes.Transient)
	if !slices.ContainsFunc(changes.Routine, func(line string) bool { return strings.HasPrefix(line, "Time") }) {
		t.Errorf("routine: %q", changes.Routine)
	}
	waited := s.do(func() error { time.Sleep(300 * time.Millisecond); return nil })
	if len(waited.Routine) > 0 {
		t.Errorf("a watch without input left out %q", waited.Routine)
	}
}

func TestActionsAtASteadyPaceAreNoRoutine(t *testing.T) {
	s := visit(t, routes{"/": `<p id=count>0</p><button onclick="hit('add').then(() => count.textContent++)">Add</button>`})
	for n := range 8 {
		wantLines(t, "added", s.click("Add").Added, fmt.Sprint(n+1))
	}
}

func TestStepsOfAPromiseLibraryAreNoPoll(t *testing.T) {
	s := visit(t, routes{"/": `<button onclick="steps(6, () => hit('saved'))">Save</button>
		<script>function steps(n, last) { n ? setTimeout(() => steps(n - 1, last)) : last() } steps(6, () => {})</script>`})
	if saved := requestTo(t, s.click("Save"), "/hit/saved"); !saved.Caused || saved.Pending {
		t.Errorf("got %+v", saved)
	}
}

func TestARenderingWaitsForLateContentOfAFinishedLookingPage(t *testing.T) {
	s := visit(t, routes{"/": "", "/data": after(1500*time.Millisecond, "Nine orders"),
		"/list": `<h1>Orders</h1><p id=out></p><script>fetch("/data").then(r => r.text()).then(t => out.textContent = t)</script>`})
	rendering, err := s.tab.Browser().RenderUntil(s.ctx, s.URL+"/list", 0, nil)
	s.must(err)
	if !strings.Contains(rendering.HTML, "Nine orders") && !rendering.Unsettled {
		t.Errorf("it passes for whole: %s", rendering.HTML)
	}
}

func TestAPageThatLooksUnfinishedIsGivenItsTimers(t *testing.T) {
	links := strings.Repeat(`<a href="/">Guide</a> `, 30)
	const late = `<script>setTimeout(() => document.title = "Late", 450)</script>`
	s := visit(t, routes{"/": "", "/small": "<h1>Orders</h1>" + late, "/waiting": links + "<main><p>Wird geladen…</main>" + late})
	for _, path := range []string{"/small", "/waiting"} {
		if title := s.open(path).Title; title != "Late" {
			t.Errorf("%s settled as %q", path, title)
		}
	}
}

func TestNavigateWaitsForAnEmptyShellToBeFilled(t *testing.T) {
	// The timer stands for a socket or a worker: it is too long to be waited for by itself.
	s := visit(t, routes{"/": `<p>Start`,
		"/app": `<main>Loading…</main><script src="data:text/javascript,setTimeout(() => document.querySelector('main').textContent = 'Ready', 600)"></script>`})
	s.open("/app")
	if got := s.eval("document.querySelector('main').textContent"); !strings.Contains(got, "Ready") {
		t.Errorf("the page says %s", got)
	}
}
