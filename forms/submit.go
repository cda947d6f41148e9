package forms

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// enablePatience is how long a disabled submit button is given to wake up, as
// one does when a check of the last field comes back.
const enablePatience = 2 * time.Second

// SubmitOptions are the optional settings of [Submit].
type SubmitOptions struct {
	// Form names the form, as for [Pick].
	Form string
	// Button is the name or ref of the button to press. Without it, a form that
	// has several likely ones gives a [*ButtonsError].
	Button string
	Care
}

// Care holds the settings that every action shares. The zero value is the safe one.
type Care struct {
	// Confirm lifts the risk gate and the duplicate guard, and answers the page's own confirm dialog with yes.
	Confirm bool
	// Expect are checks on the outcome, from [workflow.ParseChecks].
	Expect []workflow.Check
	// NoReadBack forbids the GETs by which a doubtful write is looked up on the server.
	NoReadBack bool
	// Guard remembers submits across tabs. By default each tab has one of its own.
	Guard *workflow.Guard
	// Allow is asked before each click, Enter or Space that activates a control.
	// Its error stops the action and is returned as it is.
	Allow func(*Intent) error
	// Veil, if set, rewrites the page's text before a check is tested against it.
	Veil func(string) string
}

// A Submission is the verdict on a write.
type Submission struct {
	workflow.Judgement
	// Faults are the fields for which a submit was [workflow.NotSubmitted]: they
	// are Wrong, or have drifted.
	Faults []Field `json:"-"`
	// Risk is why a control got [workflow.NeedsConfirmation] before it was pressed,
	// and Earlier the submit that a [workflow.Duplicate] would have repeated.
	Risk    workflow.Risk    `json:"-"`
	Earlier workflow.Earlier `json:"-"`
	// Next holds the fields that a [workflow.NextStep] asks for, and Buttons the
	// buttons that came with it.
	Next    []Field  `json:"-"`
	Buttons []Button `json:"-"`
	// Findings are the outcomes of the checks that were given.
	Findings []workflow.Finding `json:"-"`
	// Intent is what was to be pressed, and Changes what happened in the tab. The
	// latter is nil if nothing was pressed.
	Intent  *Intent          `json:"-"`
	Changes *browser.Changes `json:"-"`
}

// Submit sends a form and judges the outcome. It is [workflow.Accepted] only on
// proof, for which it may repeat up to 3 of the page's own GETs.
//
// Nothing is sent if a field that [Fill] addressed is wrong or has changed since,
// if the button pays or deletes, or if the same was sent in the last 5 minutes:
// the verdict then says so. It presses the button once and never retries. A slow
// server is waited for up to 30 s, or until shortly before ctx ends.
func Submit(ctx context.Context, tab *browser.Tab, options SubmitOptions) (*Submission, error) {
	return newWitness(tab, options.Care).submit(ctx, options.Form, options.Button)
}

func (w *witness) submit(ctx context.Context, form, button string) (_ *Submission, err error) {
	if err := w.awaitAutosave(ctx); err != nil {
		return nil, err
	}
	if w.forms, err = Inspect(ctx, w.tab); err != nil {
		return nil, err
	}
	w.insist = true
	var press func(context.Context) error
	if form == "" && button == "" {
		if press, err = w.awaited(ctx); err != nil {
			return nil, err
		}
	}
	if press == nil {
		if w.chosen, err = Pick(w.forms, form); err != nil {
			return nil, err
		}
		faults := slices.DeleteFunc(slices.Clone(w.chosen.Fields), func(f Field) bool { return !f.Wrong && !f.Drifted() })
		if len(faults) > 0 {
			return notSubmitted("a value is not the one that was asked for", faults, nil), nil
		}
		if press, err = pressing(ctx, w.chosen, button); err != nil {
			return nil, err
		}
	}
	outcome, err := w.run(ctx, browser.WatchOptions{NoText: true}, press)
	if stuck, ok := errors.AsType[*browser.NotActionableError](err); ok && stuck.Reason == "disabled" && w.chosen != nil {
		return notSubmitted("the submit button is disabled", nil, obstacles(w.chosen)), nil
	} else if err != nil {
		return nil, err
	}
	if outcome.Submission == nil {
		return notSubmitted("the form has no button that sends it", nil, nil), nil
	}
	return outcome.Submission, nil
}

func notSubmitted(reason string, faults []Field, messages []workflow.Notice) *Submission {
	return &Submission{Judgement: workflow.Judgement{Verdict: workflow.NotSubmitted, Reason: reason, Messages: messages}, Faults: faults}
}

// obstacles lists what may be keeping a form's button disabled.
func obstacles(form *Form) []workflow.Notice {
	var notices []workflow.Notice
	for i := range form.Fields {
		switch f := &form.Fields[i]; {
		case len(f.Errors) > 0:
			notices = append(notices, workflow.Notice{Field: f.Title(), Text: f.Errors[0]})
		case f.Validation != "":
			notices = append(notices, workflow.Notice{Field: f.Title(), Text: f.Validation})
		}
	}
	return notices
}

// awaited returns the press of the button that the last step is waiting on, such as a dialog's "Confirm", or nil.
func (w *witness) awaited(ctx context.Context) (func(context.Context) error, error) {
	var ref string
	if err := w.tab.Main().Call(ctx, js.submitAwaited(), &ref); err != nil || ref == "" {
		return nil, err
	}
	return func(ctx context.Context) error { return w.tab.Main().Element(ref).Click(ctx, browser.ClickOptions{}) }, nil
}

// pressing returns the action that sends the form: a click on its button, or
// Enter in its last text field if it has none.
func pressing(ctx context.Context, form *Form, name string) (func(context.Context) error, error) {
	buttons, err := buttonsFor(ctx, form, strings.TrimSpace(name))
	switch {
	case err != nil:
		return nil, err
	case len(buttons) > 1:
		return nil, &ButtonsError{buttons}
	case len(buttons) == 1:
		return func(ctx context.Context) error {
			button := form.Frame.Element(buttons[0].Ref)
			if buttons[0].Disabled {
				button = button.Within(enablePatience)
			}
			return button.Click(ctx, browser.ClickOptions{})
		}, nil
	case name != "": // it stands outside the form, as in a toolbar
		el, err := form.Frame.Tab().Resolve(ctx, name)
		return func(ctx context.Context) error { return el.Click(ctx, browser.ClickOptions{}) }, err
	}
	return func(ctx context.Context) error {
		for _, f := range slices.Backward(form.Fields) {
			if (f.Kind == Text || f.Kind == Number || f.Kind == Split) && !f.Disabled {
				if err := form.Frame.Element(f.Ref).Focus(ctx); err != nil {
					return err
				}
				return form.Frame.Tab().Keyboard().Press(ctx, "Enter")
			}
		}
		return nil
	}, nil
}

// buttonsFor returns the form's button of that name, or else those that could send it.
func buttonsFor(ctx context.Context, form *Form, name string) (buttons []Button, err error) {
	if name != "" {
		at := slices.IndexFunc(form.Buttons, func(b Button) bool { return b.Ref == name || strings.EqualFold(b.Name, name) })
		return form.Buttons[max(at, 0) : at+1], nil
	}
	plain := !slices.ContainsFunc(form.Fields, func(f Field) bool { return !f.Filled }) || !form.Search && len(form.Fields) == 0
	if len(form.Buttons) == 1 && form.Buttons[0].Submits && plain {
		return form.Buttons, nil
	}
	err = form.Frame.Call(ctx, js.submitButtons(form.Key), &buttons)
	return buttons, err
}

// HasButton reports whether a button sends the form, which may be nil.
func (f *Form) HasButton() bool {
	return f != nil && slices.ContainsFunc(f.Buttons, func(b Button) bool { return b.Submits })
}

// A ButtonsError says that several buttons could send a form. Nothing was pressed.
type ButtonsError struct{ Buttons []Button }

func (e *ButtonsError) Error() string {
	var names []string
	for _, b := range e.Buttons {
		names = append(names, b.Name)
	}
	return "several buttons could send the form: " + strings.Join(names, ", ")
}
