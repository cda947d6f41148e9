package extraction

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestScores(t *testing.T) {
	for name, c := range map[string]struct {
		samples []Sample
		texts   []string
		want    score
	}{
		"articles count runs of four words, and no precision without output": {
			[]Sample{{Set: Articles, Want: "a b c d e"}, {Set: Articles, Want: "a"}}, []string{"a b, c d E", ""}, score{0.5, 0.25, 1.0 / 3},
		},
		"pages count words in any case, and an empty output as zero": {
			[]Sample{{Set: Pages, Want: "é b"}, {Set: Pages, Want: "a"}}, []string{"É é b c", ""}, score{0.25, 0.5, 1.0 / 3},
		},
	} {
		got := scoreSet(c.samples, c.texts)
		if math.Abs(got.precision-c.want.precision)+math.Abs(got.recall-c.want.recall)+math.Abs(got.f1-c.want.f1) > 1e-9 {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestBadArgumentsNameTheChoices(t *testing.T) {
	if _, err := Select([]string{"nope"}); err == nil || !strings.Contains(err.Error(), "go-trafilatura") {
		t.Errorf("Select: %v", err)
	}
	if _, err := Load(t.TempDir(), "nope"); err == nil || !strings.Contains(err.Error(), HeldOut) {
		t.Errorf("Load: %v", err)
	}
}

// This fails if the features change and the model is not trained again.
func TestReadbackBeatsReadabilityOnHeldOutPages(t *testing.T) {
	all, err := Load(filepath.Dir(testkit.Corpus(t, Pages)), HeldOut)
	if err != nil {
		t.Fatal(err)
	}
	var samples []Sample
	for i, s := range all {
		if s.Set == Pages && i%10 == 0 && len(s.HTML) < 250_000 {
			samples = append(samples, s)
		}
	}
	both, err := Select([]string{"readback", "readeck"})
	if err != nil {
		t.Fatal(err)
	}
	ours, theirs := scoreSet(samples, both[0].Run(samples).Texts), scoreSet(samples, both[1].Run(samples).Texts)
	if ours.f1 < 0.82 || ours.f1 <= theirs.f1 {
		t.Errorf("F1 %.3f on %d pages; Readability has %.3f", ours.f1, len(samples), theirs.f1)
	}
}
