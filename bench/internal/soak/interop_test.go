//go:build interop && linux

package soak

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestInteropShortSoak(t *testing.T) {
	report, err := Run(t.Context(), Options{
		Readback: filepath.Join(testkit.Root(t), "bin", "readback"), Calls: 100, Clients: 4, KillEvery: 60, Seed: 1, Progress: io.Discard,
	})
	if err != nil {
		t.Fatal(err)
	}
	if report.Err() != nil || report.Kills == 0 || report.Right < 50 {
		t.Error("\n" + report.Markdown())
	}
}
