// Package value reads values as a person writes them and compares them by
// meaning. In doubt, two values are different.
package value

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/readback-mcp/readback/extract/value/words"
)

// A Locale is how a page's language writes numbers and dates.
type Locale struct {
	// Decimal is "." or ",". Empty means ".".
	Decimal string `json:"decimal"`
	// Order is "dmy", "mdy" or "ymd"; empty if the language does not settle it.
	Order string `json:"order"`
}

// A Format is what is known about the field that holds a value.
type Format struct {
	// Type is the type of the <input>.
	Type  string
	Phone bool
	// Prefix is a calling code that is shown beside the input, without its plus.
	Prefix string
	Layout Layout
	Locale Locale
	Shape  Shape
}

// A Likeness is the outcome of a comparison.
type Likeness int

// The outcomes of a comparison.
const (
	Different Likeness = iota
	Equivalent
	Same
)

func equivalentIf(ok bool) Likeness {
	if ok {
		return Equivalent
	}
	return Different
}

// Compare says whether a field that was given want and now shows got still
// means the same.
func Compare(want, got string, f Format) Likeness {
	if want, got = strings.ReplaceAll(want, "\r\n", "\n"), strings.ReplaceAll(got, "\r\n", "\n"); want == got {
		return Same
	}
	if f.Type == "password" {
		return Different
	}
	if likeness, decided := compareLines(want, got, f.Shape); decided {
		return likeness
	}
	want, got = words.Squash(width.Fold.String(want)), words.Squash(width.Fold.String(got))
	switch {
	case want == got:
		return Equivalent
	case want == "" || got == "":
		return Different
	case f.Type == "url" || strings.Contains(want, "://"):
		return equivalentIf(want+"/" == got || "https://"+want == got || "http://"+want == got)
	case f.Type == "email" || strings.Contains(want, "@"):
		return equivalentIf(strings.EqualFold(want, got))
	case recased(want, got):
		return Equivalent
	}
	want, got = strings.Map(words.ASCIIDigit, want), strings.Map(words.ASCIIDigit, got)
	if same, decided := compareDates(want, got, f); decided {
		return equivalentIf(same)
	}
	if a, ok := ParseClock(want); ok {
		if b, ok := ParseClock(got); ok {
			return equivalentIf(a == b)
		}
	}
	// This comes first because sites also use type=tel for amounts, to get a keypad.
	if same, decided := compareNumbers(want, got, f.Locale); decided && (same || f.Prefix == "") {
		return equivalentIf(same)
	}
	if f.Phone || strings.HasPrefix(want, "+") || strings.HasPrefix(got, "+") {
		if same, decided := comparePhones(want, got, f.Prefix); decided {
			return equivalentIf(same)
		}
	}
	return equivalentIf(sameUnderMask(want, got))
}

// greekCapitals drops the accents, which words in capitals do not bear.
var greekCapitals = strings.NewReplacer("Ά", "Α", "Έ", "Ε", "Ή", "Η", "Ί", "Ι", "Ό", "Ο", "Ύ", "Υ", "Ώ", "Ω")

// recased reports whether got is want in other case, by the rules of German, Greek and Turkish too.
func recased(want, got string) bool {
	if got == greekCapitals.Replace(strings.ToUpper(want)) {
		return true
	}
	return strings.EqualFold(want, got) || got == strings.ToUpper(strings.ReplaceAll(want, "ß", "ss")) ||
		got == strings.ToUpperSpecial(unicode.TurkishCase, want) || got == strings.ToLowerSpecial(unicode.TurkishCase, want)
}

const separators = " -./()"

func isSeparator(r rune) bool { return strings.ContainsRune(separators, r) }

// Groups splits text at the separators that a mask supplies.
func Groups(text string) []string { return strings.FieldsFunc(text, isSeparator) }

// Bare returns text without those separators.
func Bare(text string) string { return strings.Join(Groups(text), "") }

func digits(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// sameUnderMask reports whether two codes differ only in their separators.
func sameUnderMask(want, got string) bool {
	if digits(want) == "" || !strings.EqualFold(Bare(want), Bare(got)) || (want[0] == '-') != (got[0] == '-') {
		return false
	}
	if got == "("+want+")" {
		return false // as accounts write a negative amount
	}
	a, b := Groups(want), Groups(got)
	switch {
	case len(a) == 1, slices.EqualFunc(a, b, strings.EqualFold):
		return len(digits(want)) >= 4 || strings.ContainsFunc(want, unicode.IsLetter)
	case strings.Contains(want, ".") && strings.Contains(got, "."):
		return false // the groups of a version or an address mean something
	case slices.ContainsFunc(a, func(group string) bool { return len(group) > 2 && digits(group) == "" }):
		return false // words, not a code
	}
	// "1/2" is not "12", but a long code reads the same however it is grouped.
	return len(Bare(want)) >= 6
}

// Bool reads yes or no in the common languages.
func Bool(text string) (value, ok bool) {
	const yes = "true yes y on 1 checked check ticked selected enabled x ✓ ja oui si sim tak ano da да так evet ναι はい 是 예 네 نعم כן हाँ kylla igen"
	const no = "false no n off 0 unchecked uncheck unticked unselected disabled nein non nao nee nej nei nie ne нет ні hayir οχι いいえ 否 아니요 لا לא नहीं ei nem"
	switch word := words.Fold(text); {
	case words.Among(word, yes):
		return true, true
	case word == "" || words.Among(word, no):
		return false, true
	}
	return false, false
}
