package value

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/extract/value/words"
)

// monthNames has a line for each month: its long and short names in 35
// languages, as the Unicode CLDR gives them.
//
//go:embed months.txt
var monthNames string

// months maps a folded name to its month. A name that means different months in
// different languages (listopad) maps to 0, unless it is English.
var months = sync.OnceValue(func() map[string]int {
	all := map[string]int{}
	lines := strings.Split(strings.TrimSpace(monthNames), "\n")
	for i, line := range lines {
		for _, name := range strings.Fields(words.Fold(line)) {
			if month, seen := all[name]; seen && month != i+1 {
				all[name] = 0
			} else {
				all[name] = i + 1
			}
		}
	}
	for i, line := range lines {
		english := strings.Fields(line)[0]
		all[english], all[english[:3]] = i+1, i+1
	}
	return all
})

// Month returns the month, from 1, that a name stands for, or 0.
func Month(name string) int { return months()[strings.TrimSuffix(words.Fold(name), ".")] }

// FindMonth returns the first month and year that text names, as the heading of
// a calendar does: "March 2026", "2026年3月", "2026-03-17".
func FindMonth(text string) (Date, bool) {
	var d Date
	all := words.Split(text)
	for i, w := range all {
		n, err := strconv.Atoi(w)
		switch {
		case err == nil && len(w) == 4 && d.Year == 0:
			d.Year = n
		case d.Month > 0:
		case err == nil && isCalledMonth(all, i):
			d.Month = n
		default:
			d.Month = months()[w]
		}
	}
	if whole, err := ParseDate(text); err == nil {
		d = Date{Year: whole.Year, Month: whole.Month}
	}
	return d, d.valid()
}

// isCalledMonth reports whether the word for "month" stands beside number i, as in "3月" and "tháng 3".
func isCalledMonth(all []string, i int) bool {
	return i+1 < len(all) && words.Among(all[i+1], "月 월") || i > 0 && all[i-1] == "thang"
}
