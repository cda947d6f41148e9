package quantity_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/extract/internal/quantity"
)

func describeQuantities(all []quantity.Quantity) string {
	var out []string
	for _, q := range all {
		number := q.Digits
		if f, ok := q.Float(); ok {
			number = strconv.FormatFloat(f, 'f', -1, 64)
		}
		out = append(out, strings.TrimSpace(number+" "+q.Unit.Kind))
	}
	return strings.Join(out, "; ")
}

func TestQuantities(t *testing.T) {
	for text, want := range map[string]string{
		"3 offers from $240":                       "3; 240 $",
		"-$5, $-5, −5 and minus 5":                 "-5 $; -5 $; -5; -5",
		"A-12, 10-20, 5%-10% and 2019–2020":        "12; 10; 20; 5 %; 10 %; 2019; 2020",
		"1,200 or 12 500 or .5 or 1e3 or 2^10":     "1200; 12500; 0.5; 1000; 1024",
		"1.1k, $8M, 8m, 3 million, 2 mil millones": "1100; 8000000 $; 8 length; 3000000; 2000000000",
		"人口为3.5亿，零下15度":                            "350000000; -15",
		"١٢٣٤ and 12,34,567 and %50":               "1234; 1234567; 50 %",
		"utf8, x_1, v15.2.1, the 1990s":            "15.2.1; 1990",
		"a 64-bit value, 4MB, 200 ms, 5 per cent":  "64 data; 4 data; 200 time; 5 %",
		"Ada,93,120 and [1,2,3]":                   "93; 120; 1; 2; 3",
		"5 millionaires, 61.4 gigawatt-hours":      "5; 61.4 energy",
		"3,5 % und 1.200 Gäste für 1.234,56 €":     "3.5 %; 1200; 1234.56 €",
	} {
		if got := describeQuantities(quantity.Scan(text, quantity.DecimalMark(text))); got != want {
			t.Errorf("%q: %s, want %s", text, got, want)
		}
	}
}

func TestSpelledQuantities(t *testing.T) {
	got := describeQuantities(quantity.Spelled("Four megabytes, a cat, an hour, twenty-five, two hundred million, one two, a dozen"))
	if want := "4 data; 1 time; 25; 200000000; 1; 2; 12"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEqualAndRoundedQuantities(t *testing.T) {
	for _, c := range []struct {
		said, source  string
		equal, rounds bool
	}{
		{"8 kB", "8192 bytes", true, true},
		{"8 bytes", "64 bits", true, true},
		{"1.6 km", "1 mile", true, true},
		{"68 °F", "20 °C", true, true},
		{"$0.008 billion", "$8 million", true, true},
		{"3.1", "3.099", false, true},
		{"2 billion", "2147483647", false, true},
		{"9223372036854775806", "9223372036854775807", false, true},
		{"100", "140", false, false},
		{"3.4", "3.1", false, false},
		{"4 GB", "4MB", false, false},
		{"5 MW", "5 mW", false, false},
		{"€8", "$8", false, false},
		{"$8 billion", "$8", false, false},
		{"1.2.3", "1.2.4", false, false},
	} {
		said, source := quantity.Scan(c.said, '.')[0], quantity.Scan(c.source, '.')[0]
		if said.Equals(source) != c.equal || said.Rounds(source) != c.rounds {
			t.Errorf("%s for %s: equal %v, rounds %v", c.said, c.source, said.Equals(source), said.Rounds(source))
		}
	}
}

func TestQuantityProperties(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	read := func(format string, n int) quantity.Quantity { return quantity.Scan(fmt.Sprintf(format, n), '.')[0] }
	properties.Property("a conversion equals its source, and the next number does not", prop.ForAll(func(n int) bool {
		minutes := read("%d minutes", n)
		return read("%d s", 60*n).Equals(minutes) && !read("%d minutes", n+1).Equals(minutes)
	}, gen.IntRange(-5000, 5000)))
	properties.TestingRun(t, gopter.NewFormatedReporter(false, 100, t.Output()))
}

func FuzzQuantities(f *testing.F) {
	f.Add("-$8.5 billion, 3,5 % und 1.200 €, ▲2万, %50, 5k%, 2 mil millones, ٣½k, 10⁻³, 1e999 twenty-one hours 5 $.5")
	f.Fuzz(func(t *testing.T, text string) {
		for _, all := range [][]quantity.Quantity{quantity.Scan(text, '.'), quantity.Scan(text, ','), quantity.Spelled(text)} {
			end := 0
			for _, q := range all {
				if q.Start < end || q.End <= q.Start || q.End > len(text) {
					t.Fatalf("%+v is out of place", q)
				}
				end = q.End
			}
		}
	})
}
