package value_test

import (
	"testing"

	"github.com/readback-mcp/readback/extract/value"
)

func TestAConditionGoesByMeaning(t *testing.T) {
	// Each cell meets it (+), does not (-), or cannot be told (?).
	for _, c := range []struct {
		operator, want string
		column         []string
		verdicts       string
	}{
		{"<", "20", []string{"$19.99", "3 offers from $240", "~~$30~~ $15", "$10 to $30", "ask us"}, "+-+??"},
		{"<", "0", []string{"-$5", "$-5", "(5.00)", "5.00-", "5"}, "++++-"},
		{">", "1 GB", []string{"900 MB", "2 GB", "3 kg"}, "-+?"},
		{">", "5", []string{"900 MB", "2 GB"}, "??"},
		{">=", "1200", []string{"1.200", "3,50", "999,99"}, "+--"},
		{">", "4", []string{"3 out of 5", "4.5/5"}, "-+"},
		{">", "2026-03-10", []string{"04/05/2026", "28/02/2026", "March 11, 2026"}, "+-+"},
		{">", "2026-03-10", []string{"04/02/2026"}, "?"},
		{"=", "5", []string{"5.0", "Model 5", "6"}, "+--"},
		{"!=", "Zürich", []string{"ZURICH", "Bern"}, "-+"},
	} {
		test, got := value.Condition(c.operator, c.want, c.column), ""
		for _, cell := range c.column {
			switch meets, sure := test(cell); {
			case !sure:
				got += "?"
			case meets:
				got += "+"
			default:
				got += "-"
			}
		}
		if got != c.verdicts {
			t.Errorf("%q %s %s: got %s, want %s", c.column, c.operator, c.want, got, c.verdicts)
		}
	}
	if value.Condition("<", "cheap", nil) != nil {
		t.Error("a word has an order")
	}
}
