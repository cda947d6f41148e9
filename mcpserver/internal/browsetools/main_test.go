package browsetools_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestMain(m *testing.M) { tooltest.Main(m) }

type (
	args   = tooltest.Args
	routes = tooltest.Routes
)

var serve = tooltest.Serve

// visit is [tooltest.Visit] in a parallel test.
func visit(t *testing.T, pages routes, changes ...func(*mcpserver.Config)) (*tooltest.Session, *fixtures.Server) {
	t.Helper()
	t.Parallel()
	return tooltest.Visit(t, pages, changes...)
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
