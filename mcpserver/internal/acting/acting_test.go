package acting_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

type args = tooltest.Args

// open shows a page whose posts are answered with a status and the word "Stored".
func open(t *testing.T, status int, page string, changes ...func(*mcpserver.Config)) (*tooltest.Session, *fixtures.Server) {
	t.Helper()
	t.Parallel()
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.Method == http.MethodGet {
			_, _ = w.Write([]byte(page))
			return
		}
		w.WriteHeader(status)
		_, _ = w.Write([]byte("<p>Stored</p>"))
	}))
	s := tooltest.New(t, changes...)
	s.Call("navigate", args{"url": server.URL})
	return s, server
}

func wantWrites(t *testing.T, server *fixtures.Server, want int) {
	t.Helper()
	if got := len(server.Writes()); got != want {
		t.Fatalf("the server received %d writes, want %d", got, want)
	}
}

func fetchForm(button string) string {
	return `<form><label>Note <input name="note"></label><button>` + button + `</button></form><p></p><script>
document.forms[0].onsubmit = async (e) => { e.preventDefault(); await fetch("/save", {method: "POST", body: new FormData(e.target)}); document.querySelector("p").textContent = "Saved" }</script>`
}

var note = args{"values": args{"Note": "hello"}}

// ways are the calls that submit the page's form.
var ways = []struct {
	tool string
	args args
}{
	{"form_submit", args{}},
	{"form_fill", args{"values": args{"Note": "hello"}, "submit": true}},
	{"click", args{"target": "css=button"}},
	{"type", args{"target": "Note", "text": "hello", "submit": true}},
	{"press", args{"key": "Enter"}},
	{"eval", args{"expression": `document.querySelector("button").click()`}},
	{"eval", args{"expression": `document.forms[0].requestSubmit()`}},
	{"eval", args{"expression": `document.forms[0].submit()`}},
	{"run", args{"script": `click(target="css=button")`}},
	{"tool", args{"name": "click", "args": `{"target":"css=button"}`}},
}

func TestRiskGateHoldsByEveryTool(t *testing.T) {
	s, server := open(t, 200, strings.Replace(fetchForm("Pay now"), "<form>", `<form method="post">`, 1))
	s.Want("FILLED", "form_fill", note)
	for _, way := range ways {
		s.Want("NEEDS CONFIRMATION", way.tool, way.args)
	}
	wantWrites(t, server, 0)
	s.Want("ACCEPTED", "click", args{"target": "Pay now", "confirm": true})
	wantWrites(t, server, 1)
}

func TestDuplicateGuardHoldsByEveryTool(t *testing.T) {
	s, server := open(t, 200, fetchForm("Save"))
	s.Want("FILLED", "form_fill", note)
	s.Want("ACCEPTED", "form_submit", nil)
	for _, way := range ways {
		s.Want("DUPLICATE", way.tool, way.args)
	}
	wantWrites(t, server, 1)
	s.Want("ACCEPTED", "form_submit", args{"confirm": true})
	s.Want("ACCEPTED", "form_fill", args{"values": args{"Note": "corrected"}, "submit": true})
	s.Want("ACCEPTED", "form_fill", args{"url": server.URL, "values": args{"Note": "corrected"}, "submit": true})
	wantWrites(t, server, 4)
}

func TestEveryToolGetsTheVerdict(t *testing.T) {
	s, server := open(t, 500, strings.Replace(fetchForm("Save"), "<form>", `<form method="post">`, 1))
	for i, way := range ways {
		s.Want("FILLED", "form_fill", args{"url": server.URL, "values": note["values"]})
		s.Call("click", args{"target": "Note"})
		s.Want("FAILED", way.tool, way.args)
		wantWrites(t, server, i+1)
	}
}

func TestUncertainIsNotRepeated(t *testing.T) {
	s, server := open(t, 504, fetchForm("Save"))
	s.Want("UNCERTAIN", "form_fill", args{"values": note["values"], "submit": true})
	s.Want("DUPLICATE", "form_submit", nil)
	wantWrites(t, server, 1)
}

func TestRiskyButtonOutsideAForm(t *testing.T) {
	s, server := open(t, 200, `<button id="a" onclick="confirm('Sure?') && fetch('/x', {method: 'DELETE'})">Delete project</button><button id="b" onclick="this.textContent = 'Open'">Menu</button>`)
	s.Want("NEEDS CONFIRMATION", "click", args{"target": "Delete project"})
	s.Want("NEEDS CONFIRMATION", "eval", args{"expression": `a.click()`})
	s.Want("Open", "eval", args{"expression": `b.click(), b.textContent`})
	wantWrites(t, server, 0)
	s.Want("EXPECTED", "click", args{"target": "Delete project", "confirm": true, "expect": []string{"DELETE /x 200"}})
	wantWrites(t, server, 1)
}

func TestNothingIsSentWhenAValueIsWrong(t *testing.T) {
	s, server := open(t, 200, strings.Replace(fetchForm("Save"), "<input", `<input maxlength="5"`, 1))
	s.Want("NOT SUBMITTED", "form_fill", args{"values": args{"Note": "hello", "Colour": "red"}, "submit": true})
	s.Want("FILLED 1/1", "form_fill", note)
	s.Call("eval", args{"expression": `document.querySelector("input").value = "other"`})
	s.Want(`"Note" changed from "hello" to "other"`, "form_submit", nil)
	s.Want("NOT SUBMITTED", "form_fill", args{"values": args{"Note": "far too long"}, "submit": true})
	wantWrites(t, server, 0)
}

func TestTypedValuesAreCheckedInTheRequest(t *testing.T) {
	s, _ := open(t, 200, strings.Replace(fetchForm("Save"), "new FormData(e.target)", `"note=stale"`, 1))
	s.Want(`"Note" was sent as "stale"`, "type", args{"target": "Note", "text": "hello", "submit": true})
}

func TestAButtonNearFieldsIsNoSubmit(t *testing.T) {
	s, _ := open(t, 200, `<label>Filter <input></label><button onclick="fetch('/more', {method: 'POST'}).then(() => this.after('More rows'))">Load more</button>`)
	s.Call("type", args{"target": "Filter", "text": "tide"})
	if reply := s.Want("More rows", "click", args{"target": "Load more"}); reply.Verdict != "" {
		t.Errorf("got the verdict %s", reply.Verdict)
	}
}

func TestExpect(t *testing.T) {
	s, server := open(t, 200, fetchForm("Save"))
	s.Want("ERROR bad_argument", "form_submit", args{"expect": []string{"text:"}})
	wantWrites(t, server, 0)
	reply := s.Want("EXPECTED 5/5", "form_fill", args{"values": note["values"], "submit": true,
		"expect": []string{"Saved", "POST /save 2xx", "no console errors", "value: Note = hello", "enabled: Save"}})
	if !strings.Contains(reply.Text, `"enabled: Save" was already true`) || strings.Contains(reply.Text, `"Saved" was already`) {
		t.Errorf("what was true before is not told apart:\n%s", reply.Text)
	}
	s.Want("NOT AS EXPECTED", "form_fill", args{"values": args{"Note": "again"}, "submit": true, "expect": []string{"after reload: value: Note = again"}})
}

func TestReloadNeverPostsAgain(t *testing.T) {
	s, server := open(t, 200, `<form method="post"><label>Note <input name="note"></label><button>Save</button></form>`)
	s.Want("EXPECTED", "form_fill", args{"values": note["values"], "submit": true, "expect": []string{"after reload: Note", "Stored"}})
	wantWrites(t, server, 1)
}

func TestTask(t *testing.T) {
	s, _ := open(t, 500, fetchForm("Save"))
	s.Want("ERROR no_task", "task", args{"action": "finish"})
	s.Want("Task started", "task", args{"goal": "Save a note", "checks": []string{"Saved"}})
	s.Want("FAILED", "form_fill", args{"values": note["values"], "submit": true})
	s.Want("1/1 checks hold", "task", args{"action": "status"})
	s.Want("NOT VERIFIED", "task", args{"action": "finish"})
	s.Want("already true", "task", args{"goal": "See it", "checks": []string{"Saved"}})
	s.Want("UNCERTAIN", "task", args{"action": "finish"})
	s.Call("task", args{"goal": "Type", "checks": []string{"value: Note = new"}})
	s.Call("type", args{"target": "Note", "text": "new"})
	s.Want("VERIFIED", "task", args{"action": "finish"})
}
