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
		return n == 1 && usual > 1 || 2*n < usual || n == 2 && usual > 3 || commented
	}
	for start < len(rows)-1 && isTitle(rows[start]) {
		start++
	}
	start += headerAmong(rows[start:])
	// Below the table, a short row may be a record with empty cells. A note is a sentence, or has no room for the rest.
	isNote := func(row []string) bool {
		text := strings.Join(row, "")
		return usual > 1 && filled(row) == 1 && (len(row) == 1 || strings.Count(text, " ") >= 3 || strings.Contains(text, ": "))
	}
	end = len(rows)
	for end > start+2 && isNote(rows[end-1]) {
		end--
	}
	// Scattered cells are notes too, if some have words where the table has figures.
	sparse := end
	for sparse > start+2 && 3*filled(rows[sparse-1]) <= usual && !slices.ContainsFunc(rows[sparse-1], isFigure) {
		sparse--
	}
	if slices.ContainsFunc(rows[sparse:end], func(row []string) bool { return hasWordsUnderFigures(rows[sparse-1], row) }) {
		end = sparse
	}
	return start, end
}

// headerAmong returns the index of the first full row, if it has only names, stands over figures and
// follows rows with gaps. Otherwise it is 0. A header's first cell is often empty, and is no gap.
func headerAmong(rows [][]string) int {
	const reach = 10
	for i := 0; i < min(reach, len(rows)-1); i++ {
		row, next := rows[i], rows[i+1]
		if slices.ContainsFunc(row, isFigure) || i == 0 && filled(row[1:]) >= filled(next)-1 && row[0] == "" {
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

func hasWordsUnderFigures(figures, row []string) bool {
	for i, cell := range row[:min(len(row), len(figures))] {
		if cell != "" && !isFigure(cell) && isFigure(figures[i]) {
			return true
		}
	}
	return false
}

// isHeader holds unless the row has a figure. Years and months that run along it do name columns.
func isHeader(row []string) bool {
	figures, periods := 0, 0
	for _, cell := range row {
		if !isFigure(cell) {
			continue
		}
		if figures++; len(cell) >= 4 && cell[:4] >= "1900" && cell[:4] < "2100" && (len(cell) == 4 || cell[4] == '-') {
			periods++
		}
	}
	return figures == 0 || periods == figures && periods > 1 || 4*figures < filled(row) && len(row) > 8
}

func isTotal(row []string) bool {
	label := row[max(0, slices.IndexFunc(row, func(cell string) bool { return cell != "" }))]
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal", "итого", "合计", "合計"},
		strings.ToLower(strings.TrimSuffix(label, ":")))
}
