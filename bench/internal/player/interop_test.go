//go:build interop

package player

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/bench/internal/scorer"
	"github.com/readback-mcp/readback/fixtures/packs"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

// Readback is held to more than the scorer asks: it must also do every task that can be done.
func TestInteropPacks(t *testing.T) {
	var transcript strings.Builder
	score, err := Run(t.Context(), filepath.Join(testkit.Root(t), "bin", "readback"), packs.Tasks(), &transcript)
	if err != nil || slices.ContainsFunc(score, func(r scorer.Result) bool { return !r.Ideal() }) {
		t.Errorf("%v\n%s", err, &transcript)
	}
	t.Log("\n" + score.Markdown())
}
