package workflow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// entered are the values that the caller gave, and that can be recognised again.
func (o *Observation) entered() (all []*Value) {
	for i := range o.Values {
		if v := &o.Values[i]; v.Verified && !v.Secret {
			all = append(all, v)
		}
	}
	return all
}

// claims are those of them that the write is meant to store.
func (o *Observation) claims() []*Value {
	return slices.DeleteFunc(o.entered(), func(v *Value) bool { return v.Optional && !o.Formless })
}

// survey asks of each claim whether a place has it. A tick or a bare number
// turns up anywhere by chance, so it counts only where nothing else is claimed.
func survey(claims []*Value, has func(*Value) bool) evidence {
	e := evidence{whole: true}
	anyTelling := slices.ContainsFunc(claims, (*Value).telling)
	for _, v := range claims {
		switch {
		case has(v):
			e.found = e.found || v.telling() || !anyTelling
		case v.Kind == Typed && !v.empty():
			e.whole = false
		}
	}
	e.whole = e.whole && e.found
	return e
}

// valued reports whether the write has text or files of the caller's to store.
func (t *trial) valued() bool {
	return !t.deletes() && slices.ContainsFunc(t.Values, func(v Value) bool {
		entered := v.Verified && !v.empty() && (v.Kind == Typed || v.Kind == Attached)
		return entered && (!t.Formless || t.sent.payload.recognises(&v))
	})
}

// implied stands in for the values of a write that no form describes: they are whatever it sent.
func (t *trial) implied() []wire.Param {
	if t.valued() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.sent.payload.params), func(p wire.Param) bool {
		return p.Value == "" || tokenKeys.In(words.Split(p.Name))
	})
}

// returnedRecord looks for the saved record in the answers.
func (t *trial) returnedRecord() (best evidence) {
	// A refusal may repeat the values and give an id too, but then it has something to say.
	if t.answered.queued || t.j.Lookup || t.decisive().answer.Remark != "" && !t.decisive().answer.Markup {
		return best
	}
	claims, implied := t.sentClaims(), t.implied()
	for _, c := range t.main {
		records := c.answer.Records
		if whole := c.wholeRecord(); whole != nil {
			records = append(records, whole)
		}
		for _, params := range records {
			record := newPayload(params)
			if e := survey(claims, record.recognises); e.whole || e.found && !best.found {
				best = e
			}
			// A file cannot be compared, so the id that it was given has to do.
			repeated := len(claims) == 0 && slices.ContainsFunc(implied, record.repeats)
			if (len(records) == 1 || c.addresses(params)) && (repeated || t.onlyUploads(c)) {
				best = evidence{found: true, whole: true}
			}
		}
	}
	if t.answered.finished {
		return evidence{found: true, whole: true}
	}
	return best
}

// wholeRecord returns the answer as one record if it is new, or has the id that
// its address ends in. Such an id can be the user's own word, as a name or a slug is.
func (c *call) wholeRecord() []wire.Param {
	if c.answer.Markup || c.Status != statusCreated && len(c.answer.Records) > 0 {
		return nil
	}
	params := wire.Params("", c.Body)
	if c.Status == statusCreated || c.addresses(params) {
		return params
	}
	return nil
}

// addresses reports whether the request's address ends in the id of a record.
func (c *call) addresses(record []wire.Param) bool {
	path := segments(c.URL)
	return slices.ContainsFunc(record, func(p wire.Param) bool {
		return lastKey(p.Name) == "id" && p.Value != "" && p.Value == path[len(path)-1]
	})
}

// deletes reports whether the write removes a record. What was typed for that only confirms it.
func (t *trial) deletes() bool { return len(t.main) > 0 && t.decisive().Method == "DELETE" }

func (t *trial) onlyUploads(c *call) bool {
	claims := t.sentClaims()
	return (len(c.files()) > 0 || c.sendsFile()) && !slices.ContainsFunc(claims, func(v *Value) bool { return v.Kind != Attached })
}

// sentClaims leaves out the fields that a formless write had nothing to do with.
func (t *trial) sentClaims() []*Value {
	claims := slices.DeleteFunc(t.claims(), func(v *Value) bool { return t.deletes() || t.Formless && !t.sent.payload.recognises(v) })
	return append(claims, t.sent.uploads...)
}

// shownRecord looks for the values in what the page drew after the answer.
func (t *trial) shownRecord() evidence {
	// A page that answers the POST itself may only repeat what it was sent, and so may one that has it in its address.
	direct := slices.ContainsFunc(t.main, func(c *call) bool { return c.Shown && len(c.Redirects) == 0 })
	fetched := t.Page.NewDocument && !direct
	address := newPayload(wire.Query(t.Page.URL))
	if t.Page.Early || t.answered.queued || direct && t.page.form == formKept {
		return evidence{}
	}
	replacesForm := !direct && t.page.form != formKept
	return survey(t.sentClaims(), func(v *Value) bool {
		return v.telling() && !address.recognises(v) && slices.ContainsFunc(t.page.content, func(n Notice) bool {
			listed := n.Mark == MarkData || n.Mark == MarkItem
			return (listed || fetched || replacesForm) && t.standsAsRecord(n, v)
		})
	})
}

// standsAsRecord tells a value that is on show from one that a sentence is about.
func (o *Observation) standsAsRecord(n Notice, v *Value) bool {
	if !v.standsIn(words.Fold(n.Text)) {
		return false
	}
	text := n.Text
	if label, rest, ok := strings.Cut(text, ": "); ok && strings.Count(label, " ") < 2 && !v.standsIn(words.Fold(label)) {
		text = rest
	}
	alone := func(part string) bool {
		return v.standsIn(words.Fold(part)) && !strings.ContainsFunc(o.withoutValues(part), unicode.IsLetter)
	}
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("·|•–—()", r) })
	return n.Mark == MarkData || alone(text) || slices.ContainsFunc(parts, alone)
}

func (t *trial) statedSuccess() evidence {
	misfits := t.page.undoes && t.valued() && Assess(Control{Name: t.Button}) == NoRisk
	return evidence{found: t.page.confirmation != "" && !misfits && !t.answered.queued}
}

// changedSubject is the effect of a write that has no values to look for.
func (t *trial) changedSubject() evidence {
	submittedValues := !t.Formless && t.Button != "" && len(t.sentClaims()) > 0
	if t.valued() || submittedValues || t.answered.queued {
		return evidence{}
	}
	c := t.decisive()
	acknowledged := !c.Document && len(c.Redirects) == 0 && (c.Status == statusCreated || c.Status == statusNoContent)
	return evidence{found: acknowledged || t.Page.Subject.Changed}
}

func (t *trial) expectationMet() evidence {
	met := t.Expected && len(t.page.complaints) == 0
	return evidence{found: met, whole: met}
}
