package replay_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// A desk signs in whoever gives a name, and notes who wrote what with which key.
type desk struct {
	*fixtures.Server
	mu    sync.Mutex
	notes []string
}

func newDesk(t *testing.T) *desk {
	d := new(desk)
	d.Server = tooltest.Serve(t, tooltest.Routes{
		"/": `<form method="post" action="/enter"><label>Name <input name="name"></label><button>Save</button></form>`,
		"/enter": func(w http.ResponseWriter, r *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "who", Value: r.FormValue("name")})
			http.Redirect(w, r, "/desk?of="+r.FormValue("name"), http.StatusSeeOther)
		},
		"/desk": `<p role="status">Saved.</p><form id="f"><label>Note <input name="note"></label><button>Add</button></form><p id="out" role="status"></p><script>
			localStorage.theme = "sepia";
			f.onsubmit = (e) => { e.preventDefault(); fetch("/note" + location.search, {method: "POST", body: new URLSearchParams(new FormData(f))})
				.catch(() => ({})).then((r) => out.textContent = r.ok ? "Added." : "That failed.") }</script>`,
		"/note": func(w http.ResponseWriter, r *http.Request) {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.notes = append(d.notes, fmt.Sprintf("%s at %s: %s (%s)", r.Header.Get("Cookie"), r.FormValue("of"), r.FormValue("note"), r.Header.Get("X-Api-Key")))
			w.WriteHeader(http.StatusCreated)
		},
	})
	return d
}

func (d *desk) wantNotes(t *testing.T, want ...string) {
	t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Equal(d.notes, want) {
		t.Errorf("the server has %q, want %q", d.notes, want)
	}
	d.notes = nil
}

// twoUsers signs in an admin and a customer, who then write a note each.
func (d *desk) twoUsers(s *tooltest.Session) {
	s.Want("ACCEPTED", "form_fill", args{"url": d.URL, "values": args{"Name": "admin"}, "submit": true})
	s.Call("identity", args{"name": "customer"})
	s.Want("ACCEPTED", "form_fill", args{"url": d.URL, "values": args{"Name": "bea"}, "submit": true})
	s.Want("ACCEPTED", "form_fill", args{"values": args{"Note": "late"}, "submit": true})
	s.Call("identity", args{"name": "default"})
	s.Want("ACCEPTED", "form_fill", args{"values": args{"Note": "sorry"}, "submit": true})
}

func TestReplayOfIdentitiesAndHeaders(t *testing.T) {
	t.Parallel()
	s, first, second := tooltest.New(t), newDesk(t), newDesk(t)
	s.Want("X-Api-Key", "headers", args{"origin": first.URL, "set": []string{"X-Api-Key: " + canary}})
	first.twoUsers(s)
	script := recorded(t, s, nil)

	const key = "another-Key-5518"
	env := func(name string) (string, bool) { return key, name == "TEST_X_API_KEY" }
	report := tooltest.Host(t).Test(t.Context(), mcpserver.TestOptions{Source: script, BaseURL: second.URL, Env: env, Faults: true})
	if got := summary(report); !report.Passed() || got != strings.Repeat("TELLS; ", 15)+"TELLS" {
		t.Fatalf("failure %+v and findings %s of\n%s", report.Failure, got, script)
	}
	second.wantNotes(t, "who=bea at bea: late ()", "who=admin at admin: sorry ("+key+")")
	all, _ := json.Marshal(report.Requests)
	if !strings.Contains(string(all), "/note?of=bea") {
		t.Errorf("the report lacks the customer's requests: %s", all)
	}
	if all, _ = json.Marshal(report); strings.Contains(script, canary) || strings.Contains(string(all), key) {
		t.Errorf("a key is in the report or the script:\n%s", script)
	}
}
