package workflow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// cameBackOtherwise finds the values of which the answer, the form or the page now has another version.
func (t *trial) cameBackOtherwise() []Difference {
	var differences []Difference
	c := t.decisive()
	record := newPayload(nil)
	if !c.answer.Markup {
		record = newPayload(wire.Params("", c.Body))
	}
	isCopy := slices.ContainsFunc(t.Values, func(v Value) bool { return v.telling() && v.among(record.under(&v)) })
	for _, v := range t.sentClaims() {
		for _, got := range []string{v.returnedAs(record, isCopy), t.revertedTo(v), t.clippedTo(v), t.kept.lost[v.Label]} {
			if got != "" {
				differences = append(differences, Difference{Field: v.Label, Stage: Returned, Got: got})
				break
			}
		}
	}
	if switched := t.implied(); len(switched) <= 2 && len(c.answer.Records) == 1 {
		for _, p := range switched {
			if got := record.byKey[lastKey(p.Name)]; len(got) == 1 && opposite(p.Value, got[0]) {
				differences = append(differences, Difference{Field: p.Name, Stage: Returned, Got: got[0]})
			}
		}
	}
	return differences
}

func opposite(a, b string) bool { return a == "true" && b == "false" || a == "false" && b == "true" }

var answerKeys = words.Named("answer-keys")

// returnedAs returns the server's own copy of a value, if that differs.
func (v *Value) returnedAs(record *payload, isCopy bool) string {
	copies := record.under(v)
	if v.Kind != Typed || v.empty() || len(copies) != 1 || record.has(v) {
		return ""
	}
	// A server may mask a value, or make a slug of it.
	recast := strings.Contains(copies[0], "*") || holds(copies[0], v.Shown[0]) || slices.ContainsFunc(v.keys(), answerKeys.Is)
	if v.startsWith(copies[0]) || isCopy && !recast {
		return copies[0]
	}
	return ""
}

// revertedTo returns what the form, shown again, has in a value's place.
func (t *trial) revertedTo(v *Value) string {
	after := strings.Join(v.After, "")
	if t.page.form != formKept || after == "" || v.stillIn(after) {
		return ""
	}
	// A form that is ready for the next record has its defaults again.
	reset := t.Button != "" && (!v.telling() || t.page.echoes && !v.startsWith(after))
	if reset || v.Kind == Attached || t.kept.whole {
		return ""
	}
	return after
}

// stillIn reports whether a field's text leaves the value standing. An editor may lay JSON out anew.
func (v *Value) stillIn(text string) bool {
	return len(v.Shown) != 1 || v.is(text) || newPayload(wire.Params("", text)).hasTree(v)
}

// clippedTo returns the start of a value, if the page shows only that: cut in
// the middle of a word, and with no ellipsis to say that there is more.
func (t *trial) clippedTo(v *Value) (got string) {
	const shortest = 8 // bytes
	if !v.telling() || len(v.Shown) != 1 {
		return ""
	}
	whole := tidy(v.Shown[0])
	for _, line := range t.page.lines {
		if strings.Contains(tidy(line), whole) {
			return ""
		}
		if _, after, labelled := strings.Cut(line, ": "); labelled && !v.startsWith(line) {
			line = after
		}
		rest, cut := strings.CutPrefix(whole, tidy(line))
		if cut && strings.IndexFunc(rest, unicode.IsLetter) == 0 && len(line) >= shortest && len(line) < maxNotice {
			got = line
		}
	}
	return got
}
