package researchtools

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/extract/value/words"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const anyCell = -1

// filter selects rows and columns.
type filter struct {
	conditions []condition
	columns    []int
}

type condition struct {
	column          int
	operator, value string
}

var operatorPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)!=|<=|>=|==|[=<>~]| (?:not )?contains `) })

func newFilter(names, where, columns []string) (*filter, error) {
	f := new(filter)
	for _, text := range where {
		c, err := parseCondition(names, text)
		if err != nil {
			return nil, err
		}
		f.conditions = append(f.conditions, c)
	}
	for _, name := range columns {
		// A shell user writes them as one argument.
		parts := strings.Split(name, ",")
		if _, err := columnOf(names, name); err == nil {
			parts = []string{name}
		}
		for _, part := range parts {
			i, err := columnOf(names, part)
			if err != nil {
				return nil, err
			}
			f.columns = append(f.columns, i)
		}
	}
	return f, nil
}

func parseCondition(names []string, text string) (condition, error) {
	var first error
	// A column's own name may hold an operator, so each place is tried.
	for _, at := range operatorPattern().FindAllStringIndex(text, 8) {
		column, err := columnOf(names, text[:at[0]])
		if err != nil {
			first = cmp.Or(first, err)
			continue
		}
		c := condition{column, strings.ToLower(strings.TrimSpace(text[at[0]:at[1]])), strings.Trim(text[at[1]:], ` "'`)}
		if strings.ContainsAny(c.operator, "<>") && value.Condition(c.operator, c.value, nil) == nil {
			return c, tool.Errorf("bad_argument", "Compare with a number or a date such as 2026-03-04", "%s cannot be ordered", c.value)
		}
		return c, nil
	}
	return condition{anyCell, "contains", text}, first
}

// columnOf finds the column with that name, or the only one that has it in its name.
func columnOf(names []string, name string) (int, error) {
	name = words.Fold(strings.Trim(name, ` "'`))
	var near []int
	for i, have := range names {
		if words.Fold(have) == name {
			return i, nil
		}
		if name != "" && strings.Contains(words.Fold(have), name) {
			near = append(near, i)
		}
	}
	if len(near) == 1 {
		return near[0], nil
	}
	return 0, tool.Errorf("bad_argument", "Use one of those", "no single column is named %s; there are %s", name, names[:min(len(names), 30)])
}

func (f *filter) searchesAnyCell() bool {
	return slices.ContainsFunc(f.conditions, func(c condition) bool { return c.column == anyCell })
}

func (f *filter) project(row []string) []string {
	if len(f.columns) == 0 {
		return row
	}
	cells := make([]string, len(f.columns))
	for i, column := range f.columns {
		cells[i] = row[column]
	}
	return cells
}

// apply returns the rows that meet every condition. Of each row that failed
// only because a cell could not be compared, it returns that cell.
func (f *filter) apply(rows [][]string) (kept [][]string, unclear []string) {
	tests := make([]rowTest, len(f.conditions))
	for i, c := range f.conditions {
		tests[i] = c.over(rows)
	}
	kept = [][]string{}
	for _, row := range rows {
		failed, doubtful := false, -1
		for i, test := range tests {
			holds, known := test(row)
			if failed = failed || known && !holds; !known {
				doubtful = f.conditions[i].column
			}
		}
		switch {
		case failed:
		case doubtful >= 0:
			unclear = append(unclear, row[doubtful])
		default:
			kept = append(kept, f.project(row))
		}
	}
	return kept, unclear
}

type rowTest func(row []string) (holds, known bool)

// over returns the condition's test for these rows, whose column shows how its numbers are written.
func (c condition) over(rows [][]string) rowTest {
	want := words.Fold(c.value)
	contains := func(cell string) bool { return strings.Contains(words.Fold(cell), want) }
	if c.column == anyCell {
		return func(row []string) (bool, bool) { return slices.ContainsFunc(row, contains), true }
	}
	if c.operator == "~" || strings.HasSuffix(c.operator, "contains") {
		return func(row []string) (bool, bool) {
			return contains(row[c.column]) == (c.operator != "not contains"), true
		}
	}
	cells := make([]string, len(rows))
	for i, row := range rows {
		cells[i] = row[c.column]
	}
	test := value.Condition(c.operator, c.value, cells)
	return func(row []string) (bool, bool) { return test(row[c.column]) }
}
