package canarytest_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestEvalReturnsNoShortCode(t *testing.T) {
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><form><label>Security code <input id=a value=739></label><label>Floor <input id=b value=17390></label></form>
<form id=boxes><p>Kodea <input maxlength=1 value=8><input maxlength=1 value=6><input maxlength=1 value=4><input maxlength=1 value=2></p></form>`)
	}))
	w := &watcher{T: t, quiet: true, session: tooltest.New(t).Raw()}
	w.call("", "navigate", args{"url": server.URL})
	for expression, want := range map[string]string{
		`a.value`:                               `"[secret]"`,
		`+a.value`:                              `"[secret]"`,
		`({x: "it is " + a.value})`:             `{"x":"it is [secret]"}`,
		`[...boxes].map(b => b.value)`:          `["[secret]","[secret]","[secret]","[secret]"]`,
		`[...boxes].map(b => b.value).join("")`: `"[secret]"`,
		`[b.value, boxes.length]`:               `["17390",4]`,
	} {
		reply := w.call("", "eval", args{"expression": expression})
		if !strings.Contains(reply.Text, want) || !strings.Contains(string(reply.Result), `"value":`+want) {
			t.Errorf("%s gave %s and %s, want %s", expression, reply.Text, reply.Result, want)
		}
	}
}
