package acting_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// site opens the page at "/". A route is a page, or a handler; /status/N answers with that status.
func site(t *testing.T, routes map[string]any, changes ...func(*mcpserver.Config)) (*tooltest.Session, *fixtures.Server) {
	t.Helper()
	t.Parallel()
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var status int
		switch route := routes[r.URL.Path].(type) {
		case string:
			testkit.Pages(map[string]string{r.URL.Path: route}).ServeHTTP(w, r)
		case func(http.ResponseWriter, *http.Request):
			route(w, r)
		default:
			if _, err := fmt.Sscanf(r.URL.Path, "/status/%d", &status); err != nil {
				status = http.StatusNotFound
			}
			w.WriteHeader(status)
		}
	}))
	s := tooltest.New(t, changes...)
	s.Call("navigate", args{"url": server.URL})
	return s, server
}

func wantOutcome(t *testing.T, reply mcpserver.Reply, verdict, outcome string) {
	t.Helper()
	if string(reply.Verdict) != verdict || string(reply.Outcome) != outcome {
		t.Errorf("want %q and the outcome %s, got %q and %s:\n%s", verdict, outcome, reply.Verdict, reply.Outcome, reply.Text)
	}
}

func TestEveryActionThatWritesGetsAVerdict(t *testing.T) {
	s, server := site(t, map[string]any{"/": `<script>const send = (status, method = "POST") => fetch("/status/" + status, {method})</script>
<button onclick="send(409)">Deploy</button><button onclick="send(200)">Rebuild</button><button onclick="fetch('/collect', {method: 'POST'})">Help</button>
<button onclick="fetch('/prefs', {method: 'PUT', body: JSON.stringify({sidebar: {width: 9}})})">Narrow</button>
<ul><li>Tides <button onclick="send(200).then(() => this.textContent = 'Unstar')">Star</button>
<li>Moons <button onclick="dialog.showModal()">Drop</button><li id=card draggable=true>Card</ul>
<dialog id=dialog><button onclick="dialog.close(); send(200).then(() => document.querySelectorAll('li')[1].remove())">Go on</button></dialog>
<p ondragover="event.preventDefault()" ondrop="send(500)">Done</p><label><input type=checkbox onchange="send(204, 'PUT')"> Alerts</label>
<script>onkeydown = (e) => e.key === "F2" && send(403)</script>`})
	for _, c := range []struct {
		tool             string
		args             args
		verdict, outcome string
	}{
		{"click", args{"target": "Deploy"}, "NOT ACCEPTED", "no"},
		{"click", args{"target": "Rebuild"}, "UNCERTAIN", "uncertain"},
		{"click", args{"target": "Help"}, "", "ok"},
		{"click", args{"target": "Narrow"}, "", "ok"},
		{"click", args{"target": "Star"}, "ACCEPTED", "ok"},
		{"click", args{"target": "Drop"}, "", "ok"},
		{"click", args{"target": "Go on"}, "ACCEPTED", "ok"},
		{"click", args{"target": "Alerts"}, "ACCEPTED", "ok"},
		{"drag", args{"from": "css=#card", "to": "css=p"}, "FAILED", "no"},
		{"press", args{"key": "F2"}, "NOT ACCEPTED", "no"},
		{"eval", args{"expression": `await send(503), 1`}, "FAILED", "no"},
	} {
		wantOutcome(t, s.Call(c.tool, c.args), c.verdict, c.outcome)
	}
	server.Close()
	reply := s.Want("refused", "click", args{"target": "Deploy"})
	wantOutcome(t, reply, "FAILED", "no")
}

// notebook stores a note in silence, and serves it to the session that wrote it.
func notebook() map[string]any {
	var mu sync.Mutex
	stored := "Old note"
	return map[string]any{
		"/": func(w http.ResponseWriter, _ *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "sid", Value: "s1", HttpOnly: true})
			w.Header().Set("Content-Security-Policy", "default-src 'self' 'unsafe-inline'")
			_, _ = io.WriteString(w, `<!doctype html><form><label>Note <input name=note></label><button>Keep</button></form><script>
const headers = {Authorization: "Bearer b1"};
fetch("/api/note", {headers}).then((r) => r.json()).then((got) => document.forms[0].note.value = got.note);
onsubmit = (e) => { e.preventDefault(); fetch("/api/note", {method: "PUT", headers, body: new URLSearchParams(new FormData(e.target))}) }</script>`)
		},
		"/api/note": func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			if _, err := r.Cookie("sid"); err != nil || r.Header.Get("Authorization") != "Bearer b1" {
				w.WriteHeader(http.StatusUnauthorized)
			} else if r.Method == http.MethodGet {
				w.Header().Set("Content-Type", "application/json")
				_ = json.NewEncoder(w).Encode(map[string]string{"note": stored})
			} else if note := r.FormValue("note"); note != "forgotten" {
				stored = note
			}
		},
	}
}

func TestReadingBack(t *testing.T) {
	s, server := site(t, notebook())
	s.Want("effect: read back", "form_fill", args{"values": args{"Note": "High water"}, "submit": true})
	before := len(server.Received())
	reply := s.Want(`"Note" came back as "High water"`, "form_fill", args{"values": args{"Note": "forgotten"}, "submit": true})
	wantOutcome(t, reply, "UNCERTAIN", "uncertain")
	if made := len(server.Received()) - before; made > 1+3 {
		t.Errorf("one verdict took %d requests", made)
	}
	wantWrites(t, server, 2)
}

func TestReadingBackCanBeSwitchedOff(t *testing.T) {
	s, server := site(t, notebook(), func(c *mcpserver.Config) { c.Workflow.NoReadBack = true })
	before := len(server.Received())
	s.Want("UNCERTAIN", "form_fill", args{"values": args{"Note": "High water"}, "submit": true})
	for _, r := range server.Received()[before:] {
		if r.Method == http.MethodGet && r.Path != "/favicon.ico" {
			t.Errorf("the server received %v", r)
		}
	}
	s.Want("FILLED", "form_fill", args{"values": args{"Note": "Low water"}})
	reply := s.Want("effect: expected", "form_submit", args{"expect": []string{"after reload: value: Note = Low water"}})
	if wantOutcome(t, reply, "EXPECTED", "ok"); strings.Contains(reply.Text, "proves nothing") {
		t.Errorf("the best proof is dismissed:\n%s", reply.Text)
	}
}

func TestALateFailureHeadsTheNextReply(t *testing.T) {
	due := make(chan struct{})
	s, _ := site(t, map[string]any{
		"/":     `<label>Title <input></label><script>fetch("/wait").then(() => fetch("/status/400", {method: "POST", body: document.querySelector("input").value}))</script>`,
		"/wait": func(http.ResponseWriter, *http.Request) { <-due },
	})
	s.Want("FILLED", "type", args{"target": "Title", "text": "Tides"})
	close(due)
	var reply mcpserver.Reply
	testkit.Eventually(t, "the autosave's verdict", func() bool { reply = s.Call("snapshot", nil); return reply.Verdict != "" })
	if !strings.HasPrefix(reply.Text, "NOT ACCEPTED: an earlier write") {
		t.Errorf("got\n%s", reply.Text)
	}
	wantOutcome(t, s.Call("snapshot", nil), "", "ok")
}

func TestAReloadBetweenFillAndSubmit(t *testing.T) {
	s, server := site(t, map[string]any{"/": `<form method=post><label>Name <input name=name value=Grace></label><button>Save</button></form>`})
	s.Want("FILLED", "form_fill", args{"values": args{"Name": "Ada"}})
	s.Call("eval", args{"expression": "location.reload()"})
	s.Want("NOT SUBMITTED", "form_submit", nil)
	s.Want("NOT SUBMITTED", "click", args{"target": "Save"})
	wantWrites(t, server, 0)
	s.Call("form_fill", args{"values": args{"Name": "Ada"}, "submit": true})
	wantWrites(t, server, 1)
}

func TestASubmitThatIsCancelledIsNotRepeated(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s, server := site(t, map[string]any{"/": fetchForm("Save"), "/save": func(http.ResponseWriter, *http.Request) { cancel() }})
	s.Want("FILLED", "form_fill", note)
	s.Raw().Call(ctx, mcpserver.Request{Tool: "form_submit", Args: json.RawMessage(`{}`)})
	s.Want("DUPLICATE", "form_submit", nil)
	wantWrites(t, server, 1)
}

func TestALostFileIsNamed(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "cv.txt")
	if err := os.WriteFile(file, []byte("Ada"), 0o600); err != nil {
		t.Fatal(err)
	}
	s, _ := site(t, map[string]any{
		"/": `<form method=post action=/done><label>Name <input name=name></label><button>Apply</button>
<label>CV <input type=file onchange="const body = new FormData(); body.append('f', files[0]); fetch('/status/500', {method: 'POST', body})"></label></form>`,
		"/done": "<h1>Application received</h1>",
	}, func(c *mcpserver.Config) { c.UploadDirs = []string{folder} })
	if reply := s.Want(`"CV"`, "form_fill", args{"values": args{"Name": "Ada", "CV": file}, "submit": true}); reply.Outcome == "ok" {
		t.Errorf("got\n%s", reply.Text)
	}
}

func TestChecksThatProveNothing(t *testing.T) {
	broken := make(chan struct{})
	s, _ := site(t, map[string]any{
		"/": func(w http.ResponseWriter, _ *http.Request) {
			select {
			case <-broken:
				http.Error(w, "Busy", http.StatusInternalServerError)
			default:
				_, _ = io.WriteString(w, `<!doctype html><p>Invoice 7 <button onclick="fetch('/status/500', {method: 'POST'})">Void</button></p><button>Help</button>`)
			}
		},
		"/other": "<p>Nothing here</p>",
	})
	wantOutcome(t, s.Call("click", args{"target": "Help", "expect": []string{"Invoice 7"}}), "UNCERTAIN", "uncertain")
	s.Call("task", args{"goal": "Void it", "checks": []string{"after reload: no text: Invoice 7"}})
	s.Call("navigate", args{"url": "/other"})
	wantOutcome(t, s.Call("task", args{"action": "finish"}), "UNCERTAIN", "uncertain")
	s.Call("navigate", args{"url": "/"})
	s.Want("FAILED", "click", args{"target": "Void"})
	close(broken)
	wantOutcome(t, s.Call("task", args{"action": "finish"}), "NOT VERIFIED", "no")
}

func TestOnlyAnAcceptedSubmitIsASuccess(t *testing.T) {
	s, _ := site(t, map[string]any{
		"/":    `<form method=post action=/two><label>Name <input name=name></label><button>Next</button></form>`,
		"/two": `<form method=post action=/wall><label>City <input name=city></label><button>Finish</button></form>`,
		"/wall": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Cf-Mitigated", "challenge")
			_, _ = io.WriteString(w, "<!doctype html><title>Just a moment...</title><h1>Verify you are human</h1>")
		},
	})
	wantOutcome(t, s.Call("form_fill", args{"values": args{"Name": "Ada"}, "submit": true}), "NEXT STEP", "no")
	if reply := s.Call("form_fill", args{"values": args{"City": "Kyoto"}, "submit": true}); reply.Outcome == "ok" {
		t.Errorf("got\n%s", reply.Text)
	}
	wantOutcome(t, s.Call("navigate", args{"url": "/wall"}), "CHALLENGE", "no")
}

func TestADownloadThatIsASignInPage(t *testing.T) {
	s, _ := site(t, map[string]any{
		"/":        `<a href="/invoice" download="invoice.pdf">Invoice</a>`,
		"/invoice": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/login", http.StatusFound) },
		"/login":   "<h1>Sign in</h1>",
	})
	wantOutcome(t, s.Want("a web page", "click", args{"target": "Invoice"}), "FAILED", "no")
}

func TestTheButtonThatSubmits(t *testing.T) {
	const field = `<label>Title <input name=title></label>`
	button := func(name string) string { return `<button name=by value="` + name + `">` + name + `</button>` }
	s, server := site(t, map[string]any{
		"/":       "<p>Home</p>",
		"/draft":  `<form method=post>` + field + button("Save draft") + `</form>`,
		"/more":   `<form method=post>` + field + button("Save and add another") + button("Save") + button("Cancel") + `</form>`,
		"/row":    `<form method=post><label>Find <input name=q></label>` + button("Search") + `<table><tr><td>` + field + `<td>` + button("Rename") + `<tr><td>Moons</table>` + button("Apply") + `</form>`,
		"/dialog": `<dialog open><form method=post>` + field + button("Review") + button("Save") + `</form></dialog>`,
		"/either": `<form method=post>` + field + button("Approve") + button("Reject") + `</form>`,
	})
	fill := func(path, button string) args {
		return args{"url": path, "values": args{"Title": "Tides"}, "submit": true, "button": button}
	}
	s.Want(`AMBIGUOUS: the form could be sent by "Approve", "Reject"`, "form_fill", fill("/either", ""))
	wantWrites(t, server, 0)
	for i, c := range [][3]string{{"/draft", "", "Save draft"}, {"/more", "", "Save"}, {"/row", "", "Rename"}, {"/dialog", "", "Save"}, {"/either", "Reject", "Reject"}} {
		s.Want(`Pressed "`+c[2]+`"`, "form_fill", fill(c[0], c[1]))
		if got := server.Writes()[i].Form.Get("by"); got != c[2] {
			t.Errorf("%s: the server was sent %q", c[0], got)
		}
	}
}
