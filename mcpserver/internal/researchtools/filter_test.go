package researchtools

import (
	"slices"
	"strings"
	"testing"
)

func TestFilter(t *testing.T) {
	for _, c := range []struct {
		cells, where, want string
		incomparable       int
	}{
		{"$9.99;$1,200;$20.00;on request", "value < 20", "$9.99", 1},
		{"$9.99;$1,200;$20.00", "Value = 20", "$20.00", 0},
		{"9,99 €;1.200 €;1 450,50 €", "value >= 1000", "1.200 €;1 450,50 €", 0},
		{"-3;−4;(5);A-12;7 (est.)", "value<0", "-3;−4;(5)", 0},
		{"–5;10–20;3万;4–8", "value < 11", "–5;4–8", 1},
		{"3 offers from $240;2 for $15;$30 (save $5);$12 to $40", "value < 20", "2 for $15", 1},
		{"-$5;$-6;−$7;€−8;-9 €;$4", "value < 0", "-$5;$-6;−$7;€−8;-9 €", 0},
		{"4.5 out of 5;3/5;3.5 (120 reviews);$3 per 100 g", "value > 4", "4.5 out of 5", 0},
		{"500 MB;2 GB;7 kg", "value > 1 GB", "2 GB", 1},
		{"500 MB;2 GB", "value > 100", "", 2},
		{"03.04.2026;2026-01-05T10:00:00Z;5 mars 2026", "value >= 2026-03-05", "03.04.2026;5 mars 2026", 0},
		{"2026-01-05;2026-02-01", "value = 2026-02", "2026-02-01", 0},
		{"31/01/2026;03/04/2026;02/03/2026", "value > 2026-03-15", "03/04/2026", 0},
		{"45.25-;20.-;2019-", "value < 0", "45.25-", 0},
		{"Crème;Cream", "value = creme", "Crème", 0},
		{"900;1.2k;3M;1e2", "value > 1,000", "1.2k;3M", 0},
		{"~~$30~~ $15;$25", "value < 20", "~~$30~~ $15", 0},
		{"2026-01-05;Mar 4, 2026;12;03/04/2026", "value > 2026-02-01", "Mar 4, 2026", 2},
		{"Model 20;20;20 to 30", "value = 20", "20", 0},
		{"In stock;Out of stock", `value = "in  stock"`, "In stock", 0},
		{"In stock;Out of stock", "value != in stock", "Out of stock", 0},
		{"a=b;c", "value contains =", "a=b", 0},
		{"Brass;Tin", "value not contains bra", "Tin", 0},
		{"Brass;Tin", "TIN", "Tin", 0},
	} {
		var rows [][]string
		for cell := range strings.SplitSeq(c.cells, ";") {
			rows = append(rows, []string{"", cell})
		}
		f, err := newFilter([]string{"Size <mm>", "Value (net)"}, []string{c.where}, []string{"value"})
		if err != nil {
			t.Fatal(err)
		}
		kept, unclear := f.apply(rows)
		incomparable := len(unclear)
		if got := strings.Join(slices.Concat(kept...), ";"); got != c.want || incomparable != c.incomparable {
			t.Errorf("%s where %s: %s, and %d incomparable", c.cells, c.where, got, incomparable)
		}
	}
}

func FuzzFilter(f *testing.F) {
	f.Add("price <= 1.234,5", "(€1 200)")
	f.Fuzz(func(t *testing.T, where, cell string) {
		filter, err := newFilter([]string{"price"}, []string{where}, nil)
		if err != nil {
			return
		}
		if kept, unclear := filter.apply([][]string{{cell}}); len(kept)+len(unclear) > 1 {
			t.Fatal("one row was counted twice")
		}
	})
}
