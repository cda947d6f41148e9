package extract

import (
	"iter"
	"strings"
	"unicode"
)

// numbers yields each whole number of the text with its sign, separators and exponent.
func (w *words) numbers() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(w.list); i++ {
			if !w.class(i).numeric() {
				continue
			}
			var n strings.Builder
			n.WriteString(w.sign(i) + w.key(i))
			for ; w.class(i + 1).numeric(); i++ {
				gap := w.gap(i + 1)
				if !isSeparator(gap) && gap != "^" && gap != "^-" && !w.grouped(i+1) {
					break
				}
				n.WriteString(gap + w.key(i+1))
			}
			if !yield(n.String()) {
				return
			}
		}
	}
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
	if before, ok := strings.CutSuffix(gap, "-"); ok && before != "" && strings.ContainsRune(" \n([=:\"", lastRune(before)) {
		return "-" + point
	}
	return point
}

// ungrouped removes the commas, spaces or apostrophes that group thousands.
func ungrouped(number string) string {
	whole, decimals, hasPoint := strings.Cut(number, ".")
	groups := strings.FieldsFunc(whole, func(r rune) bool { return r == ',' || r == ' ' || r == '\'' })
	for i, g := range groups {
		if g = strings.TrimPrefix(g, "-"); i > 0 && len(g) != 3 || i == 0 && (len(g) > 3 || g == "0") {
			return number
		}
	}
	if whole = strings.Join(groups, ""); hasPoint {
		return whole + "." + decimals
	}
	return whole
}

func (w *words) numberSet() map[string]bool {
	set := map[string]bool{}
	for n := range w.numbers() {
		set[ungrouped(n)] = true
	}
	return set
}

// HasNumber reports whether a number of a [Claim] stands in the document as a
// whole number with the same sign. Only the grouping of thousands may differ.
func (d *Document) HasNumber(number string) bool { return d.numbers()[ungrouped(number)] }
