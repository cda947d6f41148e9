package browser_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/browser/page"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestNavigate(t *testing.T) {
	s := visit(t, routes{"/": `<title>Home</title>`, "/open": never,
		"/bounce":  `<script>fetch("/open"); setTimeout(() => location.replace("CROSS/"), 50)</script>`,
		"/missing": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotFound) },
		"/drop":    func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }})
	if _, err := s.tab.Back(s.ctx); !errors.Is(err, browser.ErrNoHistory) {
		t.Errorf("back from the first page: %v", err)
	}
	bounced, err := s.tab.Navigate(s.ctx, s.URL+"/bounce")
	s.must(err)
	if bounced.URL != s.CrossSiteURL()+"/" || bounced.Title != "Home" || requestTo(t, bounced, "/open").Pending {
		t.Errorf("got %+v", bounced)
	}
	missing, err := s.tab.Navigate(s.ctx, s.URL+"/missing")
	if err != nil || missing.Navigations[0].Status != 404 {
		t.Errorf("got %+v, %v", missing, err)
	}
	if back, err := s.tab.Back(s.ctx); err != nil || back.Title != "Home" {
		t.Errorf("got %+v, %v", back, err)
	}
	_, err = s.tab.Navigate(s.ctx, s.URL+"/drop")
	if got := wantError[*browser.NavigationError](t, err); got.Reason != "net::ERR_EMPTY_RESPONSE" {
		t.Errorf("got %v", got)
	}
	_, err = s.tab.Render(s.ctx)
	_ = wantError[*browser.NavigationError](t, err)
}

func TestCancelledNavigationLeavesThePageUsable(t *testing.T) {
	asked, cancel := context.WithCancel(t.Context())
	s := visit(t, routes{"/": `<button onclick="hit('still')">Still here</button>`,
		"/never": func(w http.ResponseWriter, r *http.Request) { cancel(); never(w, r) }})
	if _, err := s.tab.Navigate(asked, s.URL+"/never"); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	s.click("Still here")
	s.wantHits("still")
}

func TestNavigateIsNotOvertakenByThePage(t *testing.T) {
	asked := make(chan struct{})
	var attempts atomic.Int32
	s := visit(t, routes{"/": `<button onclick="fetch('/gate').then(() => location = '/elsewhere')">Leave</button>`, "/elsewhere": `<title>Elsewhere</title>`,
		"/gate": func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-asked:
			case <-r.Context().Done():
			}
		},
		"/wanted": func(w http.ResponseWriter, r *http.Request) {
			if attempts.Add(1) == 1 {
				close(asked)
				// On a machine so slow that the click's gesture has expired, Chrome lets our navigation stand.
				select {
				case <-r.Context().Done():
				case <-time.After(10 * time.Second):
				}
			}
			fmt.Fprint(w, `<!doctype html><title>Wanted</title>`)
		}})
	s.must(s.find("Leave").Click(s.ctx, browser.ClickOptions{}))
	if got, err := s.tab.Navigate(s.ctx, s.URL+"/wanted"); err != nil || got.Title != "Wanted" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestReloadDoesNotRepeatAPost(t *testing.T) {
	s := visit(t, routes{"/": `<form method=post action=/hit/order><button>Order</button></form>`, "/hit/order": `Thanks`})
	s.click("Order")
	_, err := s.tab.Reload(s.ctx)
	s.must(err)
	s.wantHits("order")
}

func TestRenderFlattensAndMarks(t *testing.T) {
	s := visit(t, routes{"/": `<input aria-label=Note>`, "/frame": `<p>in the frame`,
		"/page": `<style>.a { display: none } .b { position: absolute; left: -9999px } .c { color: #fff } .d { font-size: 0 }</style>
			<p class=a>one</p><p class=b>two</p><p class=c>three</p><p class=d>four</p><p data-readback-hidden>plain &lt;b></p>
			<div id=host><i>slotted</i></div><iframe src="CROSS/frame"></iframe>
			<script>host.attachShadow({mode: "closed"}).innerHTML = "<b>shadow <slot></slot></b>"; open("/")</script>`})
	r, err := s.tab.Browser().RenderUntil(s.ctx, s.URL+"/page", 0, nil)
	s.must(err)
	for _, want := range []string{
		"data-readback-hidden>one", "data-readback-hidden>two", "data-readback-hidden>three", "data-readback-hidden>four",
		"<p>plain &#60;b&#62;</p>", "<b>shadow <span><i>slotted</i></span></b>", "<div><p>in the frame</p></div>",
	} {
		if !strings.Contains(r.HTML, want) {
			t.Errorf("no %s in %s", want, r.HTML)
		}
	}
	if tabs := s.tab.Browser().Tabs(); r.Status != 200 || len(tabs) != 1 || s.tab.URL() != s.URL+"/" {
		t.Errorf("status %d, tabs %v", r.Status, tabs)
	}
	s.must(s.tab.Keyboard().Replace(s.ctx, s.find("Note"), "my own words"))
	s.eval("1")
	r, err = s.tab.Render(s.ctx)
	s.must(err)
	if !r.Evaluated || fmt.Sprint(r.Typed) != "[my own words]" || strings.Contains(r.HTML, "my own words") {
		t.Errorf("got %+v", r)
	}
}

func TestRenderUntilWaitsForLateContent(t *testing.T) {
	s := visit(t, routes{"/": ``, "/late": `<p id=p>Loading</p><script>setTimeout(() => p.textContent = "Arrived", 900)</script>`})
	has := func(text string) func(*browser.Rendering) bool {
		return func(r *browser.Rendering) bool { return strings.Contains(r.HTML, text) }
	}
	if r, err := s.tab.Browser().RenderUntil(s.ctx, s.URL+"/late", ample, has("Arrived")); err != nil || !has("Arrived")(r) || r.Unsettled {
		t.Errorf("got %+v, %v", r, err)
	}
	if r, err := s.tab.Browser().RenderUntil(s.ctx, s.URL, 1, has("Arrived")); err != nil || !r.Unsettled {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestEval(t *testing.T) {
	s := visit(t, routes{"/": `<p>Hi</p><script>own = 7</script>`})
	for expression, want := range map[string]string{
		"own": "7", "undefined": "", "null": "null", "NaN": `"NaN"`, "await Promise.resolve('a')": `"a"`, "Promise.resolve([1])": "[1]",
		"() => own + 1": "8", "let x = 1; x + 1": "2", "document.querySelectorAll('p')": `["<p>Hi</p>"]`, "new Map([['k', 1n]])": `{"k":"1"}`,
		"const o = {}, s = [1]; o.a = s; o.b = s; o.o = o; o": `{"a":[1],"b":[1],"o":"[circular]"}`,
	} {
		if got := s.eval(expression); got != want {
			t.Errorf("%s = %s, want %s", expression, got, want)
		}
	}
	_, err := s.tab.Eval(s.ctx, "missing()")
	if got := wantError[*browser.ScriptError](t, err); !strings.Contains(got.Message, "missing is not defined") {
		t.Errorf("got %v", got)
	}
}

func TestOwnScriptOnOwnRodPage(t *testing.T) {
	t.Parallel()
	server := testkit.Serve(t, testkit.Pages(map[string]string{
		"/":      `<div id=host></div><iframe src=/frame></iframe><script>host.attachShadow({mode: "closed"}).innerHTML = "<input aria-label=Deep>"; JSON.parse = null</script>`,
		"/frame": `<button>Framed</button>`,
	}))
	theirs, err := browsertest.Rod(t).Page(proto.TargetCreateTarget{URL: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	defer theirs.Close()
	s := &site{T: t, ctx: t.Context()}
	s.must(theirs.WaitLoad())
	s.tab, err = browser.FromPage(s.ctx, theirs)
	s.must(err)
	// The modules import from each other, and each has a private function of the same name.
	script := page.NewScript("test", fstest.MapFS{
		"a.js": {Data: []byte(`import { both } from "./b.js";
function own(el) { return el.localName }
export const nothing = "";
export async function tags(el, more) { return both(own(el), more.list[0]) }`)},
		"b.js": {Data: []byte(`import { nothing } from "./a.js";
function own(el) { return el.value }
export const both = (text, el) => text + nothing + own(el);`)},
	})
	deep := s.find("Deep")
	s.must(s.tab.Keyboard().Replace(s.ctx, deep, "!"))
	s.find("Framed")
	var got string
	s.must(deep.Call(s.ctx, script.OnElement("tags", map[string]any{"list": []*browser.Element{deep}}), &got))
	if got != "input!" {
		t.Errorf("got %q", got)
	}
	s.must(s.tab.Close(s.ctx))
	if _, err := theirs.Eval("() => 1"); err != nil {
		t.Errorf("the caller's page is no longer usable: %v", err)
	}
}
