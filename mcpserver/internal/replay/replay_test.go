package replay_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestMain(m *testing.M) { tooltest.Main(m) }

type args = tooltest.Args

const (
	canary   = "Canary-7731-heron"
	teamPage = `<title>Team</title><form id="f"><label>Name <input name="name"></label><label>Password <input type="password" name="pw"></label><button>Add</button></form>
<p role="status"></p><table><tr><td>Grace<td><button>Promote</button><tr><td>Alan<td><button>Promote</button></table><script>
const say = (text) => document.querySelector("p").textContent = text;
const send = (url, body) => fetch(url, {method: "POST", body}).then((r) => say(r.ok ? "Saved." : "That failed."), () => say("That failed."));
f.onsubmit = (e) => { e.preventDefault(); console.log(f.pw.value); send("/add", new URLSearchParams(new FormData(f))) };
document.querySelector("table").onclick = (e) => send("/promote", e.target.closest("tr").cells[0].textContent);
</script>`
)

// team refuses the name "root", and every write while down is set.
func team(t *testing.T, down *atomic.Bool) *fixtures.Server {
	pages := testkit.Pages(map[string]string{"/team": teamPage})
	return testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodGet:
			pages.ServeHTTP(w, r)
		case down.Load():
			http.Error(w, "down", http.StatusInternalServerError)
		case r.FormValue("name") == "root":
			http.Error(w, "reserved", http.StatusUnprocessableEntity)
		default:
			_, _ = io.WriteString(w, `{"ok":true}`)
		}
	}))
}

func recorded(t *testing.T, s *tooltest.Session, a args) string {
	var result struct{ Script string }
	if err := json.Unmarshal(s.Want("Recorded", "record", a).Result, &result); err != nil {
		t.Fatal(err)
	}
	return result.Script
}

func refs(t *testing.T, s *tooltest.Session, pattern string) (found []string) {
	for _, part := range strings.Split(s.Call("find", args{"pattern": pattern}).Text, "[e")[1:] {
		number, _, _ := strings.Cut(part, "]")
		found = append(found, "e"+number)
	}
	if len(found) == 0 {
		t.Fatalf("no ref for %s", pattern)
	}
	return found
}

func TestRecordAndReplay(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	s, first, second := tooltest.New(t), team(t, new(atomic.Bool)), team(t, &down)
	s.Want("nothing_recorded", "record", nil)
	s.Call("navigate", args{"url": first.URL + "/team"})
	s.Call("snapshot", nil)
	s.Want("ambiguous", "click", args{"target": "Promote"})
	s.Want("UNMATCHED", "form_fill", args{"values": args{"Nickname": "x"}, "submit": true})
	s.Want("NOT ACCEPTED", "form_fill", args{"values": args{"Name": "root", "Password": canary}, "submit": true})
	s.Want("ACCEPTED", "form_fill", args{"values": args{refs(t, s, "css=[name=name]")[0]: `Ada "\n`}, "submit": true, "expect": []string{"Saved"}})
	s.Want("ACCEPTED", "click", args{"target": refs(t, s, "css=td button")[1]})

	script := recorded(t, s, args{"unique": []string{"Ada"}})
	want := `# Run with: readback test FILE
# It needs the variables TEST_PASSWORD.
base("` + first.URL + `")

navigate("/team")
form_fill(values={"Name": "root", "Password": env("TEST_PASSWORD")}, submit=True, want="NOT ACCEPTED")
form_fill(values={"Name": unique("Ada") + " \"\\n"}, submit=True, expect=["Saved"], want="ACCEPTED")
click("Alan / Promote", want="ACCEPTED")
`
	if strings.Join(strings.Fields(strings.ReplaceAll(script, ",\n)", ")")), "") != strings.Join(strings.Fields(want), "") {
		t.Fatalf("got\n%s\nwant\n%s", script, want)
	}
	if later := recorded(t, s, args{"since": 4}); !strings.Contains(later, "navigate(\"/team\")\nclick(") {
		t.Errorf("the last step does not stand by itself:\n%s", later)
	}
	if export := recorded(t, s, args{"format": "playwright"}); !strings.Contains(export, `env("TEST_PASSWORD")`) || !strings.Contains(export, ".toBe(422)") {
		t.Errorf("the export lacks the variable or the refusal:\n%s", export)
	}

	host := tooltest.Host(t)
	options := mcpserver.TestOptions{Source: "\uFEFF" + strings.ReplaceAll(script, "\n", "\r\n"), BaseURL: second.URL, Env: func(string) (string, bool) { return canary, true }}
	report, writes := host.Test(t.Context(), options), second.Writes()
	if !report.Passed() || len(writes) != 3 || writes[1].Form.Get("pw") != canary || len(writes[1].Form.Get("name")) != len(`Ada "\n`)+6 || writes[2].Body != "Alan" {
		t.Fatalf("failure %+v, and the server got %+v", report.Failure, writes)
	}
	down.Store(true)
	report = host.Test(t.Context(), options)
	if f := report.Failure; f == nil || f.Line != 6 || f.Expected != "NOT ACCEPTED" || !strings.Contains(f.Happened, "FAILED") || f.Broken {
		t.Errorf("with the server down: %+v", f)
	}
	if all, _ := json.Marshal(report); strings.Contains(string(all), canary) || len(report.Console) == 0 {
		t.Errorf("the report has the secret, or no console: %+v", report.Console)
	}
}

func TestScriptsThatDoNotPass(t *testing.T) {
	t.Parallel()
	host, site, gone := tooltest.Host(t), team(t, new(atomic.Bool)), team(t, nil)
	gone.Close()
	open := fmt.Sprintf("navigate(%q)\n", site.URL+"/team")
	for source, want := range map[string]string{
		"":                       "0 true the script is empty",
		"x = 1":                  "0 true the script calls no tool",
		"\nclick(":               "2 true got end of file",
		"\n\nclack('a')":         "3 true undefined: clack",
		"type('a', env('NOPE'))": "1 true the variable NOPE is not set",
		"base('" + gone.URL + "')\nnavigate('/')":                "2 true " + gone.URL + "/ could not be opened",
		open + "fail('no')":                                      "2 false fail: no",
		open + "form_fill(values={'Name': 'root'}, submit=True)": "2 false FILLED 1/1\nNOT ACCEPTED",
		open + "form_fill(values={'Name': 'root'}, submit=True, expect=['Zip'], want='NOT ACCEPTED')": "2 false FILLED 1/1\nNOT ACCEPTED",
	} {
		f := host.Test(t.Context(), mcpserver.TestOptions{Source: source}).Failure
		if f == nil || !strings.HasPrefix(fmt.Sprintf("%d %t %s", f.Line, f.Broken, f.Happened), want) {
			t.Errorf("%q: got %#v, want %q", source, f, want)
		}
	}
}

func TestMock(t *testing.T) {
	t.Parallel()
	s, site := tooltest.New(t), team(t, new(atomic.Bool))
	add := func(want, name string) {
		t.Helper()
		if reply := s.Want(want, "form_fill", args{"values": args{"Name": name}, "submit": true}); !strings.Contains(reply.Text, "Mocked: ") {
			t.Errorf("the reply does not tell of the mock:\n%s", reply.Text)
		}
	}
	s.Want("needs a url", "mock", args{"status": 500})
	s.Call("mock", args{"url": "/add", "status": 201, "body": args{"id": 1, "name": "Ada"}})
	s.Call("navigate", args{"url": site.URL + "/team"})
	add("UNCERTAIN", "Ada")
	s.Want("Mocked: the page in t1", "snapshot", nil)
	s.Call("mock", args{"url": "*/a*", "status": 500, "times": 1})
	add("FAILED", "Bea")
	add("a mock", "Cy")
	s.Want("Mocked: ", "run", args{"script": "form_fill(values={'Name': 'Di'}, submit=True, want='UNCERTAIN').ok"})
	s.Want("Offline", "mock", args{"clear": true, "offline": true})
	s.Want("false", "eval", args{"expression": "navigator.onLine"})
	add("ERR_INTERNET_DISCONNECTED", "Eve")
	if writes := site.Writes(); len(writes) != 0 {
		t.Fatalf("the server got %+v", writes)
	}
	s.Want("no mocks", "mock", args{"clear": true})
	s.Call("mock", args{"url": "/add", "delay": 0.1})
	add("ACCEPTED", "Flo")
	if writes := site.Writes(); len(writes) != 1 {
		t.Errorf("the server got %+v", writes)
	}
}

func TestASlowStartIsNoHang(t *testing.T) {
	t.Parallel()
	site := tooltest.Serve(t, tooltest.Routes{"/": `<button onclick="for (const end = Date.now() + 6000; Date.now() < end;); this.after('Ready')">Start</button>`})
	report := tooltest.Host(t).Test(t.Context(), mcpserver.TestOptions{BaseURL: site.URL, Source: "navigate('/')\nclick('Start')\nwait_for('Ready')"})
	if !report.Passed() {
		t.Errorf("%+v", report.Failure)
	}
}
