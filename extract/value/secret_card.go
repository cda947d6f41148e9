package value

import (
	"regexp"
	"strings"
)

// cardPattern matches the digits of a payment card by its issuer's prefix and length, in Go and in JavaScript.
const cardPattern = `^(?:4\d{12}|(?:4\d|2[2-7]|35|[56]\d)\d{14}|3[47]\d{13}|3[068]\d{12}|(?:4\d|62)\d{17})$`

var (
	cardDigits = regexp.MustCompile(cardPattern)
	digitRun   = regexp.MustCompile(`\+?\d[\d\s.-]{11,}\d`)
	ibanShape  = regexp.MustCompile(`^[A-Z]{2}\d\d(?: ?[A-Z\d]){11,30}$`)
)

// IsCardNumber reports whether text, less spaces and dashes, has a payment card's prefix, length and check digit.
func IsCardNumber(text string) bool {
	digits := strings.ReplaceAll(strings.ReplaceAll(text, " ", ""), "-", "")
	if !cardDigits.MatchString(digits) {
		return false
	}
	sum := 0
	for i := range len(digits) {
		digit := int(digits[len(digits)-1-i]-'0') << (i % 2)
		sum += digit%10 + digit/10
	}
	return sum%10 == 0
}

// HasCardNumber reports whether a payment card's number stands anywhere in text.
func HasCardNumber(text string) bool {
	if ibanShape.MatchString(strings.TrimSpace(text)) {
		return false
	}
	for _, run := range digitRun.FindAllString(text, -1) {
		if strings.HasPrefix(run, "+") {
			continue // a phone number
		}
		// An expiry date may stand in the same run.
		groups := strings.FieldsFunc(run, func(r rune) bool { return r < '0' || r > '9' })
		for from := range groups {
			for to, number := from, ""; to < len(groups) && len(number) < 19; to++ {
				if number += groups[to]; IsCardNumber(number) {
					return true
				}
			}
		}
	}
	return false
}
