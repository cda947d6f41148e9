package forms_test

import (
	"testing"

	"github.com/readback-mcp/readback/browser/browsertest"
)

func TestGoAndPageScriptsAgree(t *testing.T) {
	browsertest.CheckEntries(t, "entries.go", "page", "../browser/page")
}
