package browser_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

func requestTo(t *testing.T, changes *browser.Changes, path string) browser.Request {
	t.Helper()
	i := slices.IndexFunc(changes.Requests, func(r browser.Request) bool { return strings.HasSuffix(r.URL, path) })
	if i < 0 {
		t.Fatalf("no request to %s in %+v", path, changes.Requests)
	}
	return changes.Requests[i]
}

func TestSettleWaitsForWhatTheActionCaused(t *testing.T) {
	s := visit(t, routes{"/": `<p id=out>Idle</p><p id=toast></p><p id=same>Again</p><p id=fade style="opacity:0;transition:opacity .3s .1s">Faded in</p>
		<button onclick="setTimeout(async () => { await fetch('/slow'); setTimeout(() => out.textContent = 'Done', 150) }, 150)">Chain</button>
		<button onclick="toast.textContent = 'Saved'; same.textContent = 'Again'; setTimeout(() => toast.textContent = '', 100)">Toast</button>
		<button onclick="fade.style.opacity = 1">Fade</button><button onclick="setTimeout(() => {}, 9000)">Long</button>
		<button onclick="console.log('x'); console.error('bad %s', 'thing', {a: 1}); setTimeout(() => null.x)">Throw</button><button>Nothing</button>`,
		"/slow": func(http.ResponseWriter, *http.Request) { time.Sleep(200 * time.Millisecond) }})
	chain := s.click("Chain")
	wantLines(t, "added", chain.Added, "Done")
	wantLines(t, "removed", chain.Removed, "Idle")
	toast := s.click("Toast")
	wantLines(t, "transient", toast.Transient, "Saved")
	wantLines(t, "repeated", toast.Repeated, "Again")
	wantLines(t, "added", s.click("Fade").Added, "Faded in")
	if long := s.click("Long"); long.Later == 0 {
		t.Error("the long timer was not reported")
	}
	if errs := s.click("Throw").Errors; len(errs) != 2 || errs[0].Text != "bad thing {a: 1}" || errs[1].Level != "exception" || strings.Contains(errs[1].Text, "readback") {
		t.Errorf("errors: %+v", errs)
	}
	if nothing := s.click("Nothing"); nothing.Mutated || len(nothing.Requests) > 0 || nothing.Later > 0 {
		t.Errorf("got %+v", nothing)
	}
}

func TestSettleIsNotHeldByRoutine(t *testing.T) {
	s := visit(t, routes{"/": `<style>@keyframes spin { to { rotate: 1turn } }</style><p style="animation:spin 1s infinite">o</p><p id=clock></p>
		<button onclick="fetch('/analytics/collect', {method: 'POST'}); navigator.sendBeacon('/hang'); fetch('/stream'); hit('saved')">Save</button>
		<script>
			setInterval(() => fetch('/interval'), 50);
			(function poll() { fetch('/promise').then(() => setTimeout(poll, 60)) })();
			(async () => { for (;;) { await new Promise(r => setTimeout(r, 70)); await fetch('/await?' + Date.now()) } })();
			(function tick() { clock.textContent = Date.now(); requestAnimationFrame(tick) })();
		</script>`, "/analytics/collect": never, "/hang": never,
		"/stream": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintln(w, strings.Repeat(" ", 2000))
			_ = http.NewResponseController(w).Flush()
			never(w, r)
		}})
	changes := s.click("Save")
	if saved := requestTo(t, changes, "/hit/saved"); !saved.Caused || saved.Pending || saved.Status != 200 {
		t.Errorf("got %+v", saved)
	}
	if requestTo(t, changes, "/interval").Caused || !requestTo(t, changes, "/collect").Beacon {
		t.Errorf("got %+v", changes.Requests)
	}
}

func TestSettleIsNotHeldByALongPoll(t *testing.T) {
	news := make(chan struct{}, 1)
	s := visit(t, routes{"/": `<p id=out></p><button onclick="hit('post')">Post</button>
		<script>async function listen() { for (;;) { await (await fetch("/events?" + Math.random())).text(); out.textContent = "News" } }</script>`,
		"/hit/post": func(http.ResponseWriter, *http.Request) { news <- struct{}{}; time.Sleep(200 * time.Millisecond) },
		"/events": func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-news:
			case <-r.Context().Done():
			}
		}})
	s.eval("void listen()")
	wantLines(t, "added", s.click("Post").Added, "News")
}

func TestRequestsKeepPayloadAndBody(t *testing.T) {
	s := visit(t, routes{"/": `<form id=f method=post action=/post enctype=multipart/form-data><input name=who value=Zoë><button>Post</button></form>
		<button onclick="fetch('/api', {method: 'PUT', body: new Blob(['blob body'])}).then(() => location = '/')">Leave</button>`,
		"/api":  func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"ok":false}`) },
		"/post": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/done", http.StatusSeeOther) },
		"/done": `<h1>Thanks</h1>`})
	left := s.click("Leave")
	if api := requestTo(t, left, "/api"); api.Payload != "blob body" || api.Body != `{"ok":false}` || api.Failure != "" || !left.NewDocument {
		t.Errorf("got %+v", api)
	}
	posted := s.click("Post")
	post := requestTo(t, posted, "/post")
	if post.Method != "POST" || !strings.Contains(post.Payload, "Zoë") || post.FinalURL != s.URL+"/done" || len(post.Redirects) != 1 || post.Redirects[0].Status != 303 {
		t.Errorf("got %+v", post)
	}
	wantLines(t, "added", posted.Added, "Thanks")
}

func TestSlowServerIsReportedAndAwaited(t *testing.T) {
	release := make(chan struct{})
	s := visit(t, routes{"/": `<form method=post action=/empty><button>Empty</button></form><form method=post action=/slow><button>Send</button></form>`,
		"/empty": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) },
		"/slow": func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-release:
			case <-r.Context().Done():
			}
			fmt.Fprint(w, "<p>At last")
		}})
	if empty := s.click("Empty"); empty.NewDocument || requestTo(t, empty, "/empty").Status != 204 || empty.Requests[0].Failure != "" {
		t.Errorf("got %+v", empty)
	}
	w, err := s.tab.Watch(s.ctx, browser.WatchOptions{})
	s.must(err)
	defer w.Close()
	s.must(s.find("Send").Click(s.ctx, browser.ClickOptions{}))
	testkit.Eventually(t, "the POST", func() bool { return len(s.Writes()) == 2 })
	changes, err := w.Settle(s.ctx, 300*time.Millisecond)
	s.must(err)
	slow := requestTo(t, changes, "/slow")
	if !changes.Loading || changes.Unsettled == "" || !slow.Pending {
		t.Fatalf("got %+v", changes)
	}
	close(release)
	changes, err = w.Await(s.ctx, slow.ID, ample)
	s.must(err)
	wantLines(t, "added", changes.Added, "At last")
}

func TestDialogsAreAnsweredAtOnce(t *testing.T) {
	s := visit(t, routes{"/": `<button onclick="setTimeout(() => hit(confirm('Sure?')))">Ask</button>
		<button onclick="alert('Hi'); hit(prompt('Name?'))">Prompt</button>`})
	if got := s.click("Ask").Dialogs; len(got) != 1 || got[0] != (browser.Dialog{Type: "confirm", Message: "Sure?"}) {
		t.Errorf("got %+v", got)
	}
	s.tab.AnswerNextDialog(true, "Ada")
	s.click("Prompt")
	s.click("Ask")
	s.wantHits("false", "Ada", "false")
	s.eval("confirm('Unwatched')")
	if got := s.tab.TakeUnseen().Dialogs; len(got) != 1 || got[0].Accepted {
		t.Errorf("got %+v", got)
	}
}

func TestPopupsArriveAsTabs(t *testing.T) {
	s := visit(t, routes{"/": `<a href="CROSS/popup" target=_blank>Link</a><button onclick="window.open('/popup')">Script</button>`,
		"/popup": `<script>alert("early")</script><button onclick="window.close()">Bye</button>`})
	for _, target := range []string{"Link", "Script"} {
		popups := s.click(target).Popups
		if len(popups) != 1 || !strings.HasSuffix(popups[0].URL(), "/popup") {
			t.Fatalf("%s opened %v", target, popups)
		}
		popup := &site{T: t, tab: popups[0], ctx: s.ctx}
		if !popup.click("Bye").Closed || len(s.tab.Browser().Tabs()) != 1 {
			t.Errorf("%s: the popup is not reported closed", target)
		}
	}
}

func TestLongDownloadIsToldWhenItEnds(t *testing.T) {
	finish := make(chan struct{})
	s := visit(t, routes{"/": `<a href=/file>Export</a>`, "/file": func(w http.ResponseWriter, r *http.Request) {
		content("application/zip", strings.Repeat("x", 4096), "Content-Disposition", "attachment; filename=all.zip")(w, r)
		_ = http.NewResponseController(w).Flush()
		select {
		case <-finish:
		case <-r.Context().Done():
		}
	}})
	w, err := s.tab.Watch(s.ctx, browser.WatchOptions{})
	s.must(err)
	s.must(s.find("Export").Click(s.ctx, browser.ClickOptions{}))
	testkit.Eventually(t, "a download in progress", func() bool {
		changes, err := w.Settle(s.ctx, 100*time.Millisecond)
		return err == nil && len(changes.Downloads) == 1 && changes.Downloads[0].Path == "" && changes.Unsettled != ""
	})
	w.Close()
	close(finish)
	testkit.Eventually(t, "word of its end", func() bool {
		ended := s.tab.TakeUnseen().Downloads
		return len(ended) == 1 && ended[0].Size == 4096 && filepath.Base(ended[0].Path) == "all.zip"
	})
}

func TestLogIsBoundedAndKeepsErrors(t *testing.T) {
	s := visit(t, routes{"/": `<button onclick="console.error('early'); for (let i = 0; i < 1000; i++) console.debug(i)">Chat</button>`})
	s.click("Chat")
	if log := s.tab.Log(); len(log.Console) != 500 || log.Dropped != 501 || log.Console[0].Text != "early" || log.Console[499].Text != "999" {
		t.Errorf("%d entries, %d dropped, the first %+v", len(log.Console), log.Dropped, log.Console[0])
	}
}

func TestDownloadsStayInTheirFolder(t *testing.T) {
	s := visit(t, routes{"/": `<a href=/file>Attachment</a> <a href=/file target=_blank>Apart</a>
		<button onclick="Object.assign(document.createElement('a'), {href: window.URL.createObjectURL(new Blob(['a,b'])), download: 'blob.csv'}).click()">Blob</button>`,
		"/file": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", `attachment; filename="../../report.csv"`)
			fmt.Fprint(w, "a,b")
		}})
	var got []browser.Download
	for _, target := range []string{"Attachment", "Apart", "Blob"} {
		got = append(got, s.click(target).Downloads...)
	}
	direct, err := s.tab.Navigate(s.ctx, s.URL+"/file")
	s.must(err)
	paths := map[string]bool{}
	for _, d := range append(got, direct.Downloads...) {
		content, err := os.ReadFile(d.Path)
		if err != nil || string(content) != "a,b" || d.Size != 3 || d.State != "completed" || filepath.Dir(d.Path) != filepath.Dir(got[0].Path) || filepath.Ext(d.Path) != ".csv" {
			t.Errorf("%+v holds %q (%v)", d, content, err)
		}
		paths[d.Path] = true
	}
	if len(paths) != 4 {
		t.Errorf("got %v, want four files", paths)
	}
}

// A page without scripts is not given frames to react in, so none may be mistaken for one.
func TestSettleGivesFramesToEveryKindOfScript(t *testing.T) {
	const (
		later = `requestAnimationFrame(() => requestAnimationFrame(() => document.querySelector('p').textContent = 'Drawn'))`
		page  = `<!doctype html><p>Idle</p><button>Go</button>`
		wire  = `document.querySelector('button').addEventListener('click', () => ` + later + `)`
	)
	t.Parallel()
	pages := map[string]string{
		"/removed":  page + `<script>document.currentScript.remove();` + wire + `</script>`,
		"/replaced": `<body><script>document.body.innerHTML = '<p>Idle</p><button>Go</button>';` + wire + `</script>`,
		"/inline":   `<p>Idle</p><button onclick="` + later + `">Go</button>`,
		"/shadow":   page + `<div><template shadowrootmode=open><script>` + wire + `</script></template></div>`,
		"/eval":     page,
	}
	server := testkit.Serve(t, testkit.Pages(pages))
	s := &site{T: t, Server: server, ctx: t.Context(), tab: browsertest.Tab(t, server.URL+"/eval")}
	for path := range pages {
		_, err := s.tab.Navigate(s.ctx, s.URL+path)
		s.must(err)
		if path == "/eval" {
			s.eval(wire)
		}
		wantLines(t, path, s.click("Go").Added, "Drawn")
	}
}
