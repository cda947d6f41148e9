package ledger_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/research/ledger"
)

func TestNoRefutedClaimIsSupported(t *testing.T) {
	refuted := 0
	for line := range bytes.Lines(readFile(t, testkit.Corpus(t, "claims"), "fever-symmetric.jsonl")) {
		var c struct{ Claim, Evidence, Label string }
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		if c.Label != "REFUTES" {
			continue
		}
		refuted++
		l := ledger.New(ledger.Options{})
		l.Record(page(bridgeURL, c.Evidence))
		mustCite(t, l, bridgeURL, c.Evidence, 1)
		if l.Audit(strings.TrimRight(c.Claim, " .")+" [1].").Verdict == ledger.Supported {
			t.Errorf("%q is supported by %q", c.Claim, c.Evidence)
		}
	}
	if refuted == 0 {
		t.Error("the corpus has no refuted claim")
	}
}
