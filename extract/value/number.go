package value

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/value/words"
)

// An amount is a decimal number, kept as text so that no digit is rounded away.
type amount struct {
	negative        bool
	whole, fraction string
	unit            string
}

func (a amount) String() string {
	text := a.whole
	if a.fraction != "" {
		text += "." + a.fraction
	}
	if a.negative {
		text = "-" + text
	}
	return text
}

var numberSigns = strings.NewReplacer("−", "-", "٬", "'", "٫", ".")

// parseAmount reads a number whose decimal mark is known. Groups must be where
// a reader expects them, so "1,5" is no number if the mark is a point.
func parseAmount(text string, mark rune) (a amount, ok bool) {
	text = numberSigns.Replace(text)
	first := strings.IndexFunc(text, func(r rune) bool { return r >= '0' && r <= '9' || r == mark })
	last := strings.LastIndexAny(text, "0123456789")
	if first < 0 || last < first {
		return a, false
	}
	before, body, after := text[:first], text[first:last+1], strings.TrimPrefix(text[last+1:], string(mark))
	a.negative = strings.Contains(before, "-")
	a.unit = strings.TrimSpace(strings.Replace(before, "-", "", 1)) + strings.TrimSpace(after)
	if !isUnit(a.unit) {
		return a, false
	}
	whole, fraction, _ := strings.Cut(body, string(mark))
	groups := strings.Split(strings.Map(func(r rune) rune {
		if strings.ContainsRune(".,'’ ", r) {
			return ' '
		}
		return r
	}, whole), " ")
	if !areThousands(groups) {
		return a, false
	}
	a.whole, a.fraction = strings.Join(groups, ""), fraction
	if a.whole == "" {
		a.whole = "0"
	}
	return a, a.whole+a.fraction == digits(a.whole+a.fraction)
}

func isUnit(unit string) bool {
	return unit == "" || len(unit) <= 5 && strings.ContainsFunc(unit, func(r rune) bool { return unicode.Is(unicode.Sc, r) }) ||
		words.Among(unit, "% USD EUR GBP CHF JPY CAD AUD INR SEK NOK DKK PLN TL Rp Ft lei kr kr. zł Kč руб. грн 円 元 원 kg g lb lbs cm mm km m² ml kWh")
}

// readAmount reads a number with either mark, the preferred one first.
func readAmount(text string, preferred rune) (amount, bool) {
	if a, ok := parseAmount(text, preferred); ok {
		return a, true
	}
	return parseAmount(text, '.'+','-preferred)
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
	if local, ok := readAmount(want, markOf(got, l)); ok && local.equals(b) && strings.Contains(got, strings.TrimSpace(strings.Replace(want, local.unit, "", 1))) {
		return true, true
	}
	return a.equals(b), true
}

func (a amount) equals(b amount) bool {
	sameDigits := a.whole == b.whole && strings.TrimRight(a.fraction, "0") == strings.TrimRight(b.fraction, "0")
	unitsAgree := a.unit == b.unit || a.unit == "" || b.unit == ""
	return a.negative == b.negative && sameDigits && unitsAgree
}

// areThousands reports whether digits are grouped as those of one number are: in threes, or in India's twos.
func areThousands(groups []string) bool {
	if len(groups) == 1 {
		return true
	}
	for i, group := range groups[1:] {
		if lakh := len(group) == 2 && i < len(groups)-2; len(group) != 3 && !lakh {
			return false
		}
	}
	return groups[0] != "" && len(groups[0]) <= 3 && groups[0][0] != '0'
}

// markOf returns the decimal mark that a field's text shows, or else the locale's.
func markOf(held string, l Locale) rune {
	other := '.' + ',' - l.mark()
	if _, usual := parseAmount(held, l.mark()); !usual {
		if _, ok := parseAmount(held, other); ok {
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
		if a, ok := parseAmount(mantissa, '.'); ok && a.unit == "" && power != "" && power == digits(power) {
			return a.String() + "e" + exponent, nil
		}
	}
	a, ok := readAmount(text, '.')
	if !ok {
		return "", errors.New("it takes a number")
	}
	if b, ok := parseAmount(text, ','); ok && l.mark() == ',' && b != a && strings.Contains(text, ",") {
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

func respellAmount(a amount, text, held string, l Locale) []string {
	mark := markOf(held, l)
	if other, ok := parseAmount(text, ','); ok && other != a && mark == ',' {
		return nil // "1,234" reads two ways here, and a respelling would pick one
	}
	shown, isNumber := parseAmount(held, mark)
	if isNumber && shown.whole == a.whole && shown.fraction != "" {
		return nil // the mark was understood, and the rest rounded or cut
	}
	dropped := strings.TrimLeft(digits(held), "0") == strings.TrimLeft(digits(text), "0")
	if missing := 2 - len(a.fraction); len(shown.fraction) == 2 && dropped && missing > 0 {
		a.fraction += strings.Repeat("0", missing) // it fills from the right, as a till does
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
