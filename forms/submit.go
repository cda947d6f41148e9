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
	// Button is the name or ref of the button to press. The default is the
	// form's likeliest.
	Button string
	// Allow is asked before anything is pressed; its error is returned as it is.
	Allow func(*Intent) error
}

// A Submission is the verdict on a submit.
type Submission struct {
	workflow.Judgement
	// Faults are the fields for which a submit was [workflow.NotSubmitted]: they
	// are Wrong, or have drifted.
	Faults []Field `json:"-"`
	// Next holds the fields that a [workflow.NextStep] asks for, and Buttons the
	// buttons that came with it.
	Next    []Field  `json:"-"`
	Buttons []Button `json:"-"`
	// Intent is what was submitted, and Changes what happened in the tab. Both
	// are nil if nothing was pressed.
	Intent  *Intent          `json:"-"`
	Changes *browser.Changes `json:"-"`
}

// Submit sends a form and judges the outcome from the request, the response and
// the page. Nothing is sent if a field that [Fill] addressed is wrong or has
// changed since. It presses the button once and never retries. A slow server
// is waited for up to 30 s, or until shortly before ctx ends.
func Submit(ctx context.Context, tab *browser.Tab, options SubmitOptions) (*Submission, error) {
	all, err := Inspect(ctx, tab)
	if err != nil {
		return nil, err
	}
	w := &witness{tab: tab, allow: options.Allow, forms: all, insist: true}
	press, err := w.awaited(ctx, options)
	if err != nil {
		return nil, err
	}
	if press == nil {
		if w.chosen, err = Pick(all, options.Form); err != nil {
			return nil, err
		}
		faults := slices.DeleteFunc(slices.Clone(w.chosen.Fields), func(f Field) bool { return !f.Wrong && !f.Drifted() })
		if len(faults) > 0 {
			return notSubmitted("a value is not the one that was asked for", faults, nil), nil
		}
		if press, err = pressing(w.chosen, options.Button); err != nil {
			return nil, err
		}
	}
	_, submission, err := w.run(ctx, browser.WatchOptions{NoText: true}, press)
	var stuck *browser.NotActionableError
	if errors.As(err, &stuck) && stuck.Reason == "disabled" && w.chosen != nil {
		return notSubmitted("the submit button is disabled", nil, obstacles(w.chosen)), nil
	}
	if err == nil && submission == nil {
		return notSubmitted("the form has no button that sends it", nil, nil), nil
	}
	return submission, err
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

// awaited returns the press of the button that the last step is waiting on, such
// as a dialog's "Confirm", if the caller has named nothing else.
func (w *witness) awaited(ctx context.Context, options SubmitOptions) (func(context.Context) error, error) {
	if options.Form != "" || options.Button != "" {
		return nil, nil
	}
	var ref string
	if err := call(ctx, w.tab.Main(), &ref, "submitAwaited"); err != nil || ref == "" {
		return nil, err
	}
	return func(ctx context.Context) error { return w.tab.Main().Element(ref).Click(ctx, browser.ClickOptions{}) }, nil
}

// pressing returns the action that sends the form: a click on its button, or
// Enter in its last text field if it has none.
func pressing(form *Form, name string) (func(context.Context) error, error) {
	at := slices.IndexFunc(form.Buttons, func(b Button) bool {
		return name == "" && b.Submits || name != "" && (b.Ref == name || strings.EqualFold(b.Name, strings.TrimSpace(name)))
	})
	if at >= 0 {
		return func(ctx context.Context) error {
			if form.Buttons[at].Disabled {
				ctx = browser.WithPatience(ctx, enablePatience)
			}
			return form.Frame.Element(form.Buttons[at].Ref).Click(ctx, browser.ClickOptions{})
		}, nil
	}
	if name != "" {
		missing := &browser.NotFoundError{Target: name}
		for _, b := range form.Buttons {
			missing.Near = append(missing.Near, browser.Description{Ref: b.Ref, Role: "button", Name: b.Name})
		}
		return nil, missing
	}
	return func(ctx context.Context) error {
		for _, f := range slices.Backward(form.Fields) {
			if (f.Kind == Text || f.Kind == Number || f.Kind == Split) && !f.Disabled {
				if err := form.Frame.Element(f.Ref).Focus(ctx); err != nil {
					return err
				}
				return form.Frame.Tab().Press(ctx, "Enter")
			}
		}
		return nil
	}, nil
}

// ActOptions are the optional settings of [Act].
type ActOptions struct {
	// Allow is asked before each click, Enter or Space that activates a control.
	// Its error stops the action and is returned as it is.
	Allow func(*Intent) error
	// Script says that the action runs script in the page. Its submits and its
	// clicks on risky controls are then held until Allow has answered.
	Script bool
	// Code is a one-time code that the action enters. Its form may send itself on
	// the last digit, and is then judged although nothing was pressed.
	Code  string
	Watch browser.WatchOptions
}

// Act runs an action, which must use the context that it is given, and waits for
// the page to settle. If the action submitted a form, that is judged as by
// [Submit]; otherwise the Submission is nil.
func Act(ctx context.Context, tab *browser.Tab, options ActOptions, action func(context.Context) error) (*browser.Changes, *Submission, error) {
	w := &witness{tab: tab, allow: options.Allow}
	if options.Code != "" {
		if err := w.anticipate(ctx, options.Code); err != nil {
			return nil, nil, err
		}
	}
	if options.Script {
		return w.run(ctx, options.Watch, func(ctx context.Context) error { return w.trapping(ctx, action) })
	}
	return w.run(ctx, options.Watch, action)
}
