package forms

import (
	"errors"
	"fmt"
	"slices"

	"github.com/readback-mcp/readback/forms/internal/offer"
)

// choose returns the position of the option that each value names. Where
// several may be chosen, a lone value that is no option is read as a list.
func choose(values []string, options []offer.Option, several bool) ([]int, *refusal) {
	if len(values) > 1 && !several {
		return nil, unfit(errors.New("it takes one value"))
	}
	if len(values) == 1 && several {
		if found, _ := offer.Choose(values[0], options); len(found) == 0 {
			values = offer.List(values[0])
		}
	}
	var chosen []int
	for _, want := range values {
		found, _ := offer.Choose(want, options)
		at, no := soleOption(want, options, found)
		if no != nil {
			return nil, no
		}
		if !slices.Contains(chosen, at) {
			chosen = append(chosen, at)
		}
	}
	return chosen, nil
}

// soleOption returns the one usable option among those found for want.
func soleOption(want string, options []offer.Option, found []int) (int, *refusal) {
	usable := slices.DeleteFunc(slices.Clone(found), func(i int) bool { return options[i].Disabled })
	var texts []string
	switch {
	case len(usable) == 1:
		return usable[0], nil
	case len(usable) > 1:
		for _, i := range usable[:min(len(usable), maxCandidates)] {
			text := options[i].Text
			if options[i].Value != "" && options[i].Value != text {
				text += " = " + options[i].Value
			}
			texts = append(texts, text)
		}
		return 0, &refusal{verdict: Ambiguous, reason: "several options fit", candidates: texts}
	case len(found) > 0:
		return 0, &refusal{verdict: NoOption, reason: "that option is disabled", passing: true}
	}
	valued := slices.ContainsFunc(options, func(o offer.Option) bool { return o.Value != "" })
	for _, o := range options {
		if !o.Disabled && (o.Value != "" || !valued) {
			texts = append(texts, o.Text)
		}
	}
	no := &refusal{verdict: NoOption, reason: "it offers", candidates: offer.Nearest(want, texts, maxCandidates), passing: true}
	if len(texts) == 0 {
		no.reason = "it offers nothing for that"
	} else if len(texts) > maxCandidates {
		no.reason = fmt.Sprintf("the nearest of %d are", len(texts))
	}
	return 0, no
}
