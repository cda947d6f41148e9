// Package acting is the one way in which tools act on a page. Whichever tool an
// action comes by, it passes the risk gate and the double-submit guard, a submit
// gets its verdict, and the caller's expectations are checked.
package acting

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/approval"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/netguard"
	"github.com/readback-mcp/readback/workflow"
)

// ExpectHelp describes the expect argument.
const ExpectHelp = `Each expect is a short string: "Saved" or "text: Saved", "no text: Error", "url: /thanks", "title: Cart", ` +
	`"visible: TARGET" (or hidden, enabled, disabled, checked, unchecked, focused, expanded, selected), "value: TARGET = text", ` +
	`"POST /api/save 2xx", "no request", "no console errors", or "after reload: " before a check of the page.`

// Actor acts for one session. It is safe for concurrent use.
type Actor struct {
	// Desk, if set, holds every write until a person approves it.
	Desk *approval.Desk

	guard workflow.Guard

	mu        sync.Mutex
	observers []func(Deed)
}

// Deed is what an action did, for those who keep count.
type Deed struct {
	// Form identifies the form, and Judgement is the verdict, if one was submitted.
	Form      string
	Judgement *workflow.Judgement
	Requests  []workflow.Request
	Errors    []string
	// Tab and Page say where it was submitted, and Sent is the form as it was then.
	Tab, Page string
	Sent      *forms.Form
}

// Observe shows every later action to observer.
func (a *Actor) Observe(observer func(Deed)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.observers = append(a.observers, observer)
}

// Action holds the caller's wishes for one action.
type Action struct {
	Expect []string
	// Confirm lifts the gate and the guard, and accepts a confirm dialog.
	Confirm bool
	// Script says that the action runs the caller's script.
	Script bool
	// Opens says that the action opens a page.
	Opens bool
	// Code is a one-time code that the action enters, on which a form may send itself.
	Code string
	// NoText leaves the comparison of the page's text out of the changes.
	NoText bool
}

// Outcome is what came of an action.
type Outcome struct {
	// Changes is nil only if a submit was stopped before anything was pressed.
	Changes *browser.Changes `json:"-"`
	Submit  *Submit          `json:"submit,omitempty"`
	Expect  *Expectations    `json:"expect,omitempty"`
}

// Render writes the verdicts, if there are any.
func (o *Outcome) Render(text *tool.Text) {
	if o == nil {
		return
	}
	if o.Submit != nil {
		o.Submit.Render(text)
	}
	if o.Expect != nil {
		o.Expect.Render(text)
	}
}

// Do runs act, which must use the context that it is given, and waits for the
// page to settle. What the gate or the guard stops is returned as an error.
func (a *Actor) Do(ctx context.Context, tab *browser.Tab, action Action, act func(context.Context) error) (*Outcome, error) {
	return a.perform(ctx, tab, action, func(allow func(*forms.Intent) error) (*browser.Changes, *forms.Submission, error) {
		return forms.Act(ctx, tab, forms.ActOptions{Allow: allow, Script: action.Script, Code: action.Code, Watch: browser.WatchOptions{NoText: action.NoText}}, a.patient(tab, act))
	})
}

// Submit sends a form by its button.
func (a *Actor) Submit(ctx context.Context, tab *browser.Tab, action Action, form, button string) (*Outcome, error) {
	return a.perform(ctx, tab, action, func(allow func(*forms.Intent) error) (*browser.Changes, *forms.Submission, error) {
		submission, err := forms.Submit(ctx, tab, forms.SubmitOptions{Form: form, Button: button, Allow: allow})
		if err != nil {
			return nil, nil, err
		}
		return submission.Changes, submission, nil
	})
}

// Opened notes that the tab's page was opened afresh.
func (a *Actor) Opened(tab *browser.Tab) { a.guard.Opened(tab.URL()) }

type performer func(allow func(*forms.Intent) error) (*browser.Changes, *forms.Submission, error)

func (a *Actor) perform(ctx context.Context, tab *browser.Tab, action Action, do performer) (*Outcome, error) {
	expecting, err := expect(ctx, tab, action)
	if err != nil {
		return nil, err
	}
	if action.Confirm && !action.Opens {
		tab.AnswerNextDialog(true, "")
		defer tab.AnswerNextDialog(false, "") // or a later question would get this yes
	}
	changes, submission, err := a.holding(ctx, do)(func(intent *forms.Intent) error {
		if action.Confirm {
			return nil
		}
		return a.admit(intent)
	})
	if err != nil {
		return nil, err
	}
	return a.conclude(ctx, tab, expecting, changes, submission)
}

// Sent is the outcome of a form that sent itself while it was filled. Nobody
// looked whether the checks held before.
func (a *Actor) Sent(ctx context.Context, tab *browser.Tab, expect []string, s *forms.Submission) (*Outcome, error) {
	checks, err := ParseChecks(expect)
	if err != nil {
		return nil, err
	}
	var e *expecting
	if len(checks) > 0 {
		e = &expecting{checks: checks, already: make([]bool, len(checks))}
	}
	return a.conclude(ctx, tab, e, s.Changes, s)
}

// conclude records what an action did, and checks what was expected of it.
func (a *Actor) conclude(ctx context.Context, tab *browser.Tab, expecting *expecting, changes *browser.Changes, submission *forms.Submission) (*Outcome, error) {
	outcome := &Outcome{Changes: changes}
	deed := deedOf(changes)
	if submission != nil {
		outcome.Submit, deed.Judgement = newSubmit(submission), &submission.Judgement
		if intent := submission.Intent; intent != nil {
			a.guard.Record(*intent.Attempt, submission.Judgement, time.Now())
			deed.Form, deed.Tab, deed.Page, deed.Sent = intent.Attempt.Form, tab.ID(), intent.Attempt.Page, intent.Form()
		}
	}
	a.tell(deed)
	if err := blocked(submission); err != nil {
		return nil, err
	}
	if changes != nil {
		outcome.Expect = expecting.verify(ctx, tab, changes, deed)
	}
	return outcome, nil
}

func (a *Actor) tell(deed Deed) {
	a.mu.Lock()
	observers := a.observers
	a.mu.Unlock()
	for _, observe := range observers {
		observe(deed)
	}
}

// admit is the risk gate and the double-submit guard.
func (a *Actor) admit(intent *forms.Intent) error {
	const next = "Nothing was sent. If the user wants this, repeat the call with confirm: true"
	if attempt := intent.Attempt; attempt != nil {
		if earlier, repeats := a.guard.Repeats(*attempt, time.Now()); repeats {
			receipt := ""
			args := []any{int(time.Since(earlier.At).Seconds()), tool.Own(earlier.Verdict)}
			if earlier.Receipt != "" {
				receipt, args = ", receipt %s", append(args, earlier.Receipt)
			}
			return tool.Refusal(tool.Duplicate, "Nothing was sent now. Check that a second one is wanted, then pass confirm: true",
				"these values were submitted %d s ago (%s"+receipt+")", args...)
		}
	}
	if risk := workflow.Assess(intent.Control); risk != workflow.NoRisk {
		return tool.Refusal(tool.NeedsConfirmation, next, "%s looks like a %s", tool.Clip(intent.Control.Name, 80), tool.Own(risk))
	}
	return nil
}

// blocked returns the network guard's refusal of a submit's own request.
func blocked(s *forms.Submission) error {
	if s == nil || s.Changes == nil || s.Request == nil || s.Request.Status != 0 {
		return nil
	}
	for _, r := range s.Changes.Requests {
		if refusal, ok := errors.AsType[*netguard.Blocked](r.Refused); ok && len(r.Redirects) == 0 && withoutQuery(r.URL) == s.Request.URL {
			return refusal
		}
	}
	return nil
}

func deedOf(changes *browser.Changes) Deed {
	var deed Deed
	if changes == nil {
		return deed
	}
	for _, r := range changes.Requests {
		if !r.Caused || r.Beacon || r.Type != "Document" && r.Type != "XHR" && r.Type != "Fetch" {
			continue
		}
		for _, hop := range r.Redirects {
			deed.Requests = append(deed.Requests, workflow.Request{Method: hop.Method, URL: hop.URL, Status: hop.Status})
		}
		deed.Requests = append(deed.Requests, workflow.Request{Method: r.Method, URL: r.URL, Status: r.Status})
	}
	for _, entry := range changes.Errors {
		deed.Errors = append(deed.Errors, entry.Text)
	}
	return deed
}
