package quantity

import (
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/value/words"
)

// An Amount is a decimal number, kept as text so that no digit is rounded away.
type Amount struct {
	Negative        bool
	Whole, Fraction string
	Unit            string
}

func (a Amount) String() string {
	text := a.Whole
	if a.Fraction != "" {
		text += "." + a.Fraction
	}
	if a.Negative {
		text = "-" + text
	}
	return text
}

var numberSigns = strings.NewReplacer("−", "-", "٬", "'", "٫", ".")

// ParseAmount reads a number whose decimal mark is known. Groups must be where
// a reader expects them, so "1,5" is no number if the mark is a point.
func ParseAmount(text string, mark rune) (a Amount, ok bool) {
	text = numberSigns.Replace(text)
	first := strings.IndexFunc(text, func(r rune) bool { return r >= '0' && r <= '9' || r == mark })
	last := strings.LastIndexAny(text, "0123456789")
	if first < 0 || last < first {
		return a, false
	}
	before, body, after := text[:first], text[first:last+1], strings.TrimPrefix(text[last+1:], string(mark))
	a.Negative = strings.Contains(before, "-")
	a.Unit = strings.TrimSpace(strings.Replace(before, "-", "", 1)) + strings.TrimSpace(after)
	if !isUnit(a.Unit) {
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
	a.Whole, a.Fraction = strings.Join(groups, ""), fraction
	if a.Whole == "" {
		a.Whole = "0"
	}
	return a, strings.Trim(a.Whole+a.Fraction, "0123456789") == ""
}

func isUnit(unit string) bool {
	return unit == "" || len(unit) <= 5 && strings.ContainsFunc(unit, func(r rune) bool { return unicode.Is(unicode.Sc, r) }) ||
		words.Among(unit, "% USD EUR GBP CHF JPY CAD AUD INR SEK NOK DKK PLN TL Rp Ft lei kr kr. zł Kč руб. грн 円 元 원 kg g lb lbs cm mm km m² ml kWh")
}

// Equals ignores trailing zeros, and a unit that only one has.
func (a Amount) Equals(b Amount) bool {
	sameDigits := a.Whole == b.Whole && strings.TrimRight(a.Fraction, "0") == strings.TrimRight(b.Fraction, "0")
	unitsAgree := a.Unit == b.Unit || a.Unit == "" || b.Unit == ""
	return a.Negative == b.Negative && sameDigits && unitsAgree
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
