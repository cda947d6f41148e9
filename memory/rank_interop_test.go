//go:build interop

package memory

import (
	"math"
	"testing"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
)

func TestInteropRanksPassagesByMeaning(t *testing.T) {
	m := withRealModel(t)
	if err := m.options.Model.DownloadReranker(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	// The pair and its logit are those of the model's card.
	logits, err := m.Ranker().Relevances(t.Context(), "How many people live in Berlin?",
		[]string{"Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers."})
	if err != nil || len(logits) != 1 || math.Abs(logits[0]-8.607) > 0.01 {
		t.Errorf("got %v, %v", logits, err)
	}
	index := rank.NewIndex(extract.Chunks("`copy(a, b)`\n: Copy the file to a folder.\n\n`rmtree(path)`\n: Delete an entire directory tree.\n\n`which(name)`\n: Find a program."))
	found := index.Find(t.Context(), rank.Query{Text: "remove a folder and all inside it", K: 1, Model: m.Ranker()})
	if len(found.Passages) != 1 || found.Passages[0].Heading != "rmtree" {
		t.Errorf("got %+v", found)
	}
}
