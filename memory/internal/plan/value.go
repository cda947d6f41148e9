package plan

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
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
		return len(digitsOf(value)) >= 3 && !strings.ContainsFunc(value, func(r rune) bool { return unicode.IsLetter(r) && r != 'x' })
	case "url":
		return strings.Contains(value, "://")
	case "number":
		_, err := strconv.ParseFloat(value, 64)
		return err == nil && digitsOf(value) != ""
	case "date":
		return len(digitsOf(value)) >= 4 && len(digitsOf(value)) <= 14 && len(Words(value)) >= 2
	case "checkbox":
		return isBoolean(value)
	case "choice":
		return len(f.Options) == 0 || slices.ContainsFunc(f.Options, func(option string) bool { return Fold(option) == Fold(value) })
	}
	return true
}

func isBoolean(value string) bool { return in(" true false yes no on off ", Fold(value)) }

const (
	secretWords = " password passwords passwd pwd pass passphrase passcode pin cvv cvv2 cvc csc otp totp secret token apikey " +
		"passwort kennwort contrasena senha wachtwoord пароль "
	secretParts = "password passwort motdepasse apikey privatekey accesskey securitycode recoverycode seedphrase creditcardnumber ccnumber debitcardnumber 密码 パスワード 비밀번호"
)

// IsSecret reports whether a key names a password or the like, or the value
// holds a payment card's number.
func IsSecret(key, value string) bool {
	words := nameWords(key)
	joined := strings.Join(words, "")
	if joined == "pincode" && len(value) == 6 || len(words) > 1 && slices.Contains(words, "pass") && anyIn(" boarding bus rail season ski travel ", words) {
		words = nil // an Indian postal code, or a ticket
	}
	return anyIn(secretWords, words) || hasCardNumber(value) ||
		slices.ContainsFunc(strings.Fields(secretParts), func(part string) bool { return strings.Contains(joined, part) })
}

func hasCardNumber(text string) bool {
	if compact := strings.Join(Words(text), ""); len(compact) > 4 && len(compact) <= 34 && strings.ToUpper(text[:2]) == text[:2] &&
		digitsOf(compact[:2]) == "" && len(digitsOf(compact[2:4])) == 2 {
		return false // an IBAN
	}
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune("0123456789-.+", r) }) {
		groups := strings.FieldsFunc(run, func(r rune) bool { return r != '+' && !unicode.IsDigit(r) })
		// An expiry date may follow in the same run.
		for from := range groups {
			for to, number := from, ""; to < len(groups) && len(number) < 19; to++ {
				if number += groups[to]; !strings.HasPrefix(groups[0], "+") && isCardNumber(number) {
					return true
				}
			}
		}
	}
	return false
}

func isCardNumber(number string) bool {
	if len(number) < 13 || digitsOf(number) != number {
		return false
	}
	issuer, n := number[:2], len(number)
	issued := number[0] == '4' && (n == 13 || n == 16 || n == 19) || n == 16 && (issuer >= "22" && issuer <= "27" || issuer == "35" || issuer >= "50" && issuer <= "69") ||
		n == 15 && in(" 34 37 ", issuer) || n == 14 && in(" 30 36 38 ", issuer) || n == 19 && issuer == "62"
	if !issued {
		return false
	}
	sum := 0
	for i := range n {
		digit := int(number[n-1-i]-'0') << (i % 2)
		sum += digit%10 + digit/10
	}
	return sum%10 == 0
}

// Identify returns the fact that a caller's own value for field i stands for.
// If there is none, it may name a new fact that is worth learning.
func Identify(form Form, i int, value string, facts []Fact) (key string, isNew bool) {
	c := newChooser(form, facts, nil)
	asked := c.asked[i]
	purpose := asked.purpose
	if purpose == "" {
		purpose = tokenOf(form.Fields[i].Autocomplete)
	}
	var equal, named []string
	for _, k := range c.facts[:len(facts)] {
		if !strings.EqualFold(strings.TrimSpace(value), k.Value) || k.other != asked.other {
			continue
		}
		if purpose != "" && k.purpose == purpose && distance(asked.qualifiers, k.qualifiers) >= 0 || related(asked.core, k.core) {
			named = append(named, k.Key)
		} else if purpose == "" || k.purpose == "" {
			equal = append(equal, k.Key)
		}
	}
	switch {
	case len(named) == 1:
		return named[0], false
	case len(named) == 0 && len(equal) == 1 && utf8.RuneCountInString(value) >= 4 && !isBoolean(value):
		return equal[0], false // a short value is equal by chance
	case len(named)+len(equal) > 0, purpose == "", asked.other, asked.generic, asked.qualifiers&^soft != 0, !fits(form.Fields[i], value):
		return "", false
	}
	for _, k := range c.facts {
		if k.purpose == purpose && !k.other && k.LearnedOn != form.Site && distance(asked.qualifiers, k.qualifiers) >= 0 {
			return "", false // a page never displaces what is known from elsewhere
		}
	}
	for _, p := range purposes {
		if p.token == purpose {
			key = p.key
		}
	}
	if asked.qualifiers&billing != 0 {
		key = "billing " + key
	}
	return key, true
}
