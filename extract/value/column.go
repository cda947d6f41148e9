package value

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/readback-mcp/readback/extract/internal/quantity"
	"github.com/readback-mcp/readback/extract/value/words"
)

// Condition returns a test of "cell operator want" for the cells of a column. The operator is one of
// = != < <= > >=. Numbers compare with their signs, scales and units, and the column settles its decimal
// mark and its order of day and month. The test is not sure of a cell that has no such value, or several that
// disagree. It is nil if the operator orders and want is neither one number nor a date.
func Condition(operator, want string, column []string) func(cell string) (meets, sure bool) {
	against := newComparison(want, column)
	if !strings.ContainsAny(operator, "<>") {
		folded, isNumber := words.Fold(want), isOneNumber(want, '.') && !strings.ContainsFunc(want, unicode.IsLetter)
		return func(cell string) (bool, bool) {
			byValue := against.day != "" || isNumber && isOneNumber(cell, against.mark)
			equal := words.Fold(cell) == folded || byValue && slices.Equal(against.signs(cell), []int{0})
			return equal == (operator != "!="), true
		}
	}
	if against.day == "" && against.number == nil {
		return nil
	}
	meets := func(sign int) bool { return strings.Contains(operator, "<=>"[sign+1:sign+2]) }
	return func(cell string) (bool, bool) {
		signs := against.signs(cell)
		some, notAll := slices.ContainsFunc(signs, meets), slices.ContainsFunc(signs, func(sign int) bool { return !meets(sign) })
		return some, some != notAll
	}
}

// A comparison orders the cells of one column against a condition's value.
type comparison struct {
	day    string // in ISO form, if the value is a date
	number *quantity.Quantity
	// mark is the column's decimal mark.
	mark rune
	// layout is the one order of day and month that fits the column's dates with slashes, if only one does.
	layout string
	// mixed is set if the value has no unit and the column has several, such as MB and GB.
	mixed bool
}

func newComparison(want string, cells []string) comparison {
	c := comparison{day: dayOf(want, ""), mark: quantity.DecimalMark(cells...)}
	if c.day != "" {
		c.layout = layoutOf(cells)
	}
	numbers := quantity.Scan(want, quantity.DecimalMark(want))
	if c.day != "" || len(numbers) != 1 || isUnclearDate(want) {
		return c
	}
	if _, ok := numbers[0].Float(); ok {
		c.number = &numbers[0]
	}
	units := map[string]quantity.Unit{}
	for _, cell := range cells {
		for _, q := range c.amounts(cell) {
			known, seen := units[q.Unit.Kind]
			c.mixed = c.mixed || seen && known != q.Unit && numbers[0].Unit.Kind == ""
			units[q.Unit.Kind] = q.Unit
		}
	}
	return c
}

// signs returns how each reading of cell stands to the value: -1, 0 or 1. There is none if it cannot be compared.
func (c comparison) signs(cell string) (signs []int) {
	day := dayOf(cell, c.layout)
	switch {
	case c.day != "" && len(day) >= len(c.day):
		return []int{cmp.Compare(day[:len(c.day)], c.day)}
	case c.number == nil, c.mixed, day != "", isUnclearDate(cell):
		return nil
	}
	for _, q := range c.amounts(cell) {
		sign := -c.number.Compare(q)
		if sign == 0 && !c.number.Equals(q) {
			return nil
		}
		signs = append(signs, sign)
	}
	return signs
}

// amounts returns the numbers in a cell that could be what its column is about:
// those in the value's unit, or else prices, or else all that are not an aside.
func (c comparison) amounts(cell string) []quantity.Quantity {
	// A price that is struck out is no longer the price.
	if before, rest, ok := strings.Cut(cell, "~~"); ok {
		_, after, _ := strings.Cut(rest, "~~")
		cell = before + " " + after
	}
	cell = strings.TrimSpace(cell)
	if outside := words.Unbracket(cell); strings.ContainsFunc(outside, unicode.IsDigit) {
		cell = outside
	} else if inside := strings.Trim(cell, "()"); len(inside) == len(cell)-2 && isOneNumber(inside, c.mark) {
		cell = "-" + inside // as in accounts
	}
	// Ledgers put the sign last. "20.-" is a whole price, and "2019-" an open range.
	if rest, ok := strings.CutSuffix(cell, "-"); ok && isOneNumber(rest, c.mark) && strings.ContainsRune(rest[:len(rest)-1], c.mark) {
		cell = "-" + rest
	}
	all := slices.DeleteFunc(quantity.Scan(cell, c.mark), func(q quantity.Quantity) bool {
		_, ok := q.Float()
		return !ok || q.Digits == "" || isDivisor(cell[:q.Start])
	})
	inUnit := func(q quantity.Quantity) bool {
		return c.number != nil && c.number.Unit.Kind != "" && q.Unit.Kind == c.number.Unit.Kind
	}
	for _, wanted := range []func(quantity.Quantity) bool{inUnit, isMoney} {
		if slices.ContainsFunc(all, wanted) {
			return slices.DeleteFunc(all, func(q quantity.Quantity) bool { return !wanted(q) })
		}
	}
	return all
}

func isMoney(q quantity.Quantity) bool {
	return strings.ContainsFunc(q.Unit.Kind, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
}

// isDivisor reports whether the number that comes after before is a scale or a base, as in "4 out of 5" and "$3 per 100 g".
func isDivisor(before string) bool {
	before = strings.ToLower(strings.TrimSpace(before))
	return strings.ContainsFunc(before, unicode.IsDigit) &&
		slices.ContainsFunc([]string{"/", " of", " per", " von", " sur"}, func(word string) bool { return strings.HasSuffix(before, word) })
}

// isOneNumber holds for "$20.00", but neither for "Model 20" nor for "20 to 30".
func isOneNumber(text string, mark rune) bool {
	numbers := quantity.Scan(strings.TrimSpace(text), mark)
	return len(numbers) == 1 && numbers[0].Start == 0
}

// dayOf returns the date that text is, in ISO form, or "" if it is none or reads two ways.
func dayOf(text, layout string) string {
	text = strings.TrimSpace(text)
	if len(text) > len(time.DateOnly) && text[4] == '-' {
		text = text[:len(time.DateOnly)]
	} else if day, _, ok := SplitMoment(text); ok {
		text = day
	}
	for _, layout := range []string{layout, "2.1.2006"} { // with points, the day comes first everywhere
		if day, err := time.Parse(layout, text); err == nil && text != "" {
			return day.Format(time.DateOnly)
		}
	}
	if day, err := ParseDate(text); err == nil {
		return day.String()
	}
	return ""
}

func layoutOf(cells []string) string {
	const dayFirst, monthFirst = "2/1/2006", "1/2/2006"
	needs := func(layout, other string) bool {
		return slices.ContainsFunc(cells, func(cell string) bool {
			_, err := time.Parse(layout, cell)
			_, errOther := time.Parse(other, cell)
			return err == nil && errOther != nil
		})
	}
	switch day, month := needs(dayFirst, monthFirst), needs(monthFirst, dayFirst); {
	case day == month:
		return ""
	case day:
		return dayFirst
	}
	return monthFirst
}

// isUnclearDate holds for one such as 03/04/2026, whose parts are no amounts.
func isUnclearDate(text string) bool {
	_, err := ParseDate(text)
	_, ambiguous := errors.AsType[*AmbiguousError](err)
	return ambiguous
}
