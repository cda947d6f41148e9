// Package quantity reads the numbers in running text with their signs, scales and units, and compares them.
package quantity

import (
	"math"
	"strconv"
	"strings"
)

// A Quantity is a number in running text, with the marks that say what it counts.
type Quantity struct {
	// Start and End locate it in the text, with its sign, currency, scale and unit.
	Start, End int
	// Digits is the number alone, as it is written but in ASCII: "1,200", "15.2.1", "2^32".
	// It is empty for a number in words.
	Digits string
	// Scale is the power of ten that a word or letter gives it, as in "8 million" and "8M".
	Scale int
	Unit  Unit

	// number has the sign but not the scale. It is NaN for a version or an address.
	number float64
	// figures are the digits without the zeros at either end, since a float holds only 15.
	figures string
	// step is the place of the last figure: 100 for 1,200.
	step float64
}

// Float returns the number with its sign and scale. It reports false for one such as 1.2.3.
func (q Quantity) Float() (float64, bool) {
	// Moving the point in writing gives the float that the number has when it is written out.
	f, err := strconv.ParseFloat(strconv.FormatFloat(q.number, 'f', -1, 64)+"e"+strconv.Itoa(q.Scale), 64)
	return f, err == nil
}

// Equals reports whether q says what source does. A number that is converted to another unit
// may be rounded to its own last figure. Where only one has a unit, the numbers are compared.
func (q Quantity) Equals(source Quantity) bool {
	if math.IsNaN(q.number) || math.IsNaN(source.number) {
		return q.Digits == source.Digits
	}
	if q.converts(source) {
		return q.within(source, 0.03)
	}
	const floatFigures = 15
	if min(len(q.figures), len(source.figures)) > floatFigures && q.figures != source.figures {
		return false
	}
	return q.within(source, 0)
}

// Rounds reports whether q is source, rounded or cut off as it may be after "about".
func (q Quantity) Rounds(source Quantity) bool {
	q.step *= 2
	return q.within(source, 0.12)
}

// Compare returns the sign of q less source, in the same unit. It is 0 if they cannot be compared.
func (q Quantity) Compare(source Quantity) int {
	for _, other := range q.readings(source) {
		if own, _ := q.Float(); own < other {
			return -1
		} else if own > other {
			return 1
		}
	}
	return 0
}

func (q Quantity) converts(source Quantity) bool {
	return q.Unit != source.Unit && q.Unit.Kind == source.Unit.Kind
}

// readings returns what source may be in q's unit.
func (q Quantity) readings(source Quantity) []float64 {
	f, ok := source.Float()
	switch {
	case !ok:
		return nil
	case q.converts(source):
		var all []float64
		for _, from := range source.Unit.sizes {
			for _, to := range q.Unit.sizes {
				all = append(all, (f*from+source.Unit.zero-q.Unit.zero)/to)
			}
		}
		return all
	case q.Unit == source.Unit, q.Unit.Kind == "", source.Unit.Kind == "":
		return []float64{f}
	}
	return nil
}

// within reports whether source rounds to q at its last figure, and differs by no more than a share of it.
func (q Quantity) within(source Quantity, share float64) bool {
	own, ok := q.Float()
	for _, other := range q.readings(source) {
		allowed := min(share*math.Abs(other), q.step*math.Pow10(q.Scale)/2) + 1e-15*math.Abs(other)
		if ok && math.Abs(own-other) <= allowed {
			return true
		}
	}
	return false
}

// setNumber takes the number from its digits on each side of the decimal mark.
func (q *Quantity) setNumber(whole, fraction string) {
	var err error
	if q.number, err = strconv.ParseFloat(whole+"."+fraction, 64); err != nil {
		q.number = math.NaN()
	}
	q.figures = strings.Trim(whole+fraction, "0")
	if q.step = math.Pow10(-len(fraction)); fraction == "" && q.figures != "" {
		q.step = math.Pow10(len(whole) - len(strings.TrimRight(whole, "0")))
	}
}
