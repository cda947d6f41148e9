package extract

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// An amount is a whole number of a text, with the marks that say what it counts.
type amount struct {
	// digits has the sign, separators and exponent as they are written.
	digits string
	measure
	// spelled is the amount as a [Claim] gives it: "$8 billion".
	spelled string
	// wordSigned is set after "minus" or the like, which a retelling may put as a sign or as "a loss of".
	wordSigned bool
}

type measure struct {
	scale int  // a power of ten
	unit  rune // a currency symbol or %, if any
}

// contradicts is false where either says nothing, since a table may give its unit in a header.
func (m measure) contradicts(other measure) bool {
	return m.scale != 0 && other.scale != 0 && m.scale != other.scale || m.unit != 0 && other.unit != 0 && m.unit != other.unit ||
		m.unit != other.unit && (m.unit == '%' && other.scale != 0 || other.unit == '%' && m.scale != 0)
}

func (w *words) amounts() iter.Seq[amount] {
	return func(yield func(amount) bool) {
		for i := 0; i < len(w.list); i++ {
			if !w.class(i).numeric() {
				continue
			}
			first := i
			var n strings.Builder
			n.WriteString(w.sign(i) + w.key(i))
			for ; w.class(i + 1).numeric(); i++ {
				gap := w.gap(i + 1)
				if !isSeparator(gap) && gap != "^" && gap != "^-" && !w.grouped(i+1) {
					break
				}
				n.WriteString(gap + w.key(i+1))
			}
			if !yield(w.amount(strings.Map(westernDigit, n.String()), first, i+1)) {
				return
			}
		}
	}
}

// amount reads the marks around the number at words from..to-1.
func (w *words) amount(digits string, from, to int) amount {
	a := amount{digits: digits, spelled: digits, wordSigned: w.signWord(from)}
	// Outside Japanese the same triangle means a rise.
	if w.class(from-1) == unspaced && w.class(to) == unspaced && strings.ContainsRune(negativeMarks, lastRune(w.gap(from))) {
		a.wordSigned = true
	}
	if a.unit = w.unitBefore(from); a.unit != 0 {
		rest, negative := strings.CutPrefix(digits, "-")
		if a.spelled = string(a.unit) + rest; negative {
			a.spelled = "-" + a.spelled
		}
	}
	scale, end := w.scale(to)
	if scale == 0 && to < len(w.list) && w.rawGap(to) == "" {
		scale, end = scaleLetter(w.span(to, to+1), a.unit != 0), to+1
	}
	if a.scale = scale; scale != 0 {
		a.spelled, to = a.spelled+w.gap(to)+w.span(to, end), end
	}
	after := strings.TrimPrefix(w.gap(to), " ")
	if r := firstRune(after); a.unit == 0 && isUnit(r) && (after != string(r) || !w.class(to).numeric()) {
		a.unit, a.spelled = r, a.spelled+string(r)
	}
	return a
}

func isUnit(r rune) bool { return r == '%' || unicode.Is(unicode.Sc, r) }

// unitBefore returns the currency symbol, or the percent sign as Turkish places it, before number i.
func (w *words) unitBefore(i int) rune {
	gap := strings.TrimSuffix(w.gap(i), "-")
	r := lastRune(gap)
	if !isUnit(r) || gap == string(r) && (w.class(i-1).numeric() || r == '%' && i > 0) {
		return 0
	}
	return r
}

func westernDigit(r rune) rune {
	if r <= '9' || !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

// sign returns the minus sign and the bare decimal point before number i.
func (w *words) sign(i int) string {
	gap := strings.TrimRightFunc(w.gap(i), func(r rune) bool { return unicode.Is(unicode.Sc, r) })
	if i == 0 || w.class(i-1) == unspaced && gap == "-" {
		gap = " " + gap
	}
	point := ""
	if isPoint(gap) || strings.HasSuffix(gap, "-.") || strings.HasSuffix(gap, "\n.") {
		gap, point = gap[:len(gap)-1], "0."
	}
	if strings.HasSuffix(w.rawGap(i), "–") {
		gap = strings.TrimSuffix(gap, "—") + "-"
	}
	if before, ok := strings.CutSuffix(gap, "-"); ok && before != "" && (strings.ContainsRune(" \n([=:\"", lastRune(before)) || unicode.Is(unicode.Sc, lastRune(before))) {
		return "-" + point
	}
	return point
}

// value spells a number with a decimal point and no grouping, given its decimal mark. It reports
// false if the number cannot be read with that mark.
func value(number string, mark rune) (string, bool) {
	whole, decimals, hasMark := strings.Cut(number, string(mark))
	groups := strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune(",. '", r) })
	for i, g := range groups {
		g = strings.TrimPrefix(g, "-")
		indian := len(g) == 2 && i < len(groups)-1 && mark == '.'
		if i > 0 && len(g) != 3 && !indian || i == 0 && len(groups) > 1 && (len(g) > 3 || g == "0") {
			return number, false
		}
	}
	switch whole = strings.Join(groups, ""); {
	case strings.ContainsAny(decimals, ",.'"):
		return number, false
	case hasMark:
		return whole + "." + decimals, true
	}
	return whole, true
}

// scaled moves the point of a value: 3.5 at scale 4 is 35000.
func scaled(value string, scale int) string {
	if scale == 0 {
		return value
	}
	whole, decimals, _ := strings.Cut(value, ".")
	decimals += strings.Repeat("0", max(0, scale-len(decimals)))
	return strings.TrimSuffix(strings.TrimLeft(whole+decimals[:scale], "0")+"."+decimals[scale:], ".")
}

// decimalMark is a comma if more of the text's numbers need one than need a point. In English, "3,5" is a list.
func (w *words) decimalMark() rune {
	if strings.Count(w.keys, " the ")*100 > len(w.list) {
		return '.'
	}
	lead := 0
	for a := range w.amounts() {
		_, withPoint := value(a.digits, '.')
		if _, withComma := value(a.digits, ','); withComma && !withPoint {
			lead++
		} else if withPoint && !withComma {
			lead--
		}
	}
	if lead > 0 {
		return ','
	}
	return '.'
}

// numberSet holds what each number of the text measures, under each spelling that means it.
func (w *words) numberSet() map[string][]measure {
	set := map[string][]measure{}
	add := func(number string, m measure) {
		if !slices.Contains(set[number], m) {
			set[number] = append(set[number], m)
		}
	}
	mark := w.decimalMark()
	for a := range w.amounts() {
		v, _ := value(a.digits, mark)
		add(a.digits, a.measure)
		add(v, a.measure)
		add("="+scaled(v, a.scale), measure{unit: a.unit})
		if len(v) == 2 && v[0] == '0' {
			add(v[1:], a.measure) // a day or a month
		}
		if a.wordSigned {
			add("-"+v, a.measure)
		}
	}
	return set
}

// HasNumber reports whether a number of a [Claim] stands in the document as a
// whole number with the same sign, and with no other scale or currency: "$8
// billion" is not in "$8 million" or "€8 billion". Its notation may differ, as
// "3.5" does from the "3,5" of a German page.
func (d *Document) HasNumber(number string) bool {
	for a := range scan(number, false).amounts() {
		v, ok := value(a.digits, '.')
		if !ok {
			v, _ = value(a.digits, ',')
		}
		has := func(spelling string, m measure) bool {
			return slices.ContainsFunc(d.numbers()[spelling], func(other measure) bool { return !m.contradicts(other) })
		}
		return has(a.digits, a.measure) || has(v, a.measure) ||
			a.unit != '%' && (a.scale != 0 || len(v) > 3) && has("="+scaled(v, a.scale), measure{unit: a.unit})
	}
	return false
}
