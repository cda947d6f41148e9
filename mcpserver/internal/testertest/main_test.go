// Package testertest tries, through the whole dispatch path, what testers use beside the everyday tools.
package testertest

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestMain(m *testing.M) { tooltest.Main(m) }

type (
	args   = tooltest.Args
	routes = tooltest.Routes
)

func wantNot(t *testing.T, reply mcpserver.Reply, unwanted string) {
	t.Helper()
	if strings.Contains(reply.Text, unwanted) {
		t.Errorf("%q is in:\n%s", unwanted, reply.Text)
	}
}
