package extract

import (
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/internal/quantity"
)

// negativeMarks are the minus signs of Japanese accounts.
const negativeMarks = "▲△"

// scales reports whether word i multiplies the number before it, as "million" does.
func (w *words) scales(i int) bool {
	power, _ := quantity.ScaleAt(w.text[w.list[i-1].end:])
	return power != 0
}

// signWord reports whether a word for minus stands right before number i.
func (w *words) signWord(i int) bool { return quantity.MinusWord(w.text[:w.list[i].start]) > 0 }

// percentBefore reports whether number i has the percent sign before it, as in Turkish.
func (w *words) percentBefore(i int) bool {
	gap := strings.TrimSuffix(w.gap(i), "-")
	return strings.HasSuffix(gap, "%") && (gap != "%" || i == 0)
}

// otherUnit reports whether two spellings that differ only in case are different units: mW and MW, Mb and MB.
func otherUnit(a, b string) bool {
	x, sizeX := quantity.UnitAt(a)
	y, sizeY := quantity.UnitAt(b)
	cased := strings.ContainsFunc(a, unicode.IsUpper) && strings.ContainsFunc(b, unicode.IsUpper)
	return cased && min(sizeX, sizeY) > 1 && x != y
}
