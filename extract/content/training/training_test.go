package training

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract/content/internal/block"
)

func TestLabelGivesRepeatedWordsToTheContent(t *testing.T) {
	const sentence = "The board agreed to dredge the northern channel."
	var blocks []*block.Block
	for _, text := range []string{"Harbour news", "Contact", "Harbour news", sentence, "Subscribe to our letter today"} {
		blocks = append(blocks, &block.Block{Text: text})
	}
	if labels, _ := label(blocks, "Harbour news\n"+sentence); !slices.Equal(labels, []float32{0, 0, 1, 1, 0}) {
		t.Errorf("labels = %v", labels)
	}
}

func TestFitLearnsFromOtherSites(t *testing.T) {
	// So many class names keep the page from being taken whole.
	var classes string
	for i := range 40 {
		classes += fmt.Sprintf(" c%d", i)
	}
	var examples []Example
	for i := range 12 {
		want := fmt.Sprintf("Story %d tells how the board agreed to dredge the northern channel.", i)
		examples = append(examples, Example{
			HTML: `<div class="` + classes + `">` + strings.Repeat("<div>Buy our other fine things</div>", 3) + "<p>" + want + "</p></div>",
			Want: want, Site: fmt.Sprintf("site%d.example", i), Weight: 10,
		})
	}
	_, texts, err := Fit(examples)
	if err != nil {
		t.Fatal(err)
	}
	for i, text := range texts {
		if text != examples[i].Want {
			t.Errorf("page %d gives %q", i, text)
		}
	}
	if _, _, err := Fit(examples[:1]); err == nil {
		t.Error("one site was enough to cross-validate")
	}
}
