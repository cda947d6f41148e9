package value

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/forms/internal/words"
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
