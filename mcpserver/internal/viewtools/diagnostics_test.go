package viewtools_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestLogsAreMergedAndToldOnce(t *testing.T) {
	s := open(t, `<h1>Noisy</h1><button onclick="console.warn('clicked')">Go</button><script>
		for (let i = 0; i < 400; i++) console.debug("tick " + i);
		console.error("cart is empty");
		for (let i = 0; i < 40; i++) console.log("word " + "x".repeat(i));
		missing()</script>`)
	reply := s.Want("missing is not defined", "diagnostics", nil)
	for _, want := range []string{"error cart is empty at http", "Timings in ms: TTFB", "CLS 0"} {
		if !strings.Contains(reply.Text, want) {
			t.Errorf("no %q in:\n%s", want, reply.Text)
		}
	}
	if tokens := extract.Tokens(reply.Text); tokens > 600 {
		t.Errorf("the reply has %d tokens", tokens)
	}
	s.Want("debug tick 123\n", "recover", args{"handle": typed[struct{ Handle string }](t, reply).Handle})
	s.Want("debug tick 399 (×400)", "diagnostics", args{"filter": "tick"})

	for range 5 {
		lacks(t, s.Call("click", args{"target": "Go"}), "tick")
	}
	lacks(t, s.Want("(×5)", "diagnostics", nil), "tick", "cart")
	s.Want("Console: 0 messages", "diagnostics", args{"filter": "GET 200"})
}

func TestErrorsOutliveAFloodOfDebugLines(t *testing.T) {
	s := open(t, `<script>console.error("early failure"); for (let i = 0; i < 1000; i++) console.debug("line", i)</script>`)
	if reply := s.Want("early failure", "diagnostics", nil); extract.Tokens(reply.Text) > 250 {
		t.Errorf("the reply is long:\n%s", reply.Text)
	}
}

func TestOneRequestWithCredentialsMasked(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	site := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "SECRET1", HttpOnly: true})
		if r.Method == http.MethodGet {
			w.Header().Set("Content-Type", "text/html")
			_, _ = io.WriteString(w, `<script>fetch("/api?page=2&api_key=SECRET2", {method: "POST",
				headers: {Authorization: "Bearer SECRET3"}, body: '{"user":"ada","password":"SECRET4"}'}).then((r) => r.text())</script>`)
			return
		}
		select {
		case <-release:
		case <-r.Context().Done():
		}
		w.WriteHeader(http.StatusUnprocessableEntity)
		_, _ = fmt.Fprint(w, `{"error":"name taken","refresh_token":"SECRET5"}`)
	}))
	s := tooltest.New(t)
	s.Call("navigate", args{"url": site.URL})
	lacks(t, s.Want("POST pending", "diagnostics", nil), "SECRET")

	close(release)
	number := 0
	testkit.Eventually(t, "the late failure is reported", func() bool {
		for _, entry := range typed[struct {
			Network []struct {
				Request int
				Text    string
			}
		}](t, s.Call("diagnostics", nil)).Network {
			if strings.HasPrefix(entry.Text, "POST 422") {
				number = entry.Request
			}
		}
		return number > 0
	})
	reply := s.Want(`{"error":"name taken","refresh_token":"[secret]"}`, "diagnostics", args{"request": number})
	lacks(t, reply, "SECRET")
	for _, want := range []string{"page=2&api_key=[secret]", "> authorization: Bearer [secret]", `"user":"ada"`} {
		if !strings.Contains(reply.Text, want) {
			t.Errorf("no %q in:\n%s", want, reply.Text)
		}
	}
	s.Want("ERROR not_found", "diagnostics", args{"request": 9999})
}
