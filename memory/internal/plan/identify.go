package plan

import (
	"strings"
	"unicode/utf8"
)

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
