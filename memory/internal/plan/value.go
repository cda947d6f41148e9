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
