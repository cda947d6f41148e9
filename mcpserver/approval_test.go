package mcpserver_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

const needsApproval = "NEEDS CONFIRMATION"

// holdPages may send to any address under /to/.
var holdPages = map[string]string{
	"/blank": `<body>Blank<script>
		var add = (tag, props, parent = document.body) => parent.appendChild(Object.assign(document.createElement(tag), props));
		var form = props => { const f = add("form", props); add("input", {name: "q", value: "v"}, f); return f };
		var post = (u, more) => fetch(u, {method: "POST", body: "x", ...more}).catch(() => {})</script>`,
	"/posts": `<p>A page that writes as it loads.</p><script>fetch(location.search.slice(1), {method: "POST", body: "x"})</script>`,
	"/native": `<form method=post action=/to/save enctype=multipart/form-data onsubmit="csrf.value = crypto.randomUUID()"><input type=hidden name=csrf>
		<label>Name <input name=name></label><label>Code word <input name=word type=password></label><button>Save</button></form>`,
	"/scripted": `<form onsubmit="event.preventDefault(); fetch('/to/save', {method: 'POST', body: JSON.stringify({name: who.value})})
		.then(() => out.textContent = 'Saved, thank you', () => out.textContent = 'Error: network failure')">
		<label>Name <input name=who></label><button>Save</button></form><p id=out role=status></p>`,
	"/get":       `<form action=/to/save><label>Name <input name=name></label><button>Save</button></form>`,
	"/scriptget": `<form onsubmit="event.preventDefault(); fetch('/to/save?name=' + who.value).then(() => out.textContent = 'Saved, thank you')"><label>Name <input name=who></label><button>Save</button></form><p id=out role=status></p>`,
	"/button":    `<button onclick="fetch('/to/like', {method: 'POST'}).then(() => this.textContent = 'Liked')">Like</button>`,
}

func holdSite(t *testing.T) *fixtures.Server {
	t.Helper()
	return testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch w.Header().Set("Content-Type", "text/html"); {
		case r.URL.Path == "/worker.js":
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = fmt.Fprintf(w, `const sent = fetch(%q, {method: "POST", body: "x"}).catch(() => {}); self.oninstall = e => e.waitUntil(sent)`, r.URL.RawQuery)
		case r.URL.Path == "/moved":
			http.Redirect(w, r, r.URL.RawQuery, http.StatusTemporaryRedirect)
		case holdPages[r.URL.Path] != "":
			_, _ = io.WriteString(w, "<!doctype html>"+holdPages[r.URL.Path])
		default:
			_, _ = io.WriteString(w, "<h1>Saved, thank you</h1>")
		}
	}))
}

func arrived(server *fixtures.Server) (paths []string) {
	for _, r := range server.Received() {
		if strings.HasPrefix(r.Path, "/to/") {
			paths = append(paths, r.Path)
		}
	}
	return paths
}

func wantArrived(t *testing.T, server *fixtures.Server, n int) {
	t.Helper()
	if got := arrived(server); len(got) != n {
		t.Fatalf("the server received %v, want %d", got, n)
	}
}

func holdIn(home string) func(*mcpserver.Config) {
	return func(c *mcpserver.Config) { c.Home, c.Workflow.RequireConfirmSubmit = home, true }
}

func heldFor(t *testing.T, home, text string) []mcpserver.HeldWrite {
	t.Helper()
	writes, err := mcpserver.HeldWrites(home)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(writes, func(w mcpserver.HeldWrite) bool { return !strings.Contains(w.Text, text) })
}

func approve(t *testing.T, home, text string) {
	t.Helper()
	writes := heldFor(t, home, text)
	if len(writes) != 1 {
		t.Fatalf("%d held writes show %s, want 1", len(writes), text)
	}
	if err := writes[0].Answer(true); err != nil {
		t.Fatal(err)
	}
}

// Each script writes to the address in u. That each one is then held shows that it would have been sent.
var writeChannels = [][2]string{
	{"fetch", `post(u)`},
	{"xhr", `const x = new XMLHttpRequest(); x.open("DELETE", u); x.send("x")`},
	{"own-method", `post(u, {method: "ACCEPTED"})`},
	{"mutation", `post(u, {body: '{"query":"query A {a} mutation B {b}"}'})`},
	{"beacon", `navigator.sendBeacon(u, "x")`},
	{"timer", `setTimeout(() => post(u), 1500)`},
	{"worker", `window.kept = new Worker("/worker.js?" + u)`},
	{"shared-worker", `new SharedWorker("/worker.js?" + u)`},
	{"service-worker", `navigator.serviceWorker.register("/worker.js?" + u)`},
	{"cross-site-frame", `add("iframe", {src: other + "/posts?" + u})`},
	{"sandboxed-frame", `add("iframe", {sandbox: "allow-scripts", src: "/posts?" + u})`},
	{"frame-form", `add("iframe", {name: "f"}); form({action: u, method: "post", target: "f"}).submit()`},
	{"frame-get-form", `add("iframe", {name: "g"}); form({action: u, target: "g"}).submit()`},
	{"popup", `open("/posts?" + u)`},
	{"popup-form", `form({action: u, method: "post", target: "_blank"}).submit()`},
	{"popup-get-form", `form({action: u, target: "_blank"}).submit()`},
	{"named-popup-get-form", `form({action: u, target: "w"}).submit()`},
	{"form", `form({action: u, method: "post"}).submit()`},
	{"get-form", `const f = form({action: u + "#top"}); f.submit()`},
	{"unload-beacon", `addEventListener("pagehide", () => navigator.sendBeacon(u, "x"))`},
	{"unload-keepalive", `addEventListener("pagehide", () => post(u, {keepalive: true}))`},
}

func TestNoWriteLeavesUnapproved(t *testing.T) {
	t.Parallel()
	home, server := t.TempDir(), holdSite(t)
	s := tooltest.New(t, holdIn(home))
	s.Call("navigate", tooltest.Args{"url": server.URL + "/blank"})
	for _, channel := range writeChannels {
		script := fmt.Sprintf(`{const u = "/to/%s", other = %q; %s}`, channel[0], server.CrossSiteURL(), channel[1])
		name, args := "eval", tooltest.Args{"expression": script + "; 0"}
		if strings.Contains(channel[0], "popup") { // it takes a real key to open one
			s.Call("eval", tooltest.Args{"expression": "onkeydown = () => " + script + "; 0", "tab": "t1"})
			name, args = "press", tooltest.Args{"key": "x"}
		}
		args["confirm"], args["tab"] = true, "t1"
		reply := s.Call(name, args)
		if reply.Verdict != "" && reply.Verdict != needsApproval || strings.Contains(reply.Text, "\nACCEPTED") {
			t.Errorf("%s: %s", channel[0], reply.Text)
		}
	}
	await := func(name string) {
		testkit.Eventually(t, name+" is held or sent", func() bool {
			return len(heldFor(t, home, "/to/"+name+"\n")) > 0 || slices.Contains(arrived(server), "/to/"+name)
		})
	}
	// Leaving the page ends its timers, workers and frames, so they must have written by then.
	for _, channel := range writeChannels {
		if !strings.HasPrefix(channel[0], "unload") {
			await(channel[0])
		}
	}
	s.Call("navigate", tooltest.Args{"url": server.URL + "/blank?again", "tab": "t1"})
	if reply := s.Call("read", tooltest.Args{"url": server.URL + "/posts?/to/side-tab", "mode": "browser"}); reply.Verdict != "READ" {
		t.Errorf("a held write spoiled the read: %s", reply.Text)
	}
	s.Want(needsApproval, "run", tooltest.Args{"script": `eval("post('/to/run')", tab="t1")`})
	s.Want(needsApproval, "tool", tooltest.Args{"name": "eval", "args": `{"expression":"fetch('/to/tool', {method: 'PUT', body: 'x'})","tab":"t1"}`})
	for _, name := range []string{"unload-beacon", "unload-keepalive", "side-tab", "run", "tool"} {
		await(name)
	}
	wantArrived(t, server, 0)

	// What only reads is let through.
	s.Call("eval", tooltest.Args{"tab": "t1", "expression": `add("a", {href: "/to/apart?a=1#b", target: "_blank", text: "Apart"}); 0`})
	s.Call("click", tooltest.Args{"tab": "t1", "target": "Apart"})
	s.Call("eval", tooltest.Args{"tab": "t1", "expression": `await post("/to/graphql", {body: '{"query":"query A($a: In = {b: 1}) {a}"}'}); await fetch("/to/get?a=1"); location = "/to/link?a=1"`})
	testkit.Eventually(t, "four reads arrive", func() bool { return len(arrived(server)) == 4 })
}

func TestClosingSendsNothing(t *testing.T) {
	t.Parallel()
	home, server := t.TempDir(), holdSite(t)
	host := tooltest.Host(t, holdIn(home), func(c *mcpserver.Config) { c.ProfileDir = filepath.Join(home, "profile") })
	session := host.NewSession()
	call := func(name, args string) string {
		return session.Call(t.Context(), mcpserver.Request{Tool: name, Args: []byte(args)}).Text
	}
	call("navigate", `{"url":"`+server.URL+`/blank"}`)
	text := call("eval", `{"expression":"onpagehide = () => navigator.sendBeacon('/to/bye'); fetchLater('/to/later', {method: 'POST'}); setInterval(() => post('/to/poll'), 20); post('/to/now')"}`)
	if !strings.Contains(text, needsApproval) {
		t.Fatal(text)
	}
	session.Close()
	if err := host.Close(); err != nil {
		t.Fatal(err)
	}
	wantArrived(t, server, 0)
	if left := heldFor(t, home, ""); len(left) > 0 {
		t.Errorf("a closed session left %v", left)
	}
}

func TestAnApprovalIsForOneWrite(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	s := tooltest.New(t, holdIn(home))
	for _, page := range []string{"/native", "/scripted", "/get", "/scriptget"} {
		server := holdSite(t)
		submit := func(want, name string) {
			t.Helper()
			values := map[string]string{"Name": name}
			if page == "/native" {
				values["Code word"] = "admin"
			}
			reply := s.Want(want, "form_fill", tooltest.Args{"values": values, "submit": true, "confirm": want == needsApproval})
			if string(reply.Verdict) != want {
				t.Fatalf("%s: the verdict is %s", page, reply.Verdict)
			}
		}
		s.Call("navigate", tooltest.Args{"url": server.URL + page})
		submit(needsApproval, "Ada")
		if len(heldFor(t, home, "admin")) > 0 {
			t.Errorf("%s: the password is shown", page)
		}
		approve(t, home, server.URL)
		submit(needsApproval, "Eve")
		submit(needsApproval, "Ada") // the change has voided the approval
		wantArrived(t, server, 0)

		approve(t, home, server.URL+"/to/save\n")
		submit("ACCEPTED", "Ada")
		s.Call("navigate", tooltest.Args{"url": server.URL + page})
		submit(needsApproval, "Ada")
		wantArrived(t, server, 1)
	}
	files, _ := filepath.Glob(filepath.Join(home, "approvals", "*"))
	for _, path := range append(files, filepath.Join(home, "approvals")) {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not owner-only: %v", path, err)
		}
	}
}

func TestAnApprovalStaysInItsSessionAndOrigin(t *testing.T) {
	t.Parallel()
	home, server := t.TempDir(), holdSite(t)
	host := tooltest.Host(t, holdIn(home))
	first, second := host.NewSession(), host.NewSession()
	defer first.Close()
	defer second.Close()
	post := func(s *mcpserver.Session, to string) {
		s.Call(t.Context(), mcpserver.Request{Tool: "navigate", Args: []byte(`{"url":"` + server.URL + `/blank"}`)})
		s.Call(t.Context(), mcpserver.Request{Tool: "eval", Args: []byte(`{"expression":"post('` + to + `', {mode: 'no-cors'})"}`)})
	}
	post(first, "/moved?/to/here")
	approve(t, home, "/to/here")
	post(second, "/moved?/to/here")
	wantArrived(t, server, 0)
	post(first, "/moved?/to/here")
	wantArrived(t, server, 1)

	away := "/moved?" + server.CrossSiteURL() + "/to/away"
	post(first, away)
	approve(t, home, "/to/away")
	post(first, away)
	wantArrived(t, server, 1)
	if len(heldFor(t, home, "POST "+server.CrossSiteURL())) != 1 {
		t.Error("the redirect to another site is not held")
	}
}

func TestAnAttachedChromeCannotBeHeld(t *testing.T) {
	config := mcpserver.Config{CDPURL: "http://127.0.0.1:1"}
	holdIn(t.TempDir())(&config)
	if _, err := mcpserver.New(config); err == nil || !strings.Contains(err.Error(), "--profile-dir") {
		t.Errorf("got %v", err)
	}
}
