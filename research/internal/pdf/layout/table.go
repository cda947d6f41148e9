package layout

import (
	"cmp"
	"math"
	"slices"
)

const maxColumns = 64

// A table is lines whose runs stand in columns with clear gutters between them.
type table struct {
	rules
	lines   []*line
	columns []Box // from the left
	spread  int   // lines of several runs
	step    float64
	framed  bool // its columns are those of its rules
}

// tableAt returns the table that lines begin with, and how many lines it takes.
func tableAt(lines []*line, r rules) (Block, int) {
	t := table{rules: r}
	if len(lines[0].runs) < 2 || lines[0].pitch > 0 && !t.isRuled(lines[0]) {
		return Block{}, 0
	}
	for _, l := range lines {
		if isContentsEntry(l) || !t.isNear(l) || !t.take(l) {
			break
		}
	}
	if !t.isConvincing() {
		return Block{}, 0
	}
	t.joinOffsetColumns()
	rows := t.rows()
	if len(rows) < 2 {
		return Block{}, 0
	}
	return Block{Rows: rows, Headed: isHeaded(rows)}, len(t.lines)
}

func (t *table) isRuled(l *line) bool {
	for i := 1; i < len(l.runs); i++ {
		if t.part(l.runs[i-1].Box, l.runs[i].Box) {
			return true
		}
	}
	return false
}

// isNear reports whether l follows as closely as a row would. A lone run could
// be the next paragraph, so it must keep the table's own spacing.
func (t *table) isNear(l *line) bool {
	if len(t.lines) == 0 {
		return true
	}
	last := t.lines[len(t.lines)-1]
	down := l.middle() - last.middle()
	if len(l.runs) > 1 || l.passed {
		return down > 0 && down < 3.5*last.Height()
	}
	return down > 0 && down < max(1.1*t.step, 1.5*last.Height()) && l.Height() < 1.25*last.Height()
}

// take adds l, unless it would close a gutter or shows that the lines so far have too few.
func (t *table) take(l *line) bool {
	var runs []run
	for _, r := range l.runs {
		runs = append(runs, t.split(r, len(l.runs) > 1 && t.spread >= 2)...)
	}
	columns, used := slices.Clone(t.columns), map[int]bool{}
	for _, r := range runs {
		at := under(t.columns, r.Box)
		switch {
		case len(at) > 1, len(at) == 1 && used[at[0]] && t.spread < 3:
			return false
		case len(at) == 1:
			columns[at[0]], used[at[0]] = columns[at[0]].Union(r.Box), true
		case len(runs) == 1 && !l.passed:
			return false
		default:
			columns = append(columns, r.Box)
		}
	}
	if len(columns) > maxColumns {
		return false
	}
	slices.SortFunc(columns, func(a, b Box) int { return cmp.Compare(a.Left, b.Left) })
	if len(t.lines) > 0 {
		t.step = max(t.step, l.middle()-t.lines[len(t.lines)-1].middle())
	}
	if len(runs) > 1 {
		t.spread++
	}
	t.columns, t.lines = columns, append(t.lines, &line{Box: l.Box, runs: runs, passed: l.passed})
	return true
}

// under returns the indexes of the columns that box reaches into.
func under(columns []Box, box Box) (at []int) {
	for i, column := range columns {
		if column.Gap(box) < 0 {
			at = append(at, i)
		}
	}
	return at
}

// split parts the cells of a run that are too close to have been told apart,
// where a word starts exactly as a column does. In a row of a table that is
// already plain, what still reaches into the next column is a cell that spans it.
func (t *table) split(r run, inRow bool) []run {
	at := under(t.columns, r.Box)
	if len(at) < 2 {
		return []run{r}
	}
	for i := 1; i < len(r.words); i++ {
		w := r.words[i]
		starts := slices.ContainsFunc(t.columns, func(c Box) bool { return math.Abs(w.Left-c.Left) < 1 })
		if starts && (inRow || w.Gap(r.words[i-1].Box) > 0.4*w.Height()) {
			return append(t.split(runOf(r.words[:i]), inRow), t.split(runOf(r.words[i:]), inRow)...)
		}
	}
	if inRow {
		r.Box = t.columns[at[0]]
	}
	return []run{r}
}

// isConvincing rules out two lines of justified text whose wide spaces happen to meet.
func (t *table) isConvincing() bool {
	if t.spread != 2 || t.isRuled(t.lines[0]) {
		return t.spread >= 2
	}
	for i := 1; i < len(t.columns); i++ {
		if t.columns[i-1].Gap(t.columns[i]) < t.lines[0].Height() {
			return false
		}
	}
	return true
}

// joinOffsetColumns mends a column whose heading is aligned otherwise than its
// values, so that they do not overlap: one part has only the heading, and its neighbour has none.
func (t *table) joinOffsetColumns() {
	fills := func(lines []*line, column Box) bool {
		return slices.ContainsFunc(lines, func(l *line) bool {
			return slices.ContainsFunc(l.runs, func(r run) bool { return r.Gap(column) < 0 })
		})
	}
	headOnly := func(column Box) bool { return !fills(t.lines[1:], column) }
	headless := func(column Box) bool { return !fills(t.lines[:1], column) }
	for i := len(t.columns) - 1; i > 0; i-- {
		a, b := t.columns[i-1], t.columns[i]
		if offset := headOnly(a) && headless(b) || headless(a) && headOnly(b); offset && !t.part(a, b) {
			t.columns = slices.Replace(t.columns, i-1, i+1, a.Union(b))
		}
	}
}
