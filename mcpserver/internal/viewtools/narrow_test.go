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

const shop = `main
 h2 Drinks
 - h3 Green tea
  2.50 €
  button "Add" [e1]
 - h3 Black coffee
  3 €
  button "Add" [e2]
 h2 Account
 form [e3]
  textbox "Email" [e4]
  textbox "Password" [e5] password
 Total
 5.50 €
 table 3 rows
  Name | Town
  Ada Wong | 東京都港区
  Ada Byron | Leeds`

func TestNarrowKeepsMatchesWithTheirContext(t *testing.T) {
	const table = " table 3 rows\n  Name | Town\n"
	for query, want := range map[string]string{
		"black coffee":   " - h3 Black coffee\n  3 €\n  button \"Add\" [e2]",
		"2.50":           " - h3 Green tea\n  2.50 €\n  button \"Add\" [e1]",
		"email password": " form [e3]\n  textbox \"Email\" [e4]\n  textbox \"Password\" [e5] password",
		"total":          " h2 Account\n Total\n 5.50 €",
		"byron, ada":     table + "  Ada Byron | Leeds",
		"港区":             table + "  Ada Wong | 東京都港区",
		"lee":            table + "  Ada Byron | Leeds",
		"e5":             " form [e3]\n  textbox \"Password\" [e5] password",
		"zeppelin":       "",
	} {
		if got, _ := narrow(shop, query); got != want {
			t.Errorf("%q kept:\n%s\nwant:\n%s", query, got, want)
		}
	}
	if got, _ := narrow("text\n| A | B |\n|---|---|\n| x | 1 |\n| y | 2 |", "y"); got != "| A | B |\n| y | 2 |" {
		t.Errorf("a Markdown row came as:\n%s", got)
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
	f.Add(shop, "ada")
	f.Add(" \n  - \n|\ntable \n x", "|")
	f.Add(strings.Repeat("é", 900), "é")
	f.Fuzz(func(t *testing.T, text, query string) {
		kept, _ := narrow(text, query)
		for line := range strings.SplitSeq(kept, "\n") {
			if !strings.Contains(text, strings.TrimLeft(line, " ")) {
				t.Errorf("%q is not in the text", line)
			}
		}
	})
}
