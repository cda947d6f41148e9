// Package sheet finds the tables in rows of cells, as CSV files and spreadsheets hold them.
package sheet

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/compose"
)

// MaxCells bounds a file's rows times columns, empty cells included.
const MaxCells = 5_000_000

// ErrTooLarge means that there are more than [MaxCells].
var ErrTooLarge = fmt.Errorf("a table of more than %d million cells", MaxCells/1_000_000)

// Write adds rows, which may be ragged, to w as tables called name. Titles and
// notes around them become paragraphs. hidden counts the rows that the sheet has
// but does not show. Write changes rows.
func Write(w *compose.Writer, name string, rows [][]string, hidden int) error {
	width, margin := 0, math.MaxInt // the empty columns on the left
	for _, row := range rows {
		for i, cell := range row {
			if row[i] = strings.TrimSpace(cell); row[i] != "" {
				margin = min(margin, i)
			}
		}
		width = max(width, len(row))
	}
	if len(rows)*width > MaxCells {
		return ErrTooLarge
	}
	for i, row := range rows {
		rows[i] = row[min(margin, len(row)):]
	}
	for _, p := range parts(rows) {
		writePart(w, name, p, hidden)
	}
	return nil
}

func filled(row []string) (n int) {
	for _, cell := range row {
		if cell != "" {
			n++
		}
	}
	return n
}

// A part is the rows of one table, with its titles and notes.
type part struct {
	rows [][]string
	// gaps holds the rows that follow an empty one.
	gaps []int
}

// parts drops the empty rows, and starts a new table where names follow one and stand over figures.
func parts(rows [][]string) (all []part) {
	var p part
	hasFigures := false
	for i, row := range rows {
		if filled(row) == 0 {
			continue
		}
		if i > 0 && filled(rows[i-1]) == 0 {
			if hasFigures && i+1 < len(rows) && headsOtherColumns(row, rows[i+1], p.rows[len(p.rows)-1]) {
				all, p, hasFigures = append(all, p), part{}, false
			}
			p.gaps = append(p.gaps, len(p.rows))
		}
		p.rows, hasFigures = append(p.rows, row), hasFigures || slices.ContainsFunc(row, isFigure)
	}
	return append(all, p)
}

// headsOtherColumns reports whether row names the columns of next, which are not those of the row before.
func headsOtherColumns(row, next, before []string) bool {
	sameKinds := slices.EqualFunc(next, before, func(a, b string) bool { return isFigure(a) == isFigure(b) })
	names := filled(row) > 1 && filled(row) >= filled(next) && !slices.ContainsFunc(row, isFigure)
	return names && slices.ContainsFunc(next, isFigure) && !sameKinds
}

func isFigure(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsDigit) && !strings.ContainsFunc(cell, unicode.IsLetter)
}

func writePart(w *compose.Writer, name string, p part, hidden int) {
	rows := p.rows
	start, end := bounds(rows)
	end = p.setNotesAside(start, end)
	if start > 0 && start < end && joinGroups(rows[start-1], rows[start]) {
		rows, start, end = slices.Delete(rows, start-1, start), start-1, end-1
	}
	for _, row := range rows[:start] {
		w.Paragraph(strings.Join(row, " "))
	}
	if start == end {
		return
	}
	t := content.Table{Caption: name, Rows: rectangle(rows[start:end])}
	if header := t.Rows[0]; isHeader(header) {
		// Files that were joined together repeat their header.
		t.Headers, t.Rows = header, slices.DeleteFunc(t.Rows[1:], func(row []string) bool { return slices.Equal(row, header) })
	}
	if t.Headers != nil && len(t.Rows) > 1 && joinUnits(t.Headers, t.Rows[0], t.Rows[1]) {
		t.Rows = t.Rows[1:]
	}
	if last := len(t.Rows) - 1; last > 0 && isTotal(t.Rows[last]) {
		t.Rows, t.Footer = t.Rows[:last], [][]string{t.Rows[last]}
	}
	for _, row := range rows[end:] {
		t.Footer = append(t.Footer, []string{strings.TrimSpace(strings.Join(row, " "))})
	}
	if t.Total = len(t.Rows) + hidden; len(t.Rows) == 0 {
		w.Paragraph(strings.Join(t.Headers, " | "))
		return
	}
	w.Table(t)
}

// rectangle pads rows to one length, without the columns that are empty throughout.
func rectangle(rows [][]string) [][]string {
	var used []bool
	for _, row := range rows {
		used = append(used, make([]bool, max(0, len(row)-len(used)))...)
		for i, cell := range row {
			used[i] = used[i] || cell != ""
		}
	}
	out := make([][]string, len(rows))
	for y, row := range rows {
		row = append(row, make([]string, len(used)-len(row))...)
		out[y] = row[:0]
		for i, cell := range row {
			if used[i] {
				out[y] = append(out[y], cell)
			}
		}
	}
	return out
}
