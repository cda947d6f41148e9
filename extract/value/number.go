package value

import (
	"errors"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/internal/quantity"
	"github.com/readback-mcp/readback/extract/value/words"
)

// readAmount reads a number with either mark, the preferred one first.
func readAmount(text string, preferred rune) (quantity.Amount, bool) {
	if a, ok := quantity.ParseAmount(text, preferred); ok {
		return a, true
	}
	return quantity.ParseAmount(text, '.'+','-preferred)
}

func (l Locale) mark() rune {
	if l.Decimal == "," {
		return ','
	}
	return '.'
}

// compareNumbers decides only if both texts are numbers. Leading zeros count,
// since a number may be a postcode.
func compareNumbers(want, got string, l Locale) (same, decided bool) {
	a, aOK := readAmount(want, '.')
	b, bOK := readAmount(got, l.mark())
	if !aOK || !bOK {
		return false, false
	}
	// "1.234" that became "1.234,00 €" stands as it was typed, in the page's own notation.
	if local, ok := readAmount(want, markOf(got, l)); ok && local.Equals(b) && strings.Contains(got, strings.TrimSpace(strings.Replace(want, local.Unit, "", 1))) {
		return true, true
	}
	return a.Equals(b), true
}

// markOf returns the decimal mark that a field's text shows, or else the locale's.
func markOf(held string, l Locale) rune {
	other := '.' + ',' - l.mark()
	if _, usual := quantity.ParseAmount(held, l.mark()); !usual {
		if _, ok := quantity.ParseAmount(held, other); ok {
			return other
		}
	}
	return l.mark()
}

// Number returns text as a native number input takes it.
func Number(text string, l Locale) (string, error) {
	text = strings.TrimPrefix(strings.Map(words.ASCIIDigit, words.Squash(text)), "+")
	if mantissa, exponent, found := strings.Cut(strings.ToLower(text), "e"); found {
		power := strings.TrimPrefix(strings.TrimPrefix(exponent, "-"), "+")
		if a, ok := quantity.ParseAmount(mantissa, '.'); ok && a.Unit == "" && power != "" && power == digits(power) {
			return a.String() + "e" + exponent, nil
		}
	}
	a, ok := readAmount(text, '.')
	if !ok {
		return "", errors.New("it takes a number")
	}
	if b, ok := quantity.ParseAmount(text, ','); ok && l.mark() == ',' && b != a && strings.Contains(text, ",") {
		return "", &AmbiguousError{"the comma could be a decimal mark or group thousands; write 1234.5"}
	}
	return a.String(), nil
}

// Respellings returns other ways to type a number or code, for a field that
// mangled the first into held. None of them can be taken for another amount.
func Respellings(text, held string, f Format) []string {
	var all []string
	if a, ok := readAmount(text, '.'); ok && !f.Phone {
		all = respellAmount(a, text, words.Squash(held), f.Locale)
	} else if clock, ok := ParseClock(text); ok {
		all = []string{clock.String()}
	} else if bare := Bare(text); Compare(text, bare, f) != Different {
		all = []string{bare}
	}
	return slices.DeleteFunc(slices.Compact(all), func(s string) bool { return s == text })
}

func respellAmount(a quantity.Amount, text, held string, l Locale) []string {
	mark := markOf(held, l)
	if other, ok := quantity.ParseAmount(text, ','); ok && other != a && mark == ',' {
		return nil // "1,234" reads two ways here, and a respelling would pick one
	}
	shown, isNumber := quantity.ParseAmount(held, mark)
	if isNumber && shown.Whole == a.Whole && shown.Fraction != "" {
		return nil // the mark was understood, and the rest rounded or cut
	}
	dropped := strings.TrimLeft(digits(held), "0") == strings.TrimLeft(digits(text), "0")
	if missing := 2 - len(a.Fraction); len(shown.Fraction) == 2 && dropped && missing > 0 {
		a.Fraction += strings.Repeat("0", missing) // it fills from the right, as a till does
	}
	// In a field that does take the point, a comma would multiply the amount.
	if mark == ',' || dropped {
		return []string{a.String(), strings.Replace(a.String(), ".", ",", 1)}
	}
	return []string{a.String()}
}

// An AmbiguousError says that a value has more than one reading.
type AmbiguousError struct{ Reason string }

func (e *AmbiguousError) Error() string { return e.Reason }
