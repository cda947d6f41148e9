package extract

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/readback-mcp/readback/extract/internal/chars"
	"github.com/readback-mcp/readback/extract/internal/quantity"
)

// A figure is a number of a sentence or a passage, with each way to read it.
type figure struct {
	quantity.Quantity
	text     string
	readings []quantity.Quantity
	// about holds the stems of what it is given for: its column's header, or the words around it.
	about []string
	// after is the last of those before it, lead the word right before it, and year the one that it is given for.
	after, lead, year string
	column, inDate    bool
}

// decimalMark is a point in English, where "3,5" is a list.
func (w *words) decimalMark() rune {
	if strings.Count(w.keys, " the ")*100 > len(w.list) {
		return '.'
	}
	return quantity.DecimalMark(w.text)
}

// figures returns the numbers of a text that are not struck out, in order.
func (r *reading) figures(mark rune) []figure {
	all := quantity.Scan(r.text, mark)
	if r.english {
		all = append(all, quantity.Spelled(r.text)...)
	}
	slices.SortStableFunc(all, func(a, b quantity.Quantity) int { return a.Start - b.Start })
	var figures []figure
	var head []string // the subjects before the last number that had any
	for n, q := range all {
		first := r.at(q.Start)
		if first == len(r.list) || r.isStruck(first) {
			continue
		}
		f := figure{Quantity: q, text: r.text[q.Start:q.End], readings: []quantity.Quantity{q}, lead: r.key(first - 1)}
		// "6 to 7 billion" gives its scale and unit once.
		if next := all[min(n+1, len(all)-1)]; q.Scale == 0 && listed(strings.TrimSpace(r.text[q.End:max(q.End, next.Start)]), "to and or - – , bis") {
			f.readings = append(f.readings, under(q, next.Scale, next.Unit))
		}
		f.inDate = r.inDate(first) && q.Unit.Kind == "" && r.hasMonth(first)
		before, after := r.around(all, n)
		// In "it has 12 rooms and 3 baths", what stands before the first number is said of both.
		if len(head) > 1 && (r.sharesVerb(first-2) || r.sharesVerb(first-1)) {
			before = slices.Concat(before, head[1:])
		}
		if len(before) > 0 {
			head, f.after = before, before[len(before)-1]
		}
		if f.about = slices.Concat(head, after); r.has(stem("respectively")) {
			f.about, f.after = nil, "" // the nearest words are another number's
		}
		figures = append(figures, f)
	}
	r.date(figures)
	return figures
}

// date gives each figure its year: the one that follows it at once, as in "$5 in 2020", or else the last one that opened a statement.
func (r *reading) date(figures []figure) {
	opened := ""
	for i := range figures {
		switch f := &figures[i]; {
		case !f.isYear():
			f.year, opened = opened, ""
		case f.lead != "in":
		case i > 0 && r.leadsTo(figures[i-1], *f):
			figures[i-1].year = f.text
		default:
			opened = f.text
		}
	}
}

// leadsTo reports whether at most a noun and "in" stand between a figure and a year.
func (r *reading) leadsTo(f, year figure) bool {
	return !f.isYear() && f.End <= year.Start && r.at(year.Start)-r.at(f.End) <= 2 && !strings.Contains(r.text[f.End:year.Start], ",")
}

func (f figure) isYear() bool {
	return len(f.text) == 4 && f.text == f.Digits && f.text >= "1500" && f.text < "2200"
}

func (r *reading) hasMonth(near int) bool {
	return slices.ContainsFunc([]int{-2, -1, 1}, func(step int) bool { return months.has(r.key(near + step)) })
}

// around returns the subjects near the nth number, within its clause or condition and on its side of any "and".
func (r *reading) around(all []quantity.Quantity, n int) (before, after []string) {
	const reach = 5
	first, end := r.at(all[n].Start), r.at(all[n].End)
	from, to := r.clause(first)
	if listed(r.key(end), "if when") {
		_, to = r.clause(end)
	}
	if n > 0 && r.at(all[n-1].End) > from {
		from = r.border(r.at(all[n-1].End), first)
	}
	if n+1 < len(all) && r.at(all[n+1].Start) < to {
		to = r.border(end, r.at(all[n+1].Start))
	}
	left, right := first, end
	for left > max(from, first-reach) && r.key(left-1) != "and" {
		left--
	}
	for right < min(to, end+reach) && r.key(right) != "and" {
		right++
	}
	return r.subjects(left, first), r.subjects(end, right)
}

// border parts words from..to-1, which stand between two numbers: at a comma or an "and", or else in the middle.
func (r *reading) border(from, to int) int {
	for i := to; i >= from; i-- {
		if r.key(i) == "and" || strings.Contains(r.gap(i), ",") {
			return i
		}
	}
	return (from + to + 1) / 2
}

// under reads a number with the scale and unit that are given for it elsewhere, unless it has its own.
func under(q quantity.Quantity, scale int, unit quantity.Unit) quantity.Quantity {
	if q.Scale == 0 {
		q.Scale = scale
	}
	if q.Unit.Kind == "" {
		q.Unit = unit
	}
	return q
}

// measures returns the scales and units that a text names apart from any number, as "in millions of dollars" does.
func measures(text string) (scales []int, units []quantity.Unit) {
	w := scan(text, false)
	for i, word := range w.list {
		if w.class(i-1).numeric() && len(w.gap(i)) <= 1 && w.gap(i) != "\n" {
			continue
		}
		if power, _ := quantity.ScaleAt(text[word.start:]); power != 0 {
			scales = append(scales, power)
		}
		// A single letter is a unit only in brackets.
		if unit, size := quantity.UnitAt(text[word.start:]); size > 1 || size == 1 && strings.HasSuffix(w.gap(i), "(") {
			units = append(units, unit)
		}
	}
	for at, r := range text {
		if r != '%' && !unicode.Is(unicode.Sc, r) {
			continue
		}
		unit, size := quantity.UnitAt(text[at:])
		before, after := strings.TrimSuffix(text[:at], " "), strings.TrimPrefix(text[at+size:], " ")
		if !unicode.IsDigit(chars.Last(before)) && !unicode.IsDigit(chars.First(after)) {
			units = append(units, unit)
		}
	}
	return scales, units
}

var sectionNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(?:Table |Chapter )?\d{1,2}(?:\.\d+)*\.\s`) })

// figures returns the numbers of the passage and of what it stands under.
func (p Passage) figures() []figure {
	mark := quantity.DecimalMark(p.Text)
	if p.Page != nil {
		mark = p.Page.decimalMark()
	}
	var all []figure
	for line := range strings.Lines(p.Text) {
		for i, cell := range strings.Split(line, "\t") {
			header := ""
			if i < len(p.Columns) {
				header = p.Columns[i]
			}
			scales, units := measures(strings.Join(slices.Concat(p.Headings, p.Terms, []string{p.Lead, header, cell}), "\n"))
			for _, f := range read(cell).figures(mark) {
				if f.column = header != ""; f.column {
					f.about = read(header).subjects(0, len(header))
				}
				all = append(all, f.measured(scales, units))
			}
		}
	}
	for _, f := range read(sectionNumber().ReplaceAllString(p.above(), "")).figures(mark) {
		f.about = nil
		all = append(all, f)
	}
	return all
}

// measured adds the readings that a header or the sentence itself gives a bare number.
func (f figure) measured(scales []int, units []quantity.Unit) figure {
	for _, scale := range append(scales, 0) {
		for _, unit := range append(units, quantity.Unit{}) {
			f.readings = append(f.readings, under(f.Quantity, scale, unit))
		}
	}
	return f
}

// backs reports whether a number of the sentence agrees with some reading of f. A bare number backs
// one with any unit, unless another of that kind is given for it.
func (f figure) backs(said quantity.Quantity, agree func(said, source quantity.Quantity) bool) bool {
	isMoney := func(q quantity.Quantity) bool { return unicode.Is(unicode.Sc, chars.First(q.Unit.Kind)) }
	measured := slices.ContainsFunc(f.readings, func(q quantity.Quantity) bool {
		return q.Unit.Kind != "" && q.Unit.Kind == said.Unit.Kind || isMoney(q) && isMoney(said)
	})
	return slices.ContainsFunc(f.readings, func(q quantity.Quantity) bool {
		return (!measured || q.Unit.Kind != "") && agree(said, q)
	})
}
