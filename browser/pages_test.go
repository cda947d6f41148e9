package browser_test

import (
	"bufio"
	"context"
	"crypto/sha1"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

func content(kind, body string, header ...string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", kind)
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		fmt.Fprint(w, body)
	}
}

func TestOddDocumentsCanBeUsed(t *testing.T) {
	const link = `<a href="/done" target=_top>Go on</a>`
	pages := routes{"/": ``, "/done": `Done`, "/link": link, "/never": never,
		"/sandboxed":     content("text/html", link, "Content-Security-Policy", "sandbox"),
		"/strict":        content("text/html", link, "Content-Security-Policy", "default-src 'none'; require-trusted-types-for 'script'"),
		"/sandbox-frame": `<iframe sandbox=allow-top-navigation src=/link></iframe>`,
		"/frameset":      content("text/html", `<frameset cols="50%,*"><frame src=/link><frame src=/done></frameset>`),
		"/svg":           content("image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg"><a href="/done"><text y="30">Go on</text></a></svg>`),
		"/written":       `<script>onload = () => { document.open(); document.write('` + link + `'); document.close() }</script>`,
		"/stuck-parts":   link + `<img src=/never><iframe src="CROSS/never"></iframe><div style="height:9000px"></div><iframe loading=lazy src=/done></iframe>`,
		"/patched":       link + `<form><input name=attributes><input name=children></form><script>setTimeout = requestAnimationFrame = JSON = Promise = null; Element.prototype.getBoundingClientRect = null</script>`,
		"/guarded":       link + `<script>onbeforeunload = (e) => e.preventDefault()</script>`,
		"/json":          content("application/json", `{"a": "Go on"}`),
		"/xml":           content("text/xml", `<a>Go on</a>`),
	}
	s := visit(t, pages)
	for path := range pages {
		if strings.Contains("/done /link /never", path) {
			continue
		}
		ctx, cancel := context.WithTimeout(s.ctx, ample)
		_, err := s.tab.Navigate(ctx, s.URL+path)
		cancel()
		if err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		if r, err := s.tab.Render(s.ctx); err != nil || !strings.Contains(r.HTML, "Go on") {
			t.Errorf("%s rendered as %+v, %v", path, r, err)
		}
		if path != "/json" && path != "/xml" && s.click("Go on").URL != s.URL+"/done" {
			t.Errorf("%s: the link was not followed", path)
		}
	}
}

func TestWorkersRunAndAreSeen(t *testing.T) {
	s := visit(t, routes{"/": `<p id=out></p><script>
			ready = Promise.all([
				navigator.serviceWorker.register("/service.js").then(() => new Promise(r => navigator.serviceWorker.oncontrollerchange = r)),
				new Promise(r => (worker = new Worker("/worker.js")).onmessage = r)])</script>
		<button onclick="hit('page').then(() => out.textContent = 'Sent')">Page</button><button onclick="worker.postMessage(1)">Worker</button>`,
		"/service.js": content("text/javascript", `onactivate = () => clients.claim(); onfetch = (e) => e.respondWith(fetch(e.request))`),
		"/worker.js":  content("text/javascript", `postMessage(1); onmessage = () => fetch("/hit/worker", {method: "POST"})`),
		"/hit/page":   content("application/json", `{"ok":false}`)})
	s.eval("await ready; 0")
	changes := s.click("Page")
	if got := requestTo(t, changes, "/hit/page"); got.Body != `{"ok":false}` {
		t.Errorf("got %+v", got)
	}
	wantLines(t, "added", changes.Added, "Sent")
	s.click("Worker")
	testkit.Eventually(t, "the worker's request in the log", func() bool {
		return slices.ContainsFunc(s.tab.Log().Requests, func(r browser.Request) bool { return strings.HasSuffix(r.URL, "/hit/worker") })
	})
}

// slowEcho answers each short WebSocket text message with "ok", after a while.
func slowEcho(w http.ResponseWriter, r *http.Request) {
	conn, stream, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer conn.Close()
	accept := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	fmt.Fprintf(conn, "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n", base64.StdEncoding.EncodeToString(accept[:]))
	for skipFrame(stream.Reader) == nil {
		time.Sleep(150 * time.Millisecond)
		fmt.Fprint(conn, "\x81\x02ok")
	}
}

func skipFrame(r *bufio.Reader) error {
	var head [2]byte
	if _, err := io.ReadFull(r, head[:]); err != nil || head[0] != 0x81 {
		return errors.New("closed")
	}
	_, err := r.Discard(4 + int(head[1]&0x7f))
	return err
}

func TestSettleWaitsForAWebSocketAnswer(t *testing.T) {
	s := visit(t, routes{"/socket": slowEcho, "/": `<p id=out></p><button onclick="socket.send('save')">Save</button><script>
		socket = new WebSocket("ws://" + location.host + "/socket"); ready = new Promise(r => socket.onopen = r);
		socket.onmessage = (e) => out.textContent = e.data</script>`})
	s.eval("await ready; 0")
	changes := s.click("Save")
	if m := changes.Messages; len(m) != 2 || !m[0].Sent || m[0].Data != "save" || m[1].Data != "ok" || !strings.HasSuffix(m[0].URL, "/socket") {
		t.Errorf("got %+v", m)
	}
	wantLines(t, "added", changes.Added, "ok")
}

func TestFrameMovesBetweenProcesses(t *testing.T) {
	s := visit(t, routes{"/": `<iframe src=/a></iframe>`,
		"/a": `<form method=post action="CROSS/b"><button>Out</button></form>`,
		"/b": `<a href="#" onclick="location = document.referrer + 'c'">Home</a>`,
		"/c": `<button onclick="frameElement.remove()">Remove</button>`})
	out := s.click("Out")
	wantLines(t, "added", out.Added, "Home")
	if post := requestTo(t, out, "/b"); post.Status != 200 || post.Pending || !strings.Contains(post.Body, "Home") || out.NewDocument {
		t.Errorf("got %+v", post)
	}
	wantLines(t, "added", s.click("Home").Added, "Remove")
	s.click("Remove")
	if frames := s.tab.Frames(); len(frames) != 1 {
		t.Errorf("%d frames are left", len(frames))
	}
}

func TestChromeOwnPromptsDoNotBlock(t *testing.T) {
	s := visit(t, routes{"/": `<select aria-label=Size><option>S<option>L</select><button onclick="print()">Print</button>
		<a href="mailto:a@example.test">Mail</a><button onclick="hit('after')">After</button>
		<button onclick="navigator.geolocation.getCurrentPosition(() => {})">Locate</button>`,
		"/locked": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", `Basic realm="staff"`)
			http.Error(w, "Who are you?", http.StatusUnauthorized)
		}})
	for _, target := range []string{"Size", "Print", "Mail", "Locate"} {
		s.click(target)
		s.click("After")
	}
	s.wantHits("after", "after", "after", "after")
	changes, err := s.tab.Navigate(s.ctx, s.URL+"/locked")
	if err != nil || changes.Navigations[0].Status != 401 {
		t.Errorf("got %+v, %v", changes, err)
	}
}

func TestBackDoesNotRepeatAPost(t *testing.T) {
	s := visit(t, routes{"/": `<form method=post action=/hit/order><button>Order</button></form>`,
		"/hit/order": content("text/html", `<a href=/>Onward</a>`, "Cache-Control", "no-store")})
	s.click("Order")
	s.click("Onward")
	_, err := s.tab.Back(s.ctx)
	_ = wantError[*browser.NavigationError](t, err)
	_, _ = s.tab.Reload(s.ctx) // whatever it shows
	s.wantHits("order")
}

// A frame keeps its window when its first, empty document gives way to one of the same origin.
func TestLaterDocumentsShowNoTraceOfOurScripts(t *testing.T) {
	s := visit(t, routes{"/": `First`, "/inner": `<button onclick="hit('inner')">Inner</button>`,
		"/framed": `<iframe></iframe><iframe sandbox srcdoc="Sandboxed"></iframe><iframe src=/inner hidden></iframe>
			<script>frames[0].document.title = "touched"; frames[2].name; frames[0].location = "/inner"; frames[1].length</script>`})
	for range 2 {
		_, err := s.tab.Navigate(s.ctx, s.URL+"/framed")
		s.must(err)
		s.click("Inner")
	}
	s.wantHits("inner", "inner")
	if log := s.tab.Log().Console; len(log) > 0 {
		t.Errorf("the console has %+v", log)
	}
	if got := s.eval(`typeof refOf + typeof frames[0].refOf`); got != `"undefinedundefined"` {
		t.Errorf("the page sees %s", got)
	}
}
