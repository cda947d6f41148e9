package browsetools_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestMain(m *testing.M) { tooltest.Main(m) }

type args = tooltest.Args

// routes maps a path to its HTML or its handler.
type routes map[string]any

func serve(t *testing.T, pages routes) *fixtures.Server {
	return testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch page := pages[r.URL.Path].(type) {
		case string:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprint(w, `<!doctype html><script>function hit(name) { return fetch("/hit/" + name, {method: "POST"}) }</script>`, page)
		case func(http.ResponseWriter, *http.Request):
			page(w, r)
		}
	}))
}

// visit serves the routes and opens "/" in a new session. In HTML, hit(name) posts to /hit/name.
func visit(t *testing.T, pages routes, changes ...func(*mcpserver.Config)) (*tooltest.Session, *fixtures.Server) {
	t.Helper()
	t.Parallel()
	server, s := serve(t, pages), tooltest.New(t, changes...)
	s.Want("t1 ", "navigate", args{"url": server.URL})
	return s, server
}

func wantHits(t *testing.T, server *fixtures.Server, want string) {
	t.Helper()
	var got []string
	for _, r := range server.Writes() {
		got = append(got, strings.TrimPrefix(r.Path, "/hit/"))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the server got %q, want %q", got, want)
	}
}

func wantText(t *testing.T, reply mcpserver.Reply, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if unwanted, negated := strings.CutPrefix(part, "!"); strings.Contains(reply.Text, unwanted) == negated {
			t.Errorf("want %q in:\n%s", part, reply.Text)
		}
	}
}

func status(code int) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, http.StatusText(code), code) }
}
