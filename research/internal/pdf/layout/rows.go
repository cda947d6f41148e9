package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// cells is a line's words by column.
type cells [][]Word

func (t *table) cellsOf(l *line) cells {
	c := make(cells, len(t.columns))
	for _, r := range l.runs {
		at := max(0, slices.IndexFunc(t.columns, func(column Box) bool { return column.Gap(r.Box) <= 0 }))
		c[at] = append(c[at], r.words...)
	}
	return c
}

// rows joins the lines of wrapped cells.
func (t *table) rows() [][]string {
	ruledAbove, ruled := make([]bool, len(t.lines)), 0
	for i := 1; i < len(t.lines); i++ {
		l := t.lines[i]
		if ruledAbove[i] = t.crosses(Box{l.Left, t.lines[i-1].Bottom - 0.1*l.Height(), l.Right, l.middle()}); ruledAbove[i] {
			ruled++
		}
	}
	// A grid has a rule under every row. A file that draws column by column passes every line.
	walled := t.framed || t.isRuled(t.lines[0])
	grid := walled && ruled >= 2 || ruled >= 3 && 3*ruled >= len(t.lines)
	byRow := slices.ContainsFunc(t.lines[1:], func(l *line) bool { return !l.passed })

	var rows [][]string
	var above cells // the last line of each cell in the current row
	for i, l := range t.lines {
		here := t.cellsOf(l)
		goesOn := i > 0 && !ruledAbove[i] && !stacksNumbers(above, here)
		sameRow := grid || byRow && l.passed
		if !goesOn || !sameRow && !t.wraps(above, here) {
			rows, above = append(rows, make([]string, len(t.columns))), make(cells, len(t.columns))
		}
		row := rows[len(rows)-1]
		if grid {
			t.spreadMerged(here, l)
		}
		for column, words := range here {
			if len(words) > 0 {
				row[column], above[column] = joinLines(row[column], spell(words)), words
			}
		}
	}
	return rows
}

// spreadMerged repeats a cell in the empty columns beside it, where the rule that parts them in the first row is missing.
func (t *table) spreadMerged(here cells, l *line) {
	parted := func(i int, l *line) bool {
		a, b := t.columns[i-1], t.columns[i]
		return t.part(Box{a.Left, l.Top, a.Left + 2, l.Bottom}, Box{b.Right - 2, l.Top, b.Right, l.Bottom})
	}
	merged := func(i int) bool { return (t.framed || parted(i, t.lines[0])) && !parted(i, l) }
	for i := 1; i < len(here); i++ {
		if len(here[i]) == 0 && merged(i) {
			here[i] = here[i-1]
		}
	}
	for i := len(here) - 1; i > 0; i-- {
		if len(here[i-1]) == 0 && merged(i) {
			here[i-1] = here[i]
		}
	}
}

// stacksNumbers reports a number under a number, which is another row whatever else speaks against it.
func stacksNumbers(above, here cells) bool {
	for column, words := range here {
		if isNumber(spell(words)) && isNumber(spell(above[column])) {
			return true
		}
	}
	return false
}

func isNumber(text string) bool {
	return strings.ContainsFunc(text, unicode.IsDigit) && !strings.ContainsFunc(text, unicode.IsLetter)
}

// wraps reports whether a line only holds what did not fit into some of the cells above it.
func (t *table) wraps(above, here cells) bool {
	filled, had, lower := 0, 0, false
	for column, words := range here {
		if len(above[column]) > 0 {
			had++
		}
		if len(words) == 0 {
			continue
		}
		if !overflows(above[column], words[0], t.columns[column]) {
			return false
		}
		first, _ := utf8.DecodeRuneInString(words[0].Text)
		filled, lower = filled+1, lower || !unicode.IsUpper(first)
	}
	return filled < had && (lower || filled == 1 && len(here[0]) == 0)
}

// overflows reports whether next is the word that a cell's line had no room for.
func overflows(before []Word, next Word, column Box) bool {
	if len(before) == 0 {
		return false
	}
	line := runOf(before)
	closeBelow := next.Top-line.Bottom < 0.6*line.Height()
	phrase := len(before) > 1 || line.Width() > 6*line.Height()
	return closeBelow && phrase && line.Width()+next.Width()+line.Height() > column.Width()
}

// isHeaded takes the first row for the columns' names, unless it holds figures like the rows below or is a term with its definition.
func isHeaded(rows [][]string) bool {
	for _, cell := range rows[0] {
		year := len(cell) == 4 && isDigits(cell)
		sentence := len(cell) > 70 || strings.HasSuffix(cell, ".") && len(cell) > len("Order No.")
		if isNumber(cell) && !year || sentence {
			return false
		}
	}
	return !strings.HasSuffix(rows[0][0], ":")
}
