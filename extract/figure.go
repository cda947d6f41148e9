package extract

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/readback-mcp/readback/extract/value"
)

// A figure is a number of a sentence or a passage, with each way to read it.
type figure struct {
	value.Quantity
	text     string
	readings []value.Quantity
	// about holds the stems of what it is given for: its column's header, or the words around it.
	about []string
	// after is the last of those before it.
	after          string
	column, inDate bool
}

// decimalMark is a point in English, where "3,5" is a list.
func (w *words) decimalMark() rune {
	if strings.Count(w.keys, " the ")*100 > len(w.list) {
		return '.'
	}
	return value.DecimalMark(w.text)
}

// figures returns the numbers of a text that are not struck out, in order.
func (r *reading) figures(mark rune) []figure {
	all := value.Quantities(r.text, mark)
	if r.english {
		all = append(all, value.SpelledQuantities(r.text)...)
	}
	slices.SortStableFunc(all, func(a, b value.Quantity) int { return a.Start - b.Start })
	var figures []figure
	for n, q := range all {
		first, end := r.at(q.Start), r.at(q.End)
		if first == len(r.list) || r.isStruck(first) {
			continue
		}
		f := figure{Quantity: q, text: r.text[q.Start:q.End], readings: []value.Quantity{q}}
		from, to := r.clause(first)
		if n > 0 {
			from = max(from, r.at(all[n-1].End))
		}
		if n+1 < len(all) {
			next := all[n+1]
			to = min(to, r.at(next.Start))
			// "6 to 7 billion" gives its scale and unit once.
			if listed(strings.TrimSpace(r.text[q.End:max(q.End, next.Start)]), "to and or - – , bis") && q.Scale == 0 {
				f.readings = append(f.readings, under(q, next.Scale, next.Unit))
			}
		}
		f.about, f.inDate = r.around(from, first, end, to), r.inDate(first) && q.Unit.Kind == "" && r.hasMonth(first)
		if before := r.subjects(from, first); len(before) > 0 {
			f.after = before[len(before)-1]
		}
		figures = append(figures, f)
	}
	return figures
}

func (r *reading) hasMonth(near int) bool {
	return slices.ContainsFunc([]int{-2, -1, 1}, func(step int) bool { return months.has(r.key(near + step)) })
}

// around returns the subjects near words first..end-1, within from..to-1 and on their side of any "and".
func (r *reading) around(from, first, end, to int) []string {
	const reach = 5
	left, right := first, end
	for left > max(from, first-reach) && r.key(left-1) != "and" {
		left--
	}
	for right < min(to, end+reach) && r.key(right) != "and" {
		right++
	}
	return append(r.subjects(left, first), r.subjects(end, right)...)
}

// under reads a number with the scale and unit that are given for it elsewhere, unless it has its own.
func under(q value.Quantity, scale int, unit value.Unit) value.Quantity {
	if q.Scale == 0 {
		q.Scale = scale
	}
	if q.Unit.Kind == "" {
		q.Unit = unit
	}
	return q
}

// measures returns the scales and units that a text names apart from any number, as "in millions of dollars" does.
func measures(text string) (scales []int, units []value.Unit) {
	w := scan(text, false)
	for i, word := range w.list {
		if w.class(i-1).numeric() && len(w.gap(i)) <= 1 && w.gap(i) != "\n" {
			continue
		}
		if power, _ := value.ScaleAt(text[word.start:]); power != 0 {
			scales = append(scales, power)
		}
		// A single letter is a unit only in brackets.
		if unit, size := value.UnitAt(text[word.start:]); size > 1 || size == 1 && strings.HasSuffix(w.gap(i), "(") {
			units = append(units, unit)
		}
	}
	for at, r := range text {
		if r != '%' && !unicode.Is(unicode.Sc, r) {
			continue
		}
		unit, size := value.UnitAt(text[at:])
		before, after := strings.TrimSuffix(text[:at], " "), strings.TrimPrefix(text[at+size:], " ")
		if !unicode.IsDigit(lastRune(before)) && !unicode.IsDigit(firstRune(after)) {
			units = append(units, unit)
		}
	}
	return scales, units
}

var sectionNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(?:Table |Chapter )?\d{1,2}(?:\.\d+)*\.\s`) })

// figures returns the numbers of the passage and of what it stands under.
func (p Passage) figures() []figure {
	mark := value.DecimalMark(p.Text)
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
func (f figure) measured(scales []int, units []value.Unit) figure {
	for _, scale := range append(scales, 0) {
		for _, unit := range append(units, value.Unit{}) {
			f.readings = append(f.readings, under(f.Quantity, scale, unit))
		}
	}
	return f
}

// backs reports whether a number of the sentence agrees with some reading of f. A bare number backs
// one with any unit, unless another of that kind is given for it.
func (f figure) backs(said value.Quantity, agree func(said, source value.Quantity) bool) bool {
	isMoney := func(q value.Quantity) bool { return unicode.Is(unicode.Sc, firstRune(q.Unit.Kind)) }
	measured := slices.ContainsFunc(f.readings, func(q value.Quantity) bool {
		return q.Unit.Kind != "" && q.Unit.Kind == said.Unit.Kind || isMoney(q) && isMoney(said)
	})
	return slices.ContainsFunc(f.readings, func(q value.Quantity) bool {
		return (!measured || q.Unit.Kind != "") && agree(said, q)
	})
}
