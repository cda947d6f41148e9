package researchtools

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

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

var (
	operatorPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)!=|<=|>=|==|[=<>~]| (?:not )?contains `) })
	// numberPattern takes a sign before or after a currency symbol, and a scale letter.
	numberPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([-−–(]?)\p{Sc}? ?(\d+(?:[.,'’]\d+|[ \x{a0}\x{202f}]\d{3}\b)*|\.\d+)([eE][-+]?\d+\b)?([kKMB]\b|[万萬亿億])?(\)?)`)
	})
)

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
		if _, ok := magnitude(c.value, false); !ok && strings.ContainsAny(c.operator, "<>") {
			return c, tool.Errorf("bad_argument", "Compare with a number or a date such as 2026-03-04", "%s cannot be ordered", c.value)
		}
		return c, nil
	}
	return condition{anyCell, "contains", text}, first
}

func fold(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

// columnOf finds the column with that name, or the only one that has it in its name.
func columnOf(names []string, name string) (int, error) {
	name = fold(strings.Trim(name, ` "'`))
	var near []int
	for i, have := range names {
		if fold(have) == name {
			return i, nil
		}
		if name != "" && strings.Contains(fold(have), name) {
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

// apply returns the rows that meet every condition, and counts those that
// failed only for want of a number or date to compare.
func (f *filter) apply(rows [][]string) (kept [][]string, incomparable int) {
	commas := make([]bool, len(f.conditions))
	for i, c := range f.conditions {
		commas[i] = c.column != anyCell && slices.ContainsFunc(rows, func(row []string) bool { return hasDecimalComma(row[c.column]) })
	}
	kept = [][]string{}
	for _, row := range rows {
		failed, doubtful := false, false
		for i, c := range f.conditions {
			holds, known := c.test(row, commas[i])
			failed, doubtful = failed || known && !holds, doubtful || !known
		}
		switch {
		case failed:
		case doubtful:
			incomparable++
		default:
			kept = append(kept, f.project(row))
		}
	}
	return kept, incomparable
}

func (c condition) test(row []string, decimalComma bool) (holds, known bool) {
	if c.column == anyCell {
		return slices.ContainsFunc(row, func(cell string) bool { return strings.Contains(fold(cell), fold(c.value)) }), true
	}
	cell := row[c.column]
	switch c.operator {
	case "contains", "~":
		return strings.Contains(fold(cell), fold(c.value)), true
	case "not contains":
		return !strings.Contains(fold(cell), fold(c.value)), true
	}
	have, haveOK := magnitude(cell, decimalComma)
	want, _ := magnitude(c.value, hasDecimalComma(c.value))
	_, wantDate := date(c.value)
	_, haveDate := date(cell)
	haveOK = haveOK && haveDate == wantDate
	switch c.operator {
	case "<":
		return have < want, haveOK
	case "<=":
		return have <= want, haveOK
	case ">":
		return have > want, haveOK
	case ">=":
		return have >= want, haveOK
	}
	// "20" equals "$20.00", but neither "Model 20" nor "20 to 30".
	_, err := strconv.ParseFloat(c.value, 64)
	at := numberPattern().FindAllStringIndex(cell, 2)
	amount := err == nil && len(at) == 1 && at[0][0] == 0
	equal := fold(cell) == fold(c.value) || haveOK && (amount || wantDate) && have == want
	return equal == (c.operator != "!="), true
}

// hasDecimalComma reports whether text holds a number that can only be read with one.
func hasDecimalComma(text string) bool {
	m := numberPattern().FindStringSubmatch(text)
	if m == nil {
		return false
	}
	comma, point := strings.LastIndexByte(m[2], ','), strings.LastIndexByte(m[2], '.')
	return comma > point && strings.Count(m[2], ",") == 1 && (point >= 0 || len(m[2])-comma != 4 || strings.HasPrefix(m[2], "0,")) ||
		comma < 0 && strings.Count(m[2], ".") > 1
}

// magnitude is the date that text is, or else the first number in it.
func magnitude(text string, decimalComma bool) (float64, bool) {
	if day, ok := date(text); ok {
		return float64(day.Unix()), true
	}
	// A price that is struck out is no longer the price.
	if before, rest, ok := strings.Cut(text, "~~"); ok {
		_, after, _ := strings.Cut(rest, "~~")
		text = before + " " + after
	}
	m := numberPattern().FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	digits := strings.Map(func(r rune) rune {
		switch {
		case r == ',' && decimalComma, r == '.' && !decimalComma:
			return '.'
		case r >= '0' && r <= '9':
			return r
		}
		return -1
	}, m[2])
	n, err := strconv.ParseFloat(digits+m[3], 64)
	n *= map[string]float64{"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}[m[4]]
	// A hyphen after a letter belongs to a name, as in "A-12"; brackets negate only a whole cell.
	if start := strings.HasPrefix(strings.TrimSpace(text), m[0]); m[1] == "−" || start && (m[1] == "-" || m[1] == "–" || m[1] == "(" && m[0] == strings.TrimSpace(text)) {
		n = -n
	}
	return n, err == nil
}

// date reads the spellings of a day that cannot be mistaken for another.
func date(text string) (time.Time, bool) {
	text = strings.TrimSpace(text)
	if len(text) > len(time.DateOnly) && text[4] == '-' {
		text = text[:len(time.DateOnly)]
	}
	for _, layout := range []string{time.DateOnly, "2006/01/02", "Jan 2, 2006", "January 2, 2006", "2 Jan 2006", "2 January 2006", "2.1.2006"} {
		if day, err := time.Parse(layout, text); err == nil {
			return day, true
		}
	}
	return time.Time{}, false
}
