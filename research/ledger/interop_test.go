//go:build interop

package ledger_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestInteropWarcioReadsTheArchive(t *testing.T) {
	script := filepath.Join(testkit.Root(t), "scripts", "interop", "warcio", "records.py")
	out, err := exec.CommandContext(t.Context(), testkit.Python(t, "warcio"), script, filepath.Join(export(t).Dir, "sources.warc.gz")).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, want := range []string{
		"response " + loginURL + " 200 <p>[secret]</p>",
		"conversion " + bridgeURL + " - " + bridgeText,
		"resource https://app.test/städte - <p>Rendered</p>",
	} {
		if !strings.Contains(string(out), want) {
			t.Errorf("no record %q in:\n%s", want, out)
		}
	}
}
