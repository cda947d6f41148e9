package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// answerWitness is the testimony of the server's answers: were they read whole, and does any object?
type answerWitness struct {
	state     stance
	objection *objection
	// partial is set if another request, with some of the values, went through.
	partial bool
	// queued is set while the server has only taken the work on, and finished once it has said that this is done.
	queued, finished bool
	// doubt says what was left unread or unfinished without being an objection.
	doubt string
}

func (t *trial) readAnswers() answerWitness {
	var w answerWitness
	if w.objection = t.gravest(); w.objection != nil {
		if w.partial = t.partial(w.objection); w.partial {
			w.objection.reason = "one request went through and another did not, so a part may be saved"
		}
	} else if t.followUps(&w); w.objection == nil {
		t.followJob(&w)
	}
	switch {
	case w.objection != nil:
		w.state = against
	case !slices.ContainsFunc(t.main, (*call).unread):
		w.state = inFavour
	}
	if t.decisive().Opaque {
		w.doubt = "the browser does not show what another origin answered"
	}
	// A write without values is often answered with how its switch now stands.
	if t.decisive().answer.Riddle && t.valued() && t.page.confirmation == "" {
		w.doubt = "the server's answer is a flag or a code that was not understood"
	}
	if c := t.decisive(); w.doubt == "" && c.answer.Remark != "" && !c.answer.Markup {
		w.doubt = "the server's answer has a message that was not understood"
		if t.j.Confirmation == "" {
			t.j.Confirmation = c.answer.Remark
		}
	}
	return w
}

func (c *call) unread() bool { return c.Cut || c.answer.Broken }

// gravest returns the worst objection to a request that carried the write.
func (t *trial) gravest() (worst *objection) {
	rank := []Verdict{Uncertain, NotAccepted, Failed}
	for i, c := range t.main {
		found := c.objection()
		// Markup that the page displayed is judged there, where its styling can be seen.
		displayed := c.answer.Markup && c.Status/100 == 2 && t.page.confirmation != "" && holds(c.Body, t.page.confirmation)
		if found == nil || retried(c, t.main[i+1:]) || displayed && !c.Pending {
			continue
		}
		if !c.Pending && slices.ContainsFunc(t.main[:i], func(first *call) bool { return first.succeeded() && retried(first, t.main[i:i+1]) }) {
			found = &objection{Uncertain, "the page sent it twice, and the second did not go through", c}
		}
		if worst == nil || slices.Index(rank, found.verdict) > slices.Index(rank, worst.verdict) {
			worst = found
		}
	}
	return worst
}

func (c *call) succeeded() bool { return c.writes() && c.objection() == nil }

// followUps weighs the writes that carried none of the form.
func (t *trial) followUps(w *answerWitness) {
	for i, c := range t.others {
		switch found := c.objection(); {
		case found == nil, retried(c, t.others[i+1:]), c.Method == socketMethod && c.Pending:
		case t.follows(c):
			if w.objection = found; found.verdict != Uncertain {
				found.reason = "the values were sent, but the request that completes them did not go through"
			}
		case t.ownSite(c) && !t.likelyTelemetry(c) && !c.Pending && !c.asks():
			w.doubt = "the values were sent, but another write to the site failed"
		}
	}
}

// followJob reads the page's last question about work that was only queued.
func (t *trial) followJob(w *answerWitness) {
	last := t.main[len(t.main)-1]
	// A record that is "pending" exists, and a job that is does not yet.
	isRecord := slices.ContainsFunc(last.answer.Records, func(record []wire.Param) bool { return survey(t.claims(), newPayload(record).recognises).found })
	if last.Status != statusAccepted && (last.answer.Work != wire.Unfinished || isRecord || last.Status == statusCreated) {
		return
	}
	w.queued, w.doubt = true, "the server has only queued the work"
	for _, poll := range slices.Backward(slices.Concat(t.reads, t.polls)) {
		if poll.Pending || poll.Document || !t.follows(poll) {
			continue
		}
		if poll.answer.Stance >= wire.Refuses {
			w.objection = &objection{Failed, "the server queued the work and then reported that it failed", poll}
		} else if poll.answer.Work == wire.Finished && poll.objection() == nil && !poll.unread() {
			w.queued, w.finished, w.doubt = false, true, ""
		}
		return
	}
}

// partial reports whether a write with some of the values went through despite the objection.
func (t *traffic) partial(found *objection) bool {
	return found.verdict != Uncertain && found.call.writes() && slices.ContainsFunc(t.main, func(c *call) bool {
		return c.carries > 0 && c.succeeded() && c.endpoint() != found.call.endpoint()
	})
}

// doubled reports whether the page made the same successful write twice.
func (t *traffic) doubled() bool {
	return slices.ContainsFunc(t.main, func(a *call) bool {
		return a.carries > 0 && a.succeeded() && slices.ContainsFunc(t.main, func(b *call) bool {
			return a != b && b.succeeded() && a.endpoint() == b.endpoint() && a.Payload == b.Payload
		})
	})
}

// retried reports whether the page sent the same again, as it does after
// refreshing a token. The later answer is then the one that counts.
func retried(c *call, later []*call) bool {
	expired := c.Status == statusUnauthorized || c.Status == statusPageExpired
	return slices.ContainsFunc(later, func(again *call) bool {
		sameTarget := again.endpoint() == c.endpoint() && again.Method == c.Method && again.names == c.names
		if again.Payload == c.Payload {
			return sameTarget || expired && c.carries > 0
		}
		return sameTarget && again.carries >= c.carries && again.sent.resembles(c.sent)
	})
}

// resembles reports whether a payload has nearly all the keys of another.
func (p *payload) resembles(other *payload) bool {
	missing := 0
	for key := range other.byKey {
		missing += boolInt(len(p.byKey[key]) == 0)
	}
	return missing*5 <= len(other.byKey)
}

// follows reports whether c continues the write: it goes to an address under
// the write's, or names something that the write's answer named.
func (t *traffic) follows(c *call) bool {
	if c.sent.reportsEvent() {
		return false
	}
	names := func(p wire.Param) bool {
		inPath := slices.Contains(strings.Split(c.address.Path, "/"), p.Value) || parseURL(p.Value).Path == c.address.Path
		inPayload := len(p.Value) > 1 && len(c.sent.byText[tidy(p.Value)]) > 0
		return p.Value != "" && handleKeys.Ends(words.Split(p.Name)) && (inPath || inPayload)
	}
	return slices.ContainsFunc(t.main, func(first *call) bool {
		under := len(first.address.Path) > 1 && strings.HasPrefix(c.endpoint(), first.endpoint()+"/") && !maybeTelemetry.Ends(c.names)
		return under || !first.answer.Markup && slices.ContainsFunc(wire.Params("", first.Body), names)
	})
}

var handleKeys = words.Named("handle-keys")

// explain returns the reasons for an objection, in the page's words if it has any.
func (t *trial) explain(c *call) []Notice {
	answer := c.answer
	if c.Status >= statusBadRequest && len(answer.Messages) == 0 && !answer.Markup {
		// Under an error status the whole body is the error.
		answer = wire.ReadAnswer(`{"errors":`+c.Body+`}`, t.echo)
	}
	messages := slices.Concat(t.page.objections, t.page.complaints)
	if len(messages) == 0 {
		for _, message := range answer.Messages {
			messages = append(messages, Notice{Text: message.Value})
		}
	}
	if len(messages) == 0 && !c.Pending {
		messages = slices.Clone(t.page.unread[:min(len(t.page.unread), 2)])
	}
	// A message that the page left unattached belongs where the server put it.
	for i, n := range messages {
		for _, message := range answer.Messages {
			if n.Field == "" && tidy(message.Value) == tidy(n.Text) {
				messages[i].Field = t.labelOf(message.Name)
			}
		}
	}
	return messages
}

func (o *Observation) labelOf(name string) string {
	for i := range o.Values {
		if name != "" && slices.Contains(o.Values[i].keys(), lastKey(name)) {
			return o.Values[i].Label
		}
	}
	return ""
}
