// Package testertest tries, through the whole dispatch path, what testers use beside the everyday tools.
package testertest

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
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		switch page := pages[r.URL.Path].(type) {
		case string:
			fmt.Fprint(w, "<!doctype html>", page)
		case func(http.ResponseWriter, *http.Request):
			page(w, r)
		}
	}))
}

func visit(t *testing.T, pages routes, changes ...func(*mcpserver.Config)) (*tooltest.Session, *fixtures.Server) {
	t.Helper()
	server, s := serve(t, pages), tooltest.New(t, changes...)
	s.Want("t1 ", "navigate", args{"url": server.URL})
	return s, server
}

func wantNot(t *testing.T, reply mcpserver.Reply, unwanted string) {
	t.Helper()
	if strings.Contains(reply.Text, unwanted) {
		t.Errorf("%q is in:\n%s", unwanted, reply.Text)
	}
}
