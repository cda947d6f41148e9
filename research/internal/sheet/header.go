package sheet

import (
	"cmp"
	"slices"
	"strings"
)

// headerAmong returns the index of the first full row, if it has only names, stands over figures and
// follows rows with gaps. Otherwise it is 0. A header's first cell is often empty, and is no gap.
func headerAmong(rows [][]string) int {
	const reach = 10
	fullest := 0
	for _, row := range rows[:min(reach, len(rows))] {
		fullest = max(fullest, filled(row))
	}
	for i := 0; i < min(reach, len(rows)-1); i++ {
		row, next := rows[i], rows[i+1]
		if !isHeader(row) || i == 0 && row[0] == "" && filled(row) >= fullest-1 {
			break
		}
		if filled(row) >= filled(next) && hasWordsUnderFigures(next, row) {
			if slices.ContainsFunc(rows[:i], func(above []string) bool { return filled(above) >= filled(row) }) {
				break
			}
			return i
		}
	}
	return 0
}

// isHeader holds unless the row has a figure. Years and months that run along it do name columns.
func isHeader(row []string) bool {
	figures, periods := 0, 0
	for _, cell := range row {
		if !isFigure(cell) {
			continue
		}
		if figures++; isPeriod(cell) && len(cell) <= len("2026-03") {
			periods++
		}
	}
	fewAmongMany := 4*figures < filled(row) && len(row) > 8
	return figures == 0 || periods == figures && periods > 1 || fewAmongMany
}

// isPeriod holds for "2026" and "2026-03".
func isPeriod(cell string) bool {
	year, _, _ := strings.Cut(cell, "-")
	return len(year) == 4 && year >= "1900" && year < "2100"
}

// joinGroups puts the names in the row above before those of a header that repeats itself, as in "2024 / Q1", and reports whether it did.
func joinGroups(above, header []string) bool {
	names := slices.DeleteFunc(slices.Sorted(slices.Values(header)), func(name string) bool { return name == "" })
	if len(slices.Compact(names)) == filled(header) || filled(above) < 2 || !isHeader(header) {
		return false
	}
	group := ""
	for i, name := range header {
		if i < len(above) {
			group = cmp.Or(above[i], group)
		}
		if group != "" && name != "" && name != group {
			header[i] = group + " / " + name
		}
	}
	return true
}

// joinUnits adds a row of units to the header, and reports whether it is one: it names no record, and has words where the next has figures.
func joinUnits(header, row, next []string) bool {
	if row[0] != "" && row[0][0] != '(' || slices.ContainsFunc(row, isFigure) || !hasWordsUnderFigures(next, row) {
		return false
	}
	for i, unit := range row {
		if unit = strings.Trim(unit, "()[]-"); unit != "" {
			header[i] += " (" + unit + ")"
		}
	}
	return true
}
