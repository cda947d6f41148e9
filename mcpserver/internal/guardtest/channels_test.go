package guardtest

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/research/netguard"
)

// channels are the ways in which a page can contact the URL in u.
var channels = []struct {
	name, script string
	topLevelGET  bool // allowed from a public page, for the sake of sign-in callbacks
	sameSite     bool // behind a proxy, Chrome does not even try it across sites
}{
	// Chrome speculates only in the tab in front, so this comes before the popups.
	{name: "speculation", script: `add("script", {type: "speculationrules", text: JSON.stringify({prefetch: [{urls: [u]}]})})`, sameSite: true},
	{name: "fetch", script: `fetch(u).catch(() => {})`},
	{name: "post", script: `fetch(u, {method: "POST", mode: "no-cors", body: "x"}).catch(() => {})`},
	{name: "no referrer", script: `fetch(u, {mode: "no-cors", referrerPolicy: "no-referrer"}).catch(() => {})`},
	{name: "xhr", script: `const x = new XMLHttpRequest(); x.open("PUT", u); x.send()`},
	{name: "event source", script: `const e = new EventSource(u); e.onerror = () => e.close()`},
	{name: "beacon", script: `navigator.sendBeacon(u, "x")`},
	{name: "image", script: `add("img", {src: u})`},
	{name: "script", script: `add("script", {src: u})`},
	{name: "stylesheet", script: `add("link", {rel: "stylesheet", href: u})`},
	{name: "font", script: `new FontFace("f", "url(" + u + ")").load().catch(() => {})`},
	{name: "media", script: `add("video", {src: u, preload: "auto"})`},
	{name: "object", script: `add("object", {data: u})`},
	{name: "frame", script: `add("iframe", {src: u})`},
	{name: "sandboxed frame", script: `add("iframe", {sandbox: "allow-scripts", srcdoc: "<script>fetch('" + u + "')</script>"})`},
	{name: "form in a frame", script: `add("iframe", {name: "f"}); add("form", {action: u, method: "post", target: "f"}).submit()`},
	{name: "form in a popup", script: `add("form", {action: u, method: "post", target: "_blank"}).submit()`},
	{name: "popup", script: `open(u)`, topLevelGET: true},
	{name: "redirected popup", script: `open("/redirect?" + u)`, topLevelGET: true},
	{name: "redirected fetch", script: `fetch("/redirect?" + u, {mode: "no-cors"}).catch(() => {})`},
	{name: "refreshed frame", script: `add("iframe", {srcdoc: "<meta http-equiv=refresh content='0;url=" + u + "'>"})`},
	{name: "worker", script: `new Worker("/fetch.js?" + u)`},
	{name: "shared worker", script: `new SharedWorker("/fetch.js?" + u)`},
	{name: "service worker", script: `await navigator.serviceWorker.register("/fetch.js?" + u)`},
	{name: "websocket", script: `new WebSocket(u.replace("http", "ws"))`},
	{name: "secure websocket", script: `new WebSocket(u.replace("http", "wss"))`},
	{name: "https", script: `fetch(u.replace("http", "https")).catch(() => {})`},
	{name: "preload", script: `add("link", {rel: "preload", as: "fetch", href: u})`},
	{name: "prefetch", script: `add("link", {rel: "prefetch", href: u})`},
}

const addElement = `const add = (tag, props) => document.body.appendChild(Object.assign(document.createElement(tag), props));`

func site(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/redirect":
		http.Redirect(w, r, r.URL.RawQuery, http.StatusFound)
	case "/fetch.js":
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = fmt.Fprintf(w, `const sent = fetch(%q, {mode: "no-cors"}).catch(() => {}); self.oninstall = e => e.waitUntil(sent)`, r.URL.RawQuery)
	default:
		_, _ = io.WriteString(w, "<!doctype html><body>page")
	}
}

// other is a second server, which counts even connections that say nothing.
type other struct {
	url  string
	hits atomic.Int32
}

func startOther(t *testing.T) *other {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	o := &other{url: "http://" + listener.Addr().String() + "/hit"}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			o.hits.Add(1)
			_ = conn.Close()
		}
	}()
	return o
}

// tryChannels opens page and has it contact a new server through each channel.
// A channel that is not to get through must be seen to have been refused.
func tryChannels(b tab, page string, reaches func(topLevelGET bool) bool) {
	t := b.t
	check(t, b.navigate(page))
	for _, c := range channels {
		if c.sameSite && !strings.Contains(page, "127.0.0.1") {
			continue
		}
		o := startOther(t)
		b.run(fmt.Sprintf("const u = %q; %s %s", o.url, addElement, c.script))
		if reaches(c.topLevelGET) {
			testkit.Eventually(t, c.name+" reaches the server", func() bool { return o.hits.Load() > 0 })
			continue
		}
		testkit.Eventually(t, c.name+" is refused", func() bool {
			_, blocked := errors.AsType[*netguard.Blocked](b.proxy.Failure(o.url, time.Time{}))
			return blocked || o.hits.Load() > 0
		})
		defer func() {
			if o.hits.Load() > 0 {
				t.Errorf("%s reached the server", c.name)
			}
		}()
	}
}

func TestEveryChannel(t *testing.T) {
	t.Parallel()
	local := httptest.NewServer(http.HandlerFunc(site))
	t.Cleanup(local.Close)
	secure := httptest.NewTLSServer(http.HandlerFunc(site))
	t.Cleanup(secure.Close)
	always := func(bool) bool { return true }

	t.Run("gets through with the guard off", func(t *testing.T) {
		t.Parallel()
		tryChannels(unguardedTab(t), local.URL, always)
	})
	t.Run("is open to a local page", func(t *testing.T) {
		t.Parallel()
		tryChannels(guardedTab(t, netguard.Policy{}), local.URL, always)
	})
	t.Run("is closed by an allow list", func(t *testing.T) {
		t.Parallel()
		tryChannels(guardedTab(t, netguard.Policy{AllowDomains: []string{local.URL}}), local.URL, func(bool) bool { return false })
	})
	t.Run("is closed to a public page", func(t *testing.T) {
		t.Parallel()
		b := guardedTab(t, netguard.Policy{InsecureHosts: []string{"site.example"}})
		tryChannels(b, named(secure.URL, "site.example"), func(topLevelGET bool) bool { return topLevelGET })
	})
}

func TestWebRTC(t *testing.T) {
	t.Parallel()
	page := testkit.Serve(t, http.HandlerFunc(site))
	gather := func(b tab, until string) (udp, tcp *other) {
		socket, err := net.ListenPacket("udp", "127.0.0.1:0")
		check(t, err)
		t.Cleanup(func() { _ = socket.Close() })
		udp, tcp = &other{}, startOther(t)
		go func() {
			if _, _, err := socket.ReadFrom(make([]byte, 1500)); err == nil {
				udp.hits.Add(1)
			}
		}()
		check(t, b.navigate(page.URL))
		b.run(fmt.Sprintf(`const pc = window.pc = new RTCPeerConnection({iceServers: [{urls: "stun:%s"},
				{urls: "turn:%s?transport=tcp", username: "u", credential: "p"}]});
			pc.createDataChannel("d"); await pc.setLocalDescription();
			while (!(%s)) await new Promise(next => setTimeout(next, 20))`,
			socket.LocalAddr(), strings.Split(tcp.url, "/")[2], until))
		return udp, tcp
	}

	udp, tcp := gather(unguardedTab(t), "true")
	testkit.Eventually(t, "STUN and TURN get through with the guard off", func() bool { return udp.hits.Load() > 0 && tcp.hits.Load() > 0 })

	udp, tcp = gather(guardedTab(t, netguard.Policy{AllowDomains: []string{page.URL}}), `pc.iceGatheringState === "complete"`)
	if udp.hits.Load()+tcp.hits.Load() > 0 {
		t.Errorf("with the guard on: %d STUN and %d TURN hits", udp.hits.Load(), tcp.hits.Load())
	}
}
