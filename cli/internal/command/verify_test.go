package command

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/research/ledger"
)

func TestVerifyCommand(t *testing.T) {
	l := ledger.New(ledger.Options{})
	l.Record(ledger.Page{URL: "https://news.test/", Text: "The bridge opened in 1932."})
	l.Cite("https://news.test/", "The bridge opened")
	bundle, err := l.Export(filepath.Join(t.TempDir(), "bundle"), nil)
	if err != nil {
		t.Fatal(err)
	}
	verify := func(dir string) (string, error) {
		var out strings.Builder
		cmd := newVerify()
		cmd.SetOut(&out)
		err := cmd.RunE(cmd, []string{dir})
		return out.String(), err
	}
	if out, err := verify(bundle.Dir); err != nil || !strings.HasPrefix(out, "VERIFIED") || !strings.Contains(out, bundle.Digest) {
		t.Errorf("a whole bundle: %q, %v", out, err)
	}
	if err := os.WriteFile(filepath.Join(bundle.Dir, "report.html"), []byte("edited"), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := verify(bundle.Dir); !errors.Is(err, exitNo) || !strings.HasPrefix(out, "NOT VERIFIED") || !strings.Contains(out, "report.html") {
		t.Errorf("an edited bundle: %q, %v", out, err)
	}
	if _, err := verify(t.TempDir()); err == nil || !strings.Contains(err.Error(), "not a bundle") {
		t.Errorf("an empty folder: %v", err)
	}
}
