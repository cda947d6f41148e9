package workflowtools_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
	"github.com/readback-mcp/readback/workflow"
)

func TestMain(m *testing.M) { tooltest.Main(m) }

func TestTraceAndStats(t *testing.T) {
	collector := testkit.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	site := testkit.Serve(t, testkit.Pages(map[string]string{
		"/": `<form method="post" action="/done?key=private"><label>Note <input name="note"></label><button>Save</button></form>`, "/done": "<p>Saved</p>",
	}))
	path := filepath.Join(t.TempDir(), "deep", "trace.jsonl")
	s := tooltest.New(t, func(c *mcpserver.Config) {
		c.Workflow = mcpserver.WorkflowConfig{Trace: path, OTLPEndpoint: collector.URL, OTLPHeaders: []string{"X-Key=abc"}}
	})
	s.Want("ACCEPTED", "form_fill", tooltest.Args{"url": site.URL + "/?token=private", "values": tooltest.Args{"Note": "private"}, "submit": true})
	s.Want("ERROR", "private", nil)
	// The agent never sees the reply to a script's call.
	s.Call("run", tooltest.Args{"script": "reply = tabs()"})
	if text := s.Want("4 calls", "stats", nil).Text; !strings.Contains(text, " ms, 0 tokens") || !strings.Contains(text, "ACCEPTED 1") || !strings.Contains(text, "form_fill: 1") {
		t.Errorf("stats:\n%s", text)
	}
	s.Raw().Close()

	trace, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(trace)), "\n")
	var first workflow.Event
	if err := json.Unmarshal([]byte(lines[0]), &first); err != nil || len(lines) != 5 || first.Version != 1 || first.Verdict != "ACCEPTED" || first.Request == nil || first.Request.Status != 200 {
		t.Errorf("trace (%v):\n%s", err, trace)
	}
	var exported string
	for _, request := range collector.Writes() {
		if exported += request.Body; request.Path != "/v1/traces" || request.Header.Get("X-Key") != "abc" {
			t.Errorf("exported to %s with %v", request.Path, request.Header)
		}
	}
	if strings.Count(exported, `"traceId":"`+first.Session+`"`) != 5 || !strings.Contains(exported, "execute_tool form_fill") {
		t.Errorf("exported:\n%s", exported)
	}
	if all := string(trace) + exported; strings.Contains(all, "private") {
		t.Errorf("not redacted:\n%s", all)
	}
}

func TestAnUnwritableTraceFailsNoCall(t *testing.T) {
	s := tooltest.New(t, func(c *mcpserver.Config) { c.Workflow.Trace = t.TempDir() })
	s.Want("0 calls", "stats", nil)
	s.Want("The trace is incomplete", "stats", nil)
}
