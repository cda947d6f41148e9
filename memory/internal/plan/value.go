package plan

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func countDigits(text string) (n int) {
	for _, r := range text {
		if '0' <= r && r <= '9' {
			n++
		}
	}
	return n
}

// fits reports whether a value is of the field's type.
func fits(f Field, value string) bool {
	if f.MaxLength > 0 && utf8.RuneCountInString(value) > f.MaxLength {
		return false
	}
	kind := f.Type
	if purpose := describe(f, "").purpose; (purpose == "email" || purpose == "tel") && !in(" choice checkbox email ", kind) {
		kind = purpose
	}
	switch kind {
	case "email":
		user, host, _ := strings.Cut(value, "@")
		return user != "" && strings.Contains(host, ".") && !strings.ContainsFunc(value, unicode.IsSpace)
	case "tel": // also the type of any field that wants a number pad
		return countDigits(value) >= 3 && !strings.ContainsFunc(value, func(r rune) bool { return unicode.IsLetter(r) && r != 'x' })
	case "url":
		return strings.Contains(value, "://")
	case "number":
		_, err := strconv.ParseFloat(value, 64)
		return err == nil && countDigits(value) > 0
	case "date":
		return countDigits(value) >= 4 && countDigits(value) <= 14 && len(Words(value)) >= 2
	case "checkbox":
		return isBoolean(value)
	case "choice":
		return len(f.Options) == 0 || slices.ContainsFunc(f.Options, func(option string) bool { return Fold(option) == Fold(value) })
	}
	return true
}

func isBoolean(value string) bool { return in(" true false yes no on off ", Fold(value)) }
