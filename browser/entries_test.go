package browser_test

import (
	"testing"

	"github.com/readback-mcp/readback/browser/browsertest"
)

func TestGoAndPageScriptsAgree(t *testing.T) {
	browsertest.CheckEntries(t, "internal/js/js.go", "page")
}
