package workflow

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// answerKeys are those under which a response speaks for itself.
var answerKeys = words.NewList(`message|msg|status|title|description|text|code|type|id|url|date|time|result|data|reason`)

// returned finds typed values that the server's own copy shows otherwise.
func (t *traffic) returned(values []Value) []Difference {
	var differences []Difference
	c := t.decisive()
	if c.answer.Markup || !c.writes() {
		return nil
	}
	record := newPayload(wire.Params("", c.Body))
	isCopy := slices.ContainsFunc(values, func(v Value) bool { return v.Kind == Typed && !v.empty() && anySame(v.Shown[0], record.under(&v)) })
	for i := range values {
		v := &values[i]
		if !v.Verified || v.Kind != Typed || v.Secret || v.empty() {
			continue
		}
		copies := record.under(v)
		if len(copies) != 1 || copies[0] == "" || same(v.Shown[0], copies[0]) || inCents(v.Shown[0], copies[0]) || record.pieces(v.Shown[0], nil) {
			continue
		}
		// A server may mask a value, or make a slug of it.
		recast := strings.Contains(copies[0], "*") || holds(copies[0], v.Shown[0]) || slices.ContainsFunc(v.keys(), answerKeys.Is)
		if truncated(v.Shown[0], copies[0]) || isCopy && !recast {
			differences = append(differences, Difference{Field: v.Label, Stage: Returned, Got: copies[0]})
		}
	}
	return differences
}

// clipped finds typed values of which the page shows only the start, cut in the
// middle of a word and with no ellipsis to say that there is more.
func (o *Observation) clipped(r *reading) []Difference {
	const shortest = 8 // characters
	tidied := make([]string, len(r.lines))
	for i, line := range r.lines {
		tidied[i] = tidy(line)
	}
	var differences []Difference
	for i := range o.Values {
		v := &o.Values[i]
		if !v.Verified || v.Kind != Typed || v.Secret || v.empty() {
			continue
		}
		whole, got := tidy(v.Shown[0]), ""
		for at, text := range tidied {
			if strings.Contains(text, whole) {
				got = ""
				break
			}
			line := r.lines[at]
			if _, after, labelled := strings.Cut(text, ": "); labelled && !strings.HasPrefix(whole, text) {
				text = after
				_, line, _ = strings.Cut(line, ": ")
			}
			rest, cut := strings.CutPrefix(whole, text)
			next, _ := utf8.DecodeRuneInString(rest)
			if cut && (unicode.IsLetter(next) || unicode.IsDigit(next)) && len(line) < maxNotice && utf8.RuneCountInString(line) >= shortest && strings.ContainsFunc(line, unicode.IsLetter) {
				got = line
			}
		}
		if got != "" {
			differences = append(differences, Difference{Field: v.Label, Stage: Returned, Got: got})
		}
	}
	return differences
}

func truncated(whole, part string) bool {
	return !same(whole, part) && strings.HasPrefix(tidy(whole), tidy(part))
}

// reverted finds values that the form, shown again, has otherwise.
func (o *Observation) reverted(r *reading) []Difference {
	if r.form != formKept {
		return nil
	}
	var differences []Difference
	for i := range o.Values {
		v := &o.Values[i]
		// A choice that sent its own form stays as it was made, if it was saved.
		if !v.Verified || !v.Present || v.Kind != Typed && (o.Button != "" || len(v.Shown) != 1 || v.Kind == Attached) || v.Secret || v.empty() || len(v.After) == 0 || v.After[0] == "" || same(v.Shown[0], v.After[0]) {
			continue
		}
		// A lone quantity that is back at its default was reset, not lost.
		if r.echoed && !truncated(v.Shown[0], v.After[0]) || len(amounts(v.Shown[0])) > 0 && o.filled() == 1 {
			continue
		}
		differences = append(differences, Difference{Field: v.Label, Stage: Returned, Got: v.After[0]})
	}
	return differences
}
