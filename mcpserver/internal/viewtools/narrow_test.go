package viewtools

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/extract"
)

const notes = `text
# Drinks
- Green tea
  2.50 €
- Black coffee
  3 €
# Towns
| Name | Town |
|---|---|
| Ada Wong | 東京都港区 |
| Ada Byron | Leeds |`

func TestNarrowKeepsMatchesOfMarkdownWithTheirContext(t *testing.T) {
	for query, want := range map[string]string{
		"2.50":     "- Green tea\n  2.50 €",
		"leeds":    "| Name | Town |\n| Ada Byron | Leeds |",
		"zeppelin": "",
	} {
		if got, _ := narrow(markdownLines(notes), query); got != want {
			t.Errorf("%q kept:\n%s\nwant:\n%s", query, got, want)
		}
	}
}

func TestFitCutsWithinBudgetAndMakesProgress(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("fit", prop.ForAll(func(lines []string, budget int) bool {
		text := strings.Join(lines, "\n")
		start := text[:fit(text, budget)]
		return utf8.ValidString(start) && (start != "" || text == "") && extract.Tokens(start) <= budget+2
	}, gen.SliceOfN(8, gen.OneGenOf(gen.AnyString(), gen.AlphaString())), gen.IntRange(10, 200)))
	properties.TestingRun(t)
}

// FuzzNarrow checks that narrowing only ever returns what the text holds.
func FuzzNarrow(f *testing.F) {
	f.Add(notes, "ada")
	f.Add(" \n  - \n|\ntable \n x", "|")
	f.Add(strings.Repeat("é", 900), "é")
	f.Fuzz(func(t *testing.T, text, query string) {
		kept, _ := narrow(markdownLines(text), query)
		for line := range strings.SplitSeq(kept, "\n") {
			if !strings.Contains(text, strings.TrimLeft(line, " ")) {
				t.Errorf("%q is not in the text", line)
			}
		}
	})
}
