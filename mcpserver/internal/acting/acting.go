// Package acting is the one way in which tools act on a page. Package forms gates and
// judges an action. This one adds the session's policy, and words the outcome.
package acting

import (
	"context"
	"errors"
	"net/http"
	"slices"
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
	// Hide, if set, is given each secret that a form is about to send, with the names of its controls.
	Hide func(value string, fields ...string)
	// Veil, if set, masks secrets in what checks are tested against. Otherwise they could find one out letter by letter.
	Veil func(string) string
	// NoReadBack forbids extra GETs for a verdict.
	NoReadBack bool

	guard workflow.Guard

	mu        sync.Mutex
	observers []func(Deed)
}

// Deed is what an action did, for those who keep count.
type Deed struct {
	// Form identifies the form, and Judgement is the verdict, if one was submitted.
	Form      string
	Judgement *workflow.Judgement
	forms.Events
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
	// Clicks says that it can write only by a click, and Subject is what it drags.
	Clicks  bool
	Subject *browser.Element
	// Files says that it hands files to the page.
	Files bool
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

// Care turns the caller's wishes into those of package forms.
func (a *Actor) Care(_ context.Context, action Action) (forms.Care, error) {
	checks, err := ParseChecks(action.Expect)
	return forms.Care{Confirm: action.Confirm, Expect: checks, NoReadBack: a.NoReadBack, Guard: &a.guard, Veil: a.Veil, Allow: a.hideSecrets}, err
}

// hideSecrets covers those that the server filled in, which no tool has seen.
func (a *Actor) hideSecrets(intent *forms.Intent) error {
	if intent.Attempt == nil || a.Hide == nil {
		return nil
	}
	for _, v := range intent.Attempt.Values {
		if v.Secret && v.Kind == workflow.Typed && len(v.Shown) > 0 {
			a.Hide(v.Shown[0], v.Names...)
		}
	}
	return nil
}

// Do runs act, which must use the context that it is given, and waits for the
// page to settle. What the gate or the guard stops is returned as an error.
func (a *Actor) Do(ctx context.Context, tab *browser.Tab, action Action, act func(context.Context) error) (*Outcome, error) {
	return a.Perform(ctx, tab, action, func(care forms.Care) (*forms.Outcome, error) {
		return forms.Act(ctx, tab, forms.ActOptions{
			Care: care, Script: action.Script, Clicks: action.Clicks, Files: action.Files, Opens: action.Opens, Subject: action.Subject, Code: action.Code,
			Watch: browser.WatchOptions{NoText: action.NoText},
		}, a.patient(tab, act))
	})
}

// Submit sends a form by its button.
func (a *Actor) Submit(ctx context.Context, tab *browser.Tab, action Action, form, button string) (*Outcome, error) {
	return a.Perform(ctx, tab, action, func(care forms.Care) (*forms.Outcome, error) {
		s, err := forms.Submit(ctx, tab, forms.SubmitOptions{Form: form, Button: button, Care: care})
		if err != nil {
			return nil, err
		}
		return &forms.Outcome{Changes: s.Changes, Submission: s, Findings: s.Findings}, nil
	})
}

// Opened notes that the tab's page was opened afresh.
func (a *Actor) Opened(tab *browser.Tab) { forms.Opened(tab, &a.guard) }

// Perform runs a function of package forms under the session's policy, and records what it did.
func (a *Actor) Perform(ctx context.Context, tab *browser.Tab, action Action, do func(forms.Care) (*forms.Outcome, error)) (*Outcome, error) {
	care, err := a.Care(ctx, action)
	if err != nil {
		return nil, err
	}
	done, err := a.holding(ctx, care, do)
	if err != nil {
		return nil, err
	}
	return a.conclude(tab, done)
}

// Sent is the outcome of a write that the page made while it was filled. Nobody
// looked whether the checks held before.
func (a *Actor) Sent(ctx context.Context, tab *browser.Tab, expect []string, s *forms.Submission) (*Outcome, error) {
	care, err := a.Care(ctx, Action{Expect: expect})
	if err != nil {
		return nil, err
	}
	return a.conclude(tab, &forms.Outcome{Changes: s.Changes, Submission: s, Findings: forms.Check(ctx, tab, care, forms.EventsOf(s.Changes))})
}

func (a *Actor) conclude(tab *browser.Tab, done *forms.Outcome) (*Outcome, error) {
	s := done.Submission
	if err := stopped(s); err != nil {
		return nil, err
	}
	outcome, deed := &Outcome{Changes: done.Changes}, Deed{Events: forms.EventsOf(done.Changes)}
	if s != nil {
		outcome.Submit, deed.Judgement = newSubmit(s), &s.Judgement
		switch intent := s.Intent; {
		case intent != nil && intent.Formless && s.Request != nil:
			deed.Form = s.Request.URL
		case intent != nil:
			deed.Form, deed.Tab, deed.Page, deed.Sent = intent.Attempt.Form, tab.ID(), intent.Attempt.Page, intent.Form()
		}
	}
	a.tell(deed)
	if len(done.Findings) > 0 {
		outcome.Expect = &Expectations{Findings: done.Findings, accepted: s != nil && s.Verdict == workflow.Accepted}
	}
	if err := blocked(s); err != nil {
		return nil, err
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

// stopped words the refusals of the risk gate and the duplicate guard.
func stopped(s *forms.Submission) error {
	switch {
	case s == nil || s.Changes != nil:
	case s.Verdict == workflow.Duplicate:
		receipt := ""
		args := []any{int(time.Since(s.Earlier.At).Seconds()), tool.Own(s.Earlier.Verdict)}
		if s.Earlier.Receipt != "" {
			receipt, args = ", receipt %s", append(args, s.Earlier.Receipt)
		}
		return tool.Refusal(tool.Duplicate, "Nothing was sent now. Check that a second one is wanted, then pass confirm: true",
			"these values were submitted %d s ago (%s"+receipt+")", args...)
	case s.Verdict == workflow.NeedsConfirmation:
		return tool.Refusal(tool.NeedsConfirmation, "Nothing was sent. If the user wants this, repeat the call with confirm: true",
			"%s looks like a %s", tool.Clip(s.Intent.Control.Name, 80), tool.Own(s.Risk))
	}
	return nil
}

// blocked returns the network guard's refusal of a write, or of the place that a 307 handed it on to.
func blocked(s *forms.Submission) error {
	if s == nil || s.Changes == nil || s.Request == nil {
		return nil
	}
	for _, r := range s.Changes.Requests {
		stored := slices.ContainsFunc(r.Redirects, func(hop browser.Redirect) bool { return hop.Status < http.StatusTemporaryRedirect })
		if refusal, ok := errors.AsType[*netguard.Blocked](r.Refused); ok && !stored && withoutQuery(r.URL) == s.Request.URL {
			return refusal
		}
	}
	return nil
}
