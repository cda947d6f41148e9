//go:build interop && linux

package compare

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

// Tokens and verdicts do not depend on the machine, so they can be held to their budgets.
func TestInteropBudgets(t *testing.T) {
	var transcript strings.Builder
	entries, err := Run(t.Context(), Options{
		Readback: filepath.Join(testkit.Root(t), "bin", "readback"), Peers: testkit.NPM(t, "peers"),
		Only: []string{ours, "playwright"}, Work: []string{Pages}, Rounds: 1, Progress: io.Discard, Transcript: &transcript,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Log("\n" + Markdown(entries))
	theirs, _ := entries[1].figure(snapshotTokens)
	for m, budget := range map[metric]float64{
		catalogTokens: 1500, leanTokens: 230, formsCalls: 13, formsTokens: 1200,
		fieldsCalls: 1, fieldsTokens: 120, rowTokens: 90, snapshotTokens: theirs / 2,
	} {
		if value, measured := entries[0].figure(m); !measured || value > budget {
			t.Errorf("%s: %s, with a budget of %.0f", m, entries[0].cell(m), budget)
		}
	}
	if told, _ := entries[0].figure(trapsFlagged); int(told) != len(trapPages) || len(entries[0].Problems)+len(entries[1].Problems) > 0 {
		t.Errorf("a trap was missed or a job went wrong:\n%s", &transcript)
	}
}
