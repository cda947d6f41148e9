package value

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/value/words"
)

// NamesPhone reports whether a label asks for a telephone number.
func NamesPhone(label string) bool {
	return strings.ContainsAny(label, "話话") || slices.ContainsFunc(words.Split(label), func(w string) bool {
		return strings.HasPrefix(w, "telef") || strings.HasPrefix(w, "teleph") ||
			words.Among(w, "tel phone mobile mobil movil cell celular cellulare handy fax телефон")
	})
}

// comparePhones decides only if both texts are written as telephone numbers.
// prefix is the calling code that the field shows apart from got.
func comparePhones(want, got, prefix string) (same, decided bool) {
	a, aPlus, aOK := parsePhone(want)
	b, bPlus, bOK := parsePhone(got)
	if !aOK || !bOK {
		return false, false
	}
	switch {
	case aPlus == bPlus:
		return a == b || !aPlus && prefix != "" && withoutTrunk(a, prefix) == b, true
	case aPlus && prefix != "":
		return a == prefix+b || a == prefix+withoutTrunk(b, prefix), true
	case aPlus:
		return false, true // without its plus it is another, national number
	case a == "00"+b:
		return true, true
	case a == b:
		// A mask with a fixed "+7" swallows the first digit of 7123456789.
		return len(a) > 10, true
	}
	// The mask wrote a calling code, set apart, before a national number.
	code := Groups(got[1:])[0]
	return len(code) <= 3 && (b == code+a || b == code+withoutTrunk(a, code)), true
}

// withoutTrunk drops the digit that is dialled only inside the country.
func withoutTrunk(national, code string) string {
	if code == "39" { // Italy keeps its zero
		return national
	}
	if code == "7" && len(national) == 11 { // Russia and Kazakhstan dial 8
		return strings.TrimPrefix(national, "8")
	}
	return strings.TrimPrefix(national, "0")
}

func parsePhone(text string) (number string, international, ok bool) {
	rest, international := strings.CutPrefix(text, "+")
	if international {
		rest = strings.Replace(rest, "(0)", "", 1)
	}
	number = Bare(rest)
	return number, international, len(number) >= 5 && number == digits(number)
}
