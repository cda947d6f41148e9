package workflow

import "slices"

// JudgeLate gives the verdicts on the writes that ended while no action was
// being followed, such as an autosave or a queued job, and that did not succeed.
// page is the tab's address. exchanges are its requests in order, of which
// isNew tells those that no verdict has covered yet.
func JudgeLate(page string, exchanges []Exchange, isNew func(Exchange) bool) (late []Judgement) {
	o := &Observation{Formless: true, Page: Page{From: page, URL: page, Unseen: true}, folds: map[string]folded{}}
	var calls []*call
	for _, x := range exchanges {
		x.Background = false
		calls = append(calls, o.newCall(x))
	}
	for i, c := range calls {
		if !o.isOwnWrite(c) || retried(c, calls[i+1:]) {
			continue
		}
		t := &trial{Observation: o, traffic: traffic{main: []*call{c}, polls: keep(calls[i+1:], func(c *call) bool { return !c.writes() })}}
		t.answered = t.readAnswers()
		t.j.Request = c.request()
		decider := c
		if found := t.answered.objection; found != nil {
			decider = found.call
		}
		if isNew(decider.Exchange) && !isRoutine(c, calls[:i], isNew) && t.apply(lateRules) {
			late = append(late, t.j)
		}
	}
	return late
}

// lateRules judge by the answer alone, since nobody saw the page before.
var lateRules = []rule{answerObjects, bounced, answeredLocally}

func answeredLocally(t *trial) bool {
	by := t.decisive().Answerer
	return by != "" && t.doubt(PartSent, by.gap())
}

// isOwnWrite tells a write that a user would miss from analytics, heartbeats, questions and layout.
func (o *Observation) isOwnWrite(c *call) bool {
	says := c.Method != "POST" || len(c.Payload)+len(c.address.RawQuery) > len("{}") || c.Status == statusAccepted || c.sendsFile()
	noise := o.incidental(c) || o.likelyTelemetry(c) || c.asks() || heartbeats.In(c.names)
	return c.writes() && says && !noise && o.ownSite(c)
}

// isRoutine reports whether the page has sent the very same before, and had the same answer: it polls, or its failure has been told.
func isRoutine(c *call, earlier []*call, isNew func(Exchange) bool) bool {
	return slices.ContainsFunc(earlier, func(before *call) bool {
		return !isNew(before.Exchange) && before.URL == c.URL && before.Payload == c.Payload && before.Status == c.Status
	})
}

// JudgeAnswer gives the verdict that one answer earns by itself. That is none unless it objects.
func JudgeAnswer(x Exchange) Judgement {
	o := &Observation{Page: Page{From: x.URL, Unseen: true}, folds: map[string]folded{}}
	t := &trial{Observation: o, traffic: traffic{main: []*call{o.newCall(x)}}}
	t.answered = t.readAnswers()
	answerObjects(t)
	return t.j
}
