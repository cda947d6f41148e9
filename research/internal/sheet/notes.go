package sheet

import (
	"slices"
	"strings"
)

// setNotesAside moves the notes among rows start..end-1 behind the records, and returns where these end.
func (p part) setNotesAside(start, end int) int {
	if end-start < 3 || !isHeader(p.rows[start]) {
		return end
	}
	c := columnsOf(p.rows[start], p.rows[start+1:end])
	for _, gap := range slices.Backward(p.gaps) {
		if gap > start+1 && gap < end {
			if !all(p.rows[gap:end], c.isRemark) {
				break
			}
			end = gap
		}
	}
	var notes [][]string
	records := p.rows[: start+1 : end]
	for _, row := range p.rows[start+1 : end] {
		if c.isAside(row) {
			notes = append(notes, row)
		} else {
			records = append(records, row)
		}
	}
	copy(p.rows[len(records):], notes)
	return len(records)
}

func all(rows [][]string, test func([]string) bool) bool {
	return !slices.ContainsFunc(rows, func(row []string) bool { return !test(row) })
}

// columns is what a table's rows usually look like.
type columns struct {
	// used marks those with a name, or with a cell in many rows. numeric marks those that mostly hold figures.
	used, numeric []bool
	// width counts the columns that most rows fill.
	width int
}

func columnsOf(header []string, rows [][]string) columns {
	size := len(header)
	for _, row := range rows {
		size = max(size, len(row))
	}
	cells, figures := make([]int, size), make([]int, size)
	for _, row := range rows {
		if !hasNamedCell(header, row) {
			continue
		}
		for i, cell := range row {
			if cell != "" {
				cells[i]++
			}
			if isFigure(cell) {
				figures[i]++
			}
		}
	}
	c, fullest := columns{used: make([]bool, size), numeric: make([]bool, size)}, slices.Max(cells)
	for i := range size {
		usual := 2*cells[i] > fullest
		c.used[i], c.numeric[i] = usual || i < len(header) && header[i] != "", 2*figures[i] > cells[i]
		if usual {
			c.width++
		}
	}
	return c
}

func hasNamedCell(header, row []string) bool {
	for i := range min(len(header), len(row)) {
		if header[i] != "" && row[i] != "" {
			return true
		}
	}
	return false
}

// isAside recognises a row that is no record wherever it stands: it lies beside the table, or is one sentence.
func (c columns) isAside(row []string) bool {
	inside := false
	for i, cell := range row {
		inside = inside || cell != "" && c.used[i]
	}
	text := strings.Join(row, "")
	sentence := strings.Count(text, " ") >= 3 && (strings.HasSuffix(text, ".") || strings.Contains(text, ": "))
	return !inside || filled(row) == 1 && c.width > 1 && sentence
}

// isRemark recognises a row that is no record if it stands below the table, after an empty one.
func (c columns) isRemark(row []string) bool {
	labelled, measured := false, false
	for i, cell := range row {
		labelled = labelled || strings.HasSuffix(cell, ":")
		measured = measured || c.numeric[i] && isFigure(cell) && row[0] != ""
	}
	sparse := c.width > 2 && 2*filled(row) <= c.width+1
	switch {
	case isTotal(row):
		return false
	case labelled:
		return filled(row) <= 2
	default:
		return c.isAside(row) || sparse && !measured
	}
}
