package forms

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// checkPatience is how long a check of the page is given to come true.
const checkPatience = 2 * time.Second

// Events are what an action made happen, as far as checks can ask.
type Events struct {
	Requests []workflow.Request
	Errors   []string
	// Passing is the text that came and went.
	Passing []string
}

// EventsOf returns the events among changes, which may be nil.
func EventsOf(changes *browser.Changes) (events Events) {
	if changes == nil {
		return events
	}
	for _, r := range changes.Requests {
		if !r.Caused || r.Beacon || !slices.Contains([]string{"Document", "XHR", "Fetch"}, r.Type) {
			continue
		}
		for _, hop := range r.Redirects {
			events.Requests = append(events.Requests, workflow.Request{Method: hop.Method, URL: hop.URL, Status: hop.Status})
		}
		x, _ := exchangeOf(r)
		events.Requests = append(events.Requests, workflow.Request{Method: r.Method, URL: r.URL, Status: r.Status, Answerer: x.Answerer})
	}
	for _, entry := range changes.Errors {
		events.Errors = append(events.Errors, entry.Text)
	}
	events.Passing = slices.Clone(changes.Transient)
	for _, dialog := range changes.Dialogs {
		events.Passing = append(events.Passing, dialog.Message)
	}
	return events
}

// AlreadyTrue reports, for each of care.Expect, whether it holds before anything is done and so can prove nothing.
func AlreadyTrue(ctx context.Context, tab *browser.Tab, care Care) ([]bool, error) {
	return newWitness(tab, care).alreadyTrue(ctx)
}

func (w *witness) alreadyTrue(ctx context.Context) ([]bool, error) {
	already := make([]bool, len(w.Expect))
	if len(w.Expect) == 0 || w.opens { // what the last page showed says nothing about the next
		return already, nil
	}
	facts, err := Facts(ctx, w.tab, w.Expect)
	facts.Gap = ""
	for i, c := range w.Expect {
		already[i] = !c.OfEvents() && c.Test(facts.Veiled(w.Veil)).Holds && !w.state.typedOnly(c)
	}
	return already, err
}

// verify tests the caller's checks. One that has turned true may be the effect that a write lacked.
func (w *witness) verify(ctx context.Context, outcome *Outcome, already []bool) {
	if len(w.Expect) == 0 {
		return
	}
	outcome.Findings = Check(ctx, w.tab, w.Care, EventsOf(outcome.Changes))
	for i := range outcome.Findings {
		outcome.Findings[i].Already = outcome.Findings[i].Holds && already[i]
	}
	if s := outcome.Submission; s != nil && s.Missing == workflow.PartEffect {
		w.observation.Expected = workflow.ShowsEffect(w.Expect, outcome.Findings, workflow.SamePage(w.from, w.tab.URL()))
		w.rule(s)
	}
}

// Check tests care.Expect against the page and the events, and gives each check
// of the page 2 s to come true. Those that ask for a reload are tested last.
func Check(ctx context.Context, tab *browser.Tab, care Care, events Events) []workflow.Finding {
	findings := make([]workflow.Finding, len(care.Expect))
	for _, reload := range []bool{false, true} {
		if !slices.ContainsFunc(care.Expect, func(c workflow.Check) bool { return c.Reload == reload }) {
			continue
		}
		unread, gap := "", ""
		if tab.Loading() {
			unread = "the page is still loading"
		} else if reload {
			events.Passing = nil
			unread, gap = reopen(ctx, tab)
		}
		test := func() (waiting bool) {
			facts := factsOr(ctx, tab, care.Expect, unread)
			facts.Requests, facts.Errors, facts.Passing = events.Requests, events.Errors, events.Passing
			if gap != "" {
				facts.Gap = gap
			}
			for i, c := range care.Expect {
				if c.Reload == reload {
					findings[i] = c.Test(facts.Veiled(care.Veil))
					waiting = waiting || !findings[i].Holds && !c.OfEvents()
				}
			}
			return waiting && unread == "" && facts.Gap == ""
		}
		for deadline := time.Now().Add(checkPatience); test() && time.Now().Before(deadline) && ctx.Err() == nil; {
			time.Sleep(lookAgain)
		}
	}
	return findings
}

// factsOr reads the page, unless there is a reason why it cannot be.
func factsOr(ctx context.Context, tab *browser.Tab, checks []workflow.Check, unread string) workflow.Facts {
	if unread != "" {
		return workflow.Facts{Unread: unread}
	}
	facts, err := Facts(ctx, tab, checks)
	if err != nil {
		facts.Unread = err.Error()
	}
	return facts
}

// reopen loads the page again by a GET: reloading the answer to a POST would
// send the form a second time. It says why the result cannot be read, or why it
// cannot show that something is absent.
func reopen(ctx context.Context, tab *browser.Tab) (unread, gap string) {
	var err error
	address := tab.URL()
	if posted(tab) {
		_, err = tab.Navigate(ctx, withoutFragment(address))
	} else {
		_, err = tab.Reload(ctx)
	}
	log := tab.Log().Requests
	local := slices.ContainsFunc(log, func(r browser.Request) bool {
		return r.Seq >= documentOf(log) && r.Answerer == browser.ByServiceWorker && (isPage(r) || strings.Contains(r.MIME, "json"))
	})
	switch {
	case err != nil:
		return "the page did not load again: " + err.Error(), ""
	case local && keptLocally(log):
		return "a service worker answered the reload, so it does not show what the server has", ""
	case !workflow.SamePage(address, tab.URL()):
		return "", "the reload led to another page"
	}
	return "", ""
}

// keptLocally reports whether a service worker has answered a write by itself.
func keptLocally(log []browser.Request) bool {
	return slices.ContainsFunc(log, func(r browser.Request) bool { return isWrite(r) && r.Answerer == browser.ByServiceWorker })
}

// posted reports whether the tab's page may be the answer to a POST.
func posted(tab *browser.Tab) bool {
	for _, r := range slices.Backward(tab.Log().Requests) {
		if isPage(r) {
			return r.Method != "GET" || r.FinalURL != withoutFragment(tab.URL()) && !strings.Contains(tab.URL(), "#")
		}
	}
	return true
}

func withoutFragment(address string) string {
	address, _, _ = strings.Cut(address, "#")
	return address
}
