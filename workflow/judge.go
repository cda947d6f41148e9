package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// Judge gives the verdict on a submit from three witnesses. It is [Accepted]
// only if a request carried the verified values, its response raised no
// objection, and the page then showed that something was achieved.
func Judge(o Observation) Judgement {
	t := o.traffic()
	lookup := len(t.main) > 0 && !slices.ContainsFunc(t.main, (*call).writes)
	r := o.read(lookup)
	j := Judgement{Confirmation: r.confirmation, Working: r.working}
	for _, v := range o.Values {
		j.Total += boolInt(v.Verified)
	}
	if len(t.main) == 0 {
		o.judgeUnsent(&j, &t, &r)
	} else {
		o.judgeSent(&j, &t, &r)
	}
	if j.Awaits == "" && j.Verdict != Accepted && j.Verdict != NextStep && j.Open {
		// The write may be waiting for a token that is still on its way.
		for _, c := range slices.Concat(t.others, t.reads, t.aside) {
			if c.Pending && !c.Background && !c.Beacon {
				j.Awaits = c.ID
			}
		}
	}
	j.Messages = o.tidyMessages(j.Messages)
	return j
}

func (j *Judgement) rule(verdict Verdict, reason string) { j.Verdict, j.Reason = verdict, reason }

// judgeUnsent judges a submit that no request carried.
func (o *Observation) judgeUnsent(j *Judgement, t *traffic, r *reading) {
	failed := slices.IndexFunc(slices.Concat(t.reads, t.aside), func(c *call) bool {
		return !c.Background && !c.Beacon && !c.Pending && o.ownSite(c) && !telemetry.In(c.names()) && (c.Status >= 500 || c.Status == 0)
	})
	switch {
	case o.Page.Declined != "":
		j.rule(NeedsConfirmation, "the page asks first")
		j.Messages = []Notice{{Text: o.Page.Declined}}
	case failed >= 0 && o.Page.NewFields == 0 && r.confirmation == "":
		j.rule(Failed, "a request that comes before the submit failed, and the values were not sent")
		j.Request, j.Messages = slices.Concat(t.reads, t.aside)[failed].request(), r.errors
	case len(r.errors) > 0:
		j.rule(NotAccepted, "nothing was sent")
		j.Messages = r.errors
	case o.nextStep(r, false) && !o.Page.SignIn, o.Page.SignIn && onward.In(words.Fold(o.Button)):
		j.rule(NextStep, "")
		j.Confirmation = r.neutral
	case len(r.invalid)+len(r.complaints) > 0 && r.confirmation == "" && r.form == formKept:
		j.rule(NotAccepted, "nothing was sent")
		j.Messages = slices.Concat(r.invalid, r.complaints)
		j.Open = r.working
	case len(t.aside) > 0 && (r.confirmation != "" || r.form != formKept):
		j.rule(Uncertain, "the values went only to what looks like analytics, an autosave or a check")
		j.Request, j.Open = t.aside[0].request(), true
	case r.confirmation != "", r.form != formKept && len(o.Values) > 0, o.Page.URL != o.Page.From, r.echoed:
		j.rule(Uncertain, "the page changed, but no request carried the values")
		j.Open = true
		if j.Confirmation == "" {
			j.Confirmation = r.neutral
		}
	case r.working:
		j.rule(Uncertain, "the page is still working and has sent nothing yet")
		j.Open = true
	default:
		j.rule(NoEffect, "nothing was sent")
		j.Confirmation, j.Open = r.neutral, true
	}
}

func (o *Observation) judgeSent(j *Judgement, t *traffic, r *reading) {
	c := t.decisive()
	j.Request, j.Carried = c.request(), c.writes() && (c.carries > 0 || c.Shown)
	var params []wire.Param
	for i, each := range t.main {
		if !retried(each, t.main[i+1:]) {
			params = append(params, each.sent.params...)
		}
	}
	j.Seen, j.Differences = compare(o.Values, newPayload(params))
	if c.carries == 0 && c.sealed() {
		j.Differences = nil
	}
	if c.carries == 0 && !o.named(c) {
		j.Seen = 0
	}
	for _, v := range o.Values {
		// A form without an enctype sends a file's name and not the file.
		if v.Kind == Attached && v.Verified && !v.empty() && c.Document && len(t.main) == 1 && !strings.Contains(c.ContentType, "multipart") && anySame(v.Shown[0], c.sent.under(&v)) {
			j.Seen, j.Differences = max(0, j.Seen-1), append(j.Differences, Difference{Field: v.Label, Stage: Omitted})
		}
	}
	against := t.objection(o)
	switch {
	case against != nil && against.call.answer.Markup && against.call.Status < 300 && !against.call.Pending && o.shows(r, against.call):
		// The page displayed this markup, and is the better witness of it.
	case against != nil:
		j.Partial = t.partial(against)
		o.sustain(j, against, r)
		return
	}
	redirected := len(c.Redirects) > 0 || o.Page.URL != o.Page.From && !c.Document
	switch {
	case o.bounced(c, r):
		j.rule(NotAccepted, "the site asked to sign in instead")
		j.Messages = slices.Concat(r.errors, r.complaints)
	case len(r.errors) > 0 && r.confirmation != "" && !words.Thanks(words.Fold(r.confirmation)) && !slices.ContainsFunc(r.errors, func(n Notice) bool { return n.Field != "" }),
		len(r.errors) > 0 && c.answer.Stance == wire.Affirms && !c.answer.Markup && !slices.ContainsFunc(r.errors, func(n Notice) bool { return n.Field != "" }):
		j.rule(Uncertain, "there are signs of both success and failure")
		j.Messages = r.errors
	case len(r.errors) > 0:
		j.rule(NotAccepted, "")
		j.Messages = r.errors
	case len(r.complaints) > 0 && r.confirmation == "" && (r.form == formKept || r.form == formCleared && c.answer.Markup && !r.echoed) && c.answer.Stance != wire.Affirms && o.Page.NewFields == 0:
		j.rule(NotAccepted, "")
		j.Messages = r.complaints
	case o.Page.URL != o.Page.From && c.writes() && reportsFailure(o.Page.URL, o.Page.From):
		j.rule(NotAccepted, "the page went to an error address")
	case o.Page.Declined != "" && c.carries == 0:
		j.rule(NeedsConfirmation, "the page asks first")
		j.Messages = []Notice{{Text: o.Page.Declined}}
	case c.writes() && o.nextStep(r, redirected) && !o.Page.SignIn && (c.carries == 0 || !o.differsNow(j.Differences)),
		o.Page.SignIn && o.Page.NewFields > 0 && !slices.ContainsFunc(o.Values, func(v Value) bool { return v.Secret }) && r.confirmation == "",
		!c.writes() && o.nextStep(r, false) && onward.In(words.Fold(o.Button)) && len(j.Differences) == 0:
		j.rule(NextStep, "")
		j.Differences = nil
		if j.Confirmation == "" {
			j.Confirmation = r.neutral
		}
	case len(j.Differences) > 0:
		j.rule(Uncertain, "the request did not carry the verified values")
		j.Open = c.carries == 0 || r.working
	case c.carries == 0 && o.filled() > 0 && !c.sealed() && !c.Document && !o.named(c):
		j.rule(Uncertain, "no request carried the values")
		j.Open = true
	default:
		o.conclude(j, t, r)
	}
}

// differsNow reports whether a value of this step differs. Those of earlier
// steps may be sent at the end.
func (o *Observation) differsNow(differences []Difference) bool {
	return slices.ContainsFunc(o.Values, func(v Value) bool {
		return !v.Earlier && slices.ContainsFunc(differences, func(d Difference) bool { return d.Field == v.Label })
	})
}

// shows reports whether the page drew the markup that a script fetched.
func (o *Observation) shows(r *reading, c *call) bool {
	return r.confirmation != "" && holds(untag(strings.ReplaceAll(c.Body, "<", " <")), r.confirmation)
}

// sustain gives the verdict of a response's objection, in the page's words if it has any.
func (o *Observation) sustain(j *Judgement, against *objection, r *reading) {
	c := against.call
	j.rule(against.verdict, against.reason)
	j.Request, j.Differences = c.request(), nil
	if c.Pending {
		j.Awaits, j.Open = c.ID, true
	}
	j.Messages = r.errors
	if len(j.Messages) == 0 {
		j.Messages = r.complaints
	}
	answer := c.answer
	if c.Status >= 400 && len(answer.Messages) == 0 && !answer.Markup && c.Body != "" {
		// Under an error status the whole body is the error.
		answer = wire.ReadAnswer(`{"errors":`+c.Body+`}`, o.echo)
	}
	if len(j.Messages) == 0 {
		for _, message := range answer.Messages {
			j.Messages = append(j.Messages, Notice{Text: message.Value, Field: o.labelOf(message.Name)})
		}
	}
	if len(j.Messages) == 0 && r.neutral != "" && r.confirmation == "" && !c.Pending {
		j.Messages = []Notice{{Text: r.neutral}}
	}
	// A message that the page left unattached belongs where the server put it.
	for i, n := range j.Messages {
		for _, message := range answer.Messages {
			if n.Field == "" && tidy(message.Value) == tidy(n.Text) {
				j.Messages[i].Field = o.labelOf(message.Name)
			}
		}
	}
}

func (o *Observation) labelOf(name string) string {
	for i := range o.Values {
		if name != "" && slices.Contains(o.Values[i].keys(), lastKey(name)) {
			return o.Values[i].Label
		}
	}
	return ""
}

// tidyMessages drops repeats, such as a summary's copy of a field's message,
// and secrets that a server sent back.
func (o *Observation) tidyMessages(messages []Notice) []Notice {
	var kept []Notice
	for _, n := range messages {
		repeats := func(other Notice) bool {
			return other.Text == n.Text && other.Field == n.Field || n.Field == "" && other.Field != "" && holds(n.Text, other.Text)
		}
		tied := n.Field == "" && slices.ContainsFunc(messages, func(other Notice) bool { return other.Field != "" && repeats(other) })
		if tied || slices.ContainsFunc(kept, repeats) || len(kept) == maxMessages {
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
