package tooltest

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
)

// Routes maps a path to its HTML or its handler. In HTML, hit(name) posts to /hit/name. Any other path gets an empty 200.
type Routes map[string]any

// Serve serves the routes until the test ends.
func Serve(t testing.TB, routes Routes) *fixtures.Server {
	return testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch route := routes[r.URL.Path].(type) {
		case string:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprint(w, `<!doctype html><script>function hit(name) { return fetch("/hit/" + name, {method: "POST"}) }</script>`, route)
		case func(http.ResponseWriter, *http.Request):
			route(w, r)
		}
	}))
}

// Visit serves the routes, and opens "/" in a session from [New].
func Visit(t testing.TB, routes Routes, changes ...func(*mcpserver.Config)) (*Session, *fixtures.Server) {
	t.Helper()
	server, s := Serve(t, routes), New(t, changes...)
	s.Want("t1 ", "navigate", Args{"url": server.URL})
	return s, server
}
