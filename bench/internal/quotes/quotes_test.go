package quotes

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/bench/internal/xquad"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestQuotesInFiveLanguages(t *testing.T) {
	var texts []string
	for _, language := range xquad.Languages {
		page, err := xquad.Load(testkit.Corpus(t, "xquad"), language)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, strings.Join(strings.Split(page.Text, "\n\n")[:20], "\n"))
	}
	r := Run(texts, 200, 1)
	if len(r.Checks) != 400 || len(r.Drawn) != len(alterations)+1 {
		t.Fatalf("drew %v", r.Drawn)
	}
	if len(r.Accepted) > 0 || len(r.Refused) > 1 {
		t.Errorf("accepted %+v\nrefused %+v", r.Accepted, r.Refused)
	}
}
