package xquad

import (
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestAnswersAreInTheTopPassages(t *testing.T) {
	dir := testkit.Corpus(t, "xquad")
	var mean Score
	for _, language := range Languages {
		page, err := Load(dir, language)
		if err != nil {
			t.Fatal(err)
		}
		var some []Question
		for i := 0; i < len(page.Questions); i += 20 { // the whole set is for the passages command
			some = append(some, page.Questions[i])
		}
		score := Rank(Page{page.Text, some})
		mean.Top3 += score.Top3 / float64(len(Languages))
		mean.Characters += score.Characters / float64(len(Languages))
	}
	if mean.Top3 < 0.95 || mean.Characters > 3500 {
		t.Errorf("got %+v", mean)
	}
}
