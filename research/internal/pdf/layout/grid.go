package layout

import (
	"cmp"
	"math"
	"slices"
)

// narrowestColumn is in points. Rules that are closer are one double rule.
const narrowestColumn = 5

// walls returns where rules run down through the height of a line, from the left.
func (r rules) walls(l *line) (at []float64) {
	for _, rule := range r.down {
		crosses := rule.Top < l.middle() && l.middle() < rule.Bottom
		if x := (rule.Left + rule.Right) / 2; crosses && (len(at) == 0 || x-at[len(at)-1] > narrowestColumn) {
			at = append(at, x)
		}
	}
	return at
}

// gridAt returns the framed table that lines begin with, and how many lines it
// takes. Its rules give the columns, however its cells are aligned or filled.
func gridAt(lines []*line, r rules) (Block, int) {
	edges := r.walls(lines[0])
	if len(edges) < 2 || lines[0].Left < edges[0]-1 {
		return Block{}, 0
	}
	t := table{rules: r, framed: true}
	for i, l := range lines {
		walls := r.walls(l)
		if len(walls) < 2 || !sameFrame(walls, edges) || i > 0 && !r.leadsDown(edges[0], lines[i-1], l) {
			break
		}
		if t.lines = append(t.lines, l); len(walls) > len(edges) {
			edges = walls
		}
	}
	if len(edges) < 3 || len(edges) > maxColumns {
		return Block{}, 0
	}
	for i := 1; i < len(edges); i++ {
		t.columns = append(t.columns, Box{Left: edges[i-1] + 1, Right: edges[i] - 1})
	}
	unruled := 0 // lines with a gutter that has no rule
	for i, l := range t.lines {
		if t.lines[i] = inColumns(l, t.columns, r.walls(l)); len(l.runs) > len(t.lines[i].runs) {
			unruled++
		}
	}
	if 2*unruled > len(t.lines) {
		return Block{}, 0
	}
	slices.SortStableFunc(t.lines, func(a, b *line) int { return cmp.Compare(a.middle(), b.middle()) })
	rows := t.rows()
	// A frame around a page's columns of text fills them one after the other.
	if len(rows) < 2 || !slices.ContainsFunc(rows, func(row []string) bool { return countFilled(row) > 1 }) {
		return Block{}, 0
	}
	return Block{Rows: rows, Headed: isHeaded(rows)}, len(t.lines)
}

func sameFrame(a, b []float64) bool {
	return math.Abs(a[0]-b[0]) < 2 && math.Abs(a[len(a)-1]-b[len(b)-1]) < 2
}

// leadsDown reports whether the frame's side at x runs on from one line to the next, and does not end between two tables.
func (r rules) leadsDown(x float64, from, to *line) bool {
	reached := from.middle()
	for grew := true; grew && reached < to.middle(); {
		grew = false
		for _, rule := range r.down {
			if math.Abs(rule.Left-x) < 2 && rule.Top < reached+narrowestColumn && rule.Bottom > reached {
				reached, grew = rule.Bottom, true
			}
		}
	}
	return from.middle() < to.middle()+3*to.Height() && reached >= to.middle()
}

// inColumns regroups a line's words by the cell that each begins in. A cell that spans columns goes to its first.
func inColumns(l *line, columns []Box, walls []float64) *line {
	out := &line{Box: l.Box, passed: l.passed}
	for _, w := range l.words() {
		cell, _ := slices.BinarySearch(walls, w.Left+1)
		left := walls[min(max(cell-1, 0), len(walls)-2)]
		column := columns[max(0, slices.IndexFunc(columns, func(c Box) bool { return c.Right > left+1 }))]
		if last := len(out.runs) - 1; last >= 0 && out.runs[last].Left == column.Left {
			out.runs[last].words = append(out.runs[last].words, w)
		} else {
			out.runs = append(out.runs, run{Box{column.Left, l.Top, column.Right, l.Bottom}, []Word{w}})
		}
	}
	return out
}

func countFilled(row []string) (n int) {
	for _, cell := range row {
		if cell != "" {
			n++
		}
	}
	return n
}
