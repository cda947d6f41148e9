package workflow

import (
	"cmp"
	"slices"
	"strings"
)

// Judge gives the verdict on a write. It is [Accepted] only on proof: a request
// carried the verified values to the server, the answer raised no objection,
// and an [Effect] was seen. What could not be read can only lower a verdict.
func Judge(o Observation) Judgement {
	o.folds = map[string]folded{}
	t := hear(&o)
	rules := sentRules
	if len(t.main) == 0 {
		rules = unsentRules
	}
	t.apply(rules)
	if o.Formless && !t.worthTelling() {
		return Judgement{Awaits: t.j.Awaits}
	}
	t.plan()
	t.j.Messages = o.tidyMessages(t.j.Messages)
	return t.j
}

// A trial is an observation, what its witnesses make of it, and the judgement so far.
type trial struct {
	*Observation
	traffic
	sent     sentWitness
	answered answerWitness
	page     pageWitness
	kept     keptWitness
	j        Judgement
}

// hear takes the testimony of every witness.
func hear(o *Observation) *trial {
	o.Values = withBareKeys(o.Values)
	t := &trial{Observation: o, traffic: o.traffic()}
	t.page = o.readPage()
	t.j = Judgement{Confirmation: t.page.quote(), Working: t.page.working}
	for _, v := range o.Values {
		t.j.Total += boolInt(v.Verified)
	}
	if len(t.main) == 0 {
		return t
	}
	c := t.decisive()
	t.sent, t.answered = t.readRequests(), t.readAnswers()
	t.kept = t.readBack()
	t.j.Request, t.j.Carried, t.j.Lookup = c.request(), c.writes() && (c.carries > 0 || c.Shown), t.isLookup()
	t.j.Sent, t.j.Seen, t.j.Unchecked = t.sent.seen, len(t.sent.seen), t.sent.unchecked
	t.j.Working = t.page.working || t.answered.queued
	if o.Formless {
		t.j.Total, t.j.Unchecked = t.j.Seen+len(t.sent.differences), nil
	}
	return t
}

// apply tries rules in order, and reports whether one gave a verdict.
func (t *trial) apply(rules []rule) bool {
	return slices.ContainsFunc(rules, func(r rule) bool { return r(t) })
}

// rule gives a verdict. It returns true, so that a rule can end in it.
func (t *trial) rule(verdict Verdict, reason string, messages ...Notice) bool {
	t.j.Verdict, t.j.Reason, t.j.Messages = verdict, reason, messages
	if len(messages) > 0 {
		t.j.Confirmation = t.page.confirmation
	}
	return true
}

// doubt gives the verdict Uncertain, for want of a part of the proof.
func (t *trial) doubt(missing Part, reason string, messages ...Notice) bool {
	t.j.Missing = missing
	return t.rule(Uncertain, reason, messages...)
}

// worthTelling keeps the traffic that is no write to its user out of the replies to formless actions.
func (t *trial) worthTelling() bool {
	if len(t.main) == 0 {
		return false
	}
	if t.answered.state == against || t.page.confirmation != "" {
		return true
	}
	c := t.decisive()
	question := c.asks() && !c.Document && c.Status != statusCreated
	return c.writes() && !t.onlyOpened() && !question
}

// onlyOpened recognises the POST that fetches a form or a dialog, or notes that it is open.
func (t *trial) onlyOpened() bool {
	opens := (t.Page.NewFields > 0 || t.Page.Dialog) && !t.Page.SignIn
	unproven := t.j.Verdict != Accepted || t.j.Effect == EffectChanged
	tells := t.Page.Subject.Changed || t.page.announced || len(t.page.objections) > 0
	return opens && unproven && !tells && t.decisive().carries == 0
}

// plan says what is still worth waiting for, or asking for.
func (t *trial) plan() {
	for _, c := range slices.Concat(t.others, t.reads, t.aside) {
		// A write may be waiting for a token, and the second half of a save may yet fail.
		matters := t.j.Open || t.j.Verdict == Accepted && slices.Contains(t.others, c) && t.ownSite(c)
		if c.awaited() && matters {
			t.j.Awaits = cmp.Or(t.j.Awaits, c.ID)
		}
	}
	if t.j.Checkable = t.wantsReadBack(); t.j.Checkable {
		t.j.Reread, t.j.Rereads = t.nextSource()
	}
}

// tidyMessages drops repeats, such as a summary's copy of a field's message,
// and secrets that a server sent back.
func (o *Observation) tidyMessages(messages []Notice) []Notice {
	const maxMessages = 12
	var kept []Notice
	for _, n := range messages {
		tied := n.Field == "" && slices.ContainsFunc(messages, func(other Notice) bool { return other.Field != "" && holds(n.Text, other.Text) })
		repeated := slices.ContainsFunc(kept, func(other Notice) bool { return other.Text == n.Text && other.Field == n.Field })
		if tied || repeated || len(kept) == maxMessages {
			continue
		}
		for _, v := range o.Values {
			if v.Secret && !v.empty() && distinctive(v.Shown[0]) {
				n.Text = strings.ReplaceAll(n.Text, v.Shown[0], redacted)
			}
		}
		kept = append(kept, n)
	}
	return kept
}
