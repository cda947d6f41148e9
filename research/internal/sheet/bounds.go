package sheet

import (
	"slices"
	"strings"
)

// bounds returns the rows of the table proper. Titles and notes fill far fewer cells than its rows do.
func bounds(rows [][]string) (start, end int) {
	counts := map[int]int{}
	usual := 0
	for _, row := range rows {
		n := filled(row)
		if counts[n] += n; counts[n] > counts[usual] {
			usual = n
		}
	}
	isTitle := func(row []string) bool {
		n := filled(row)
		commented := strings.HasPrefix(row[0], "# ") && n != usual
		labelled := n == 2 && usual > 3 // as in "Exported:", "2026-03-04"
		sparse := n < usual && (n == 1 || 2*n < usual)
		return sparse || labelled || commented
	}
	for start < len(rows)-1 && isTitle(rows[start]) {
		start++
	}
	start += headerAmong(rows[start:])
	// Below the table, a short row may be a record with empty cells. A note is a sentence, or has no room for the rest.
	isNote := func(row []string) bool {
		text := strings.Join(row, "")
		sentence := strings.Count(text, " ") >= 3 || strings.Contains(text, ": ")
		return usual > 1 && filled(row) == 1 && (len(row) == 1 || sentence)
	}
	end = len(rows)
	for end > start+2 && isNote(rows[end-1]) {
		end--
	}
	// Scattered cells are notes too, if some have words where the table has figures.
	sparse := end
	for sparse > start+2 && 2*filled(rows[sparse-1]) <= usual && !slices.ContainsFunc(rows[sparse-1], isFigure) {
		sparse--
	}
	if slices.ContainsFunc(rows[sparse:end], func(row []string) bool { return hasWordsUnderFigures(rows[sparse-1], row) }) {
		end = sparse
	}
	return start, end
}

func hasWordsUnderFigures(figures, row []string) bool {
	for i, cell := range row[:min(len(row), len(figures))] {
		if cell != "" && !isFigure(cell) && isFigure(figures[i]) {
			return true
		}
	}
	return false
}

func isTotal(row []string) bool {
	label := row[max(0, slices.IndexFunc(row, func(cell string) bool { return cell != "" }))]
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal", "итого", "合计", "合計"},
		strings.ToLower(strings.TrimSuffix(label, ":")))
}
