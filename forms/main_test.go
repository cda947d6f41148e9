package forms_test

import (
	"testing"

	"github.com/readback-mcp/readback/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }
