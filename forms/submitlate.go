package forms

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// Late returns the verdicts on the writes of a tab that have failed since the
// last verdict, such as an autosave or a queued job. Each is returned once.
func Late(tab *browser.Tab) (late []workflow.Judgement) {
	state, log := stateOf(tab), tab.Log().Requests
	state.update(func() {
		var exchanges []workflow.Exchange
		fresh, document, wrote := map[string]bool{}, 0, false
		for _, r := range log {
			x, ok := exchangeOf(r)
			// What a page sends before anyone has acted on it is its own affair.
			if counts := isWrite(r) && state.acted[document] || !isWrite(r) && wrote; ok && counts {
				exchanges, wrote = append(exchanges, x), true
				if !x.Pending && !state.judged[r.Seq] {
					fresh[r.ID], state.judged[r.Seq] = true, true
				}
			}
			if isPage(r) {
				document = r.Seq
			}
		}
		if len(fresh) > 0 {
			late = workflow.JudgeLate(tab.URL(), exchanges[max(0, len(exchanges)-maxLate):], func(x workflow.Exchange) bool { return fresh[x.ID] })
			maps.DeleteFunc(state.judged, func(seq int, _ bool) bool { return seq < log[0].Seq })
		}
	})
	return late
}

// maxLate is how many of a tab's last requests are searched for late writes.
const maxLate = 60

// covered notes the requests that a verdict speaks for. That of a submit also speaks for the form's autosaves.
func (s *tabState) covered(tab *browser.Tab, submission *Submission) {
	whole := submission.Intent.Certain && submission.Request != nil
	requests := submission.Changes.Requests
	if whole {
		requests = tab.Log().Requests
	}
	s.update(func() {
		for _, r := range requests {
			if x, _ := exchangeOf(r); !x.Pending && (r.Caused || whole || submission.Verdict == workflow.Failed) {
				s.judged[r.Seq] = true
			}
		}
		s.entered.open = false
		// A page that loads itself anew after its write has not lost what was entered: the verdict has told of that.
		left := submission.Request != nil && submission.Changes.NewDocument
		if whole || left || submission.Verdict == workflow.Accepted && submission.Seen > 0 {
			s.entered = entered{}
		}
	})
}

// awaitAutosave lets a write that carries what was entered end, since a submit
// that overtakes it could make a second record or be overwritten.
func (w *witness) awaitAutosave(ctx context.Context) error {
	var texts []string
	w.state.update(func() { texts = slices.Clone(w.state.entered.texts) })
	saving := func(r browser.Request) bool {
		unanswered := isWrite(r) && r.Pending && r.Status == 0 && !r.Beacon
		return unanswered && time.Since(r.Started) < busyLimit && slices.ContainsFunc(texts, func(text string) bool { return workflow.Mentions(r.Payload, text) })
	}
	if !slices.ContainsFunc(w.tab.Log().Requests, saving) {
		return nil
	}
	watch, err := w.tab.Watch(ctx, browser.WatchOptions{NoText: true})
	if err != nil {
		return err
	}
	defer watch.Close()
	for waiting := true; waiting && err == nil; {
		waiting = slices.ContainsFunc(w.tab.Log().Requests, saving)
		_, err = wait(ctx, watch, new(Submission), busyLimit)
	}
	return err
}

// Autosaved judges what the page wrote by itself while [Fill] entered values, as
// one does that saves each change. It returns nil if the page wrote nothing.
func Autosaved(ctx context.Context, tab *browser.Tab, report *Report, care Care) (*Submission, error) {
	w, log := newWitness(tab, care), tab.Log().Requests
	var e entered
	w.state.update(func() { e, w.state.entered.open = w.state.entered, false })
	at := slices.IndexFunc(log, func(r browser.Request) bool { return r.Seq > e.since })
	if !e.open || at < 0 {
		return nil, nil
	}
	changes := &browser.Changes{URL: tab.URL(), Requests: log[at:], NewDocument: documentOf(log[at:]) != 0}
	if !mayHaveWritten(changes) {
		return nil, nil
	}
	w.intent, w.from, w.blind, w.answers, w.log = w.formless(tab.Main()), e.page, true, e.answers, log[:at]
	s, err := w.judge(ctx, changes)
	if err != nil || s.Verdict == "" {
		return nil, err
	}
	w.readBack(ctx, s, true)
	// A POST that proves nothing may only have fetched the options of the next field, or prepared the submit that is to come.
	unproven := s.Missing == workflow.PartEffect && len(s.Differences) == 0 || s.Missing == workflow.PartSent && report.Form.HasButton()
	if unproven && s.Request.Method == "POST" && !changes.NewDocument {
		return nil, nil
	}
	w.state.covered(tab, s)
	w.state.noteStored(s, w.observation.Values)
	return s, nil
}
