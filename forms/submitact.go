package forms

import (
	"context"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// ActOptions are the optional settings of [Act].
type ActOptions struct {
	Care
	// Script says that the action runs script in the page. Its submits and its
	// clicks on risky controls are then held until the gate has answered.
	Script bool
	// Clicks says that the action can write only by a click, which spares one reading of the page.
	Clicks bool
	// Files says that it hands files to the page, which may work on them before it sends them.
	Files bool
	// Opens says that the action opens a page, so that it is no write and nothing that it shows was there before.
	Opens bool
	// Subject is what the action moves, if it is a drag.
	Subject *browser.Element
	// Code is a one-time code that the action enters. Its form may send itself on
	// the last digit, and is then judged although nothing was pressed.
	Code  string
	Watch browser.WatchOptions
}

// An Outcome is what came of an action.
type Outcome struct {
	// Changes is nil if the action was stopped before anything was pressed.
	Changes *browser.Changes
	// Submission is nil if the action neither submitted a form nor made the page write.
	Submission *Submission
	// Findings are the outcomes of the checks that were given.
	Findings []workflow.Finding
}

// Act runs an action, which must use the context that it is given, and waits for
// the page to settle. It passes the same gate and guard as [Submit], and a write
// that it causes is judged in the same way, with or without a form.
func Act(ctx context.Context, tab *browser.Tab, options ActOptions, action func(context.Context) error) (*Outcome, error) {
	return newWitness(tab, options.Care).act(ctx, options, action)
}

func (w *witness) act(ctx context.Context, options ActOptions, action func(context.Context) error) (*Outcome, error) {
	w.opens, w.files = options.Opens, options.Files
	if options.Code != "" {
		if err := w.anticipate(ctx, options.Code); err != nil {
			return nil, err
		}
	}
	if w.intent == nil && !options.Clicks && !options.Opens {
		if err := w.begin(ctx, w.formless(w.tab.Main()), options.Subject); err != nil && !gone(err) {
			return nil, err
		}
	}
	if options.Script {
		return w.run(ctx, options.Watch, func(ctx context.Context) error { return w.trapping(ctx, action) })
	}
	return w.run(ctx, options.Watch, action)
}

// stop is the error by which the gate keeps input from being sent.
type stop struct{ *Submission }

func (s stop) Error() string { return string(s.Verdict) }

// admit is the risk gate and the duplicate guard.
func (w *witness) admit(intent *Intent) error {
	if w.Allow != nil {
		if err := w.Allow(intent); err != nil {
			return err
		}
	}
	if w.Confirm {
		return nil
	}
	s := &Submission{Intent: intent, Risk: workflow.Assess(intent.Control)}
	repeats := false
	if intent.Attempt != nil {
		s.Earlier, repeats = w.Guard.Repeats(*intent.Attempt, time.Now())
	}
	switch {
	case intent.Certain && w.state.reloaded(w.tab, intent.form):
		s.Verdict, s.Reason = workflow.NotSubmitted, "the page has reloaded since it was filled, and lost the values: fill it again"
	case repeats:
		s.Verdict, s.Reason = workflow.Duplicate, "these values were submitted a moment ago"
	case s.Risk != workflow.NoRisk:
		s.Verdict, s.Reason = workflow.NeedsConfirmation, "the control looks like a "+string(s.Risk)
	default:
		return nil
	}
	return stop{s}
}
