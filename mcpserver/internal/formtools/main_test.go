package formtools_test

import (
	"testing"

	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestMain(m *testing.M) { tooltest.Main(m) }
