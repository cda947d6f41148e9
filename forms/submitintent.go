package forms

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// An Intent is what a click or a key is about to do.
type Intent struct {
	Control workflow.Control
	// Attempt is the submit that it makes, or nil if it makes none.
	Attempt *workflow.Attempt
	// Certain is set if it is surely a submit. A button near some fields may be
	// one or not, and only the request that follows tells.
	Certain bool
	// Search is set for the submit of a search box.
	Search bool

	// Chosen is set if [Submit] found the button.
	Chosen bool
	// Formless is set once it is known that it submitted no form, and only made the page write.
	Formless bool

	form  *Form // nil for the "Confirm" that follows a form
	frame *browser.Frame
}

// Form returns the form that it submits, as read just before, or nil.
func (i *Intent) Form() *Form { return i.form }

// gate is asked before every activation.
func (w *witness) gate(ctx context.Context, activation browser.Activation) error {
	if activation.Element == nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	intent, err := w.intentOf(ctx, activation)
	if err == nil {
		err = w.admit(intent)
	}
	if err != nil || w.intent.outranks(intent) {
		return err
	}
	if intent.Attempt == nil {
		control := intent.Control
		intent = w.formless(intent.frame)
		intent.Control, intent.Attempt.Button = control, control.Name
	}
	w.pressed = true
	return w.begin(ctx, intent, activation.Element)
}

// outranks reports whether an action's earlier press, if it had one, stays the one to judge.
func (i *Intent) outranks(later *Intent) bool {
	return i != nil && (i.Certain || !i.Formless && later.Attempt == nil)
}

// mayBeNoSubmit is true of a button near some fields, until a request shows what it does.
func (i *Intent) mayBeNoSubmit() bool { return !i.Certain && !i.Formless }

// formless is the intent of an action that submits no form.
func (w *witness) formless(frame *browser.Frame) *Intent {
	return &Intent{Attempt: &workflow.Attempt{Page: frame.URL()}, Formless: true, frame: frame}
}

// begin notes how things stand before an action.
func (w *witness) begin(ctx context.Context, intent *Intent, control *browser.Element) (err error) {
	if control != nil && control.Frame != intent.frame {
		intent.frame = control.Frame
	}
	w.intent, w.from, w.control = intent, intent.frame.URL(), control
	w.answers = w.tab.Answers(ctx)
	log := w.tab.Log()
	w.log, w.messages = log.Requests, log.Messages
	if err := w.beginAccount(ctx); err != nil {
		return err
	}
	w.before, err = w.look(ctx, w.tab, true, nil)
	return err
}

func (w *witness) intentOf(ctx context.Context, activation browser.Activation) (*Intent, error) {
	var found *struct {
		Control          workflow.Control
		Form, Subject    string
		Submits, Certain bool
		Carried          []workflow.Value
	}
	frame := activation.Element.Frame
	if err := frame.Call(ctx, js.submitIntent(activation.Element, activation.Key), &found); err != nil || found == nil {
		return &Intent{frame: frame}, err
	}
	intent := &Intent{Control: found.Control, Certain: found.Certain || w.insist, Chosen: w.insist, frame: frame}
	if !found.Submits && !w.insist {
		return intent, nil
	}
	if !w.insist {
		var err error
		if w.forms, err = Inspect(ctx, w.tab); err != nil {
			return nil, err
		}
	}
	intent.form = w.chosen
	if at := slices.IndexFunc(w.forms, func(f Form) bool { return f.Frame == frame && f.Key == found.Form }); at >= 0 && w.chosen == nil {
		intent.form = &w.forms[at]
	}
	attempt := &workflow.Attempt{Page: frame.URL(), Button: found.Control.Name, Action: found.Control.URL, Subject: found.Subject}
	if form := intent.form; form != nil {
		attempt.Form, attempt.Values = form.Key, w.valuesOf(form)
		intent.Search = form.Search && form.Method != "POST"
		intent.Control.Card = slices.ContainsFunc(form.Fields, func(f Field) bool { return strings.Contains(f.Autocomplete, "cc-number") && !f.Empty() })
	}
	for _, earlier := range found.Carried {
		if !slices.ContainsFunc(attempt.Values, func(v workflow.Value) bool { return v.Label == earlier.Label }) {
			earlier.Earlier = true
			attempt.Values = append(attempt.Values, earlier)
		}
	}
	intent.Attempt = attempt
	return intent, nil
}

// anticipate prepares to judge a form that asks for nothing but a code.
func (w *witness) anticipate(ctx context.Context, code string) (err error) {
	if w.forms, err = Inspect(ctx, w.tab); err != nil {
		return err
	}
	for i := range w.forms {
		form := &w.forms[i]
		typed := func(f Field) bool { return f.typed() }
		at := slices.IndexFunc(form.Fields, typed)
		if form.Search || at < 0 || slices.ContainsFunc(form.Fields[at+1:], typed) || !form.Fields[at].Sensitive {
			continue
		}
		values := w.valuesOf(form)
		values[at].Shown, values[at].Codes, values[at].Verified = []string{code}, nil, true
		return w.expectUnpressed(ctx, form, values, nil)
	}
	return nil
}

// expectUnpressed prepares to judge a form that may send these values by itself. control is the one that will change, or nil.
func (w *witness) expectUnpressed(ctx context.Context, form *Form, values []workflow.Value, control *browser.Element) error {
	return w.begin(ctx, &Intent{Attempt: &workflow.Attempt{Page: form.Frame.URL(), Form: form.Key, Values: values}, form: form, frame: form.Frame}, control)
}

// valuesOf turns a form's fields, in order, into what a request is checked for.
// A field counts as verified if Fill read it back or the caller typed its text.
func (w *witness) valuesOf(form *Form) []workflow.Value {
	typed := w.tab.Typed()
	values := make([]workflow.Value, len(form.Fields))
	for i := range form.Fields {
		f := &form.Fields[i]
		v := workflow.Value{Label: f.Title(), Kind: valueKind(f), Names: f.Names, Shown: f.Value, Secret: f.Sensitive, Format: f.format()}
		var stored []string
		w.state.update(func() { v.Day, stored = w.state.entered.days[f.id()], w.state.stored[v.Label] })
		if !f.Filled {
			v.Day = ""
		}
		v.Verified = f.Filled || f.holdsOneOf(typed)
		unchanged := f.Filled && !f.Changed || stored != nil && slices.Equal(stored, f.Value)
		v.Optional = unchanged || !f.Filled && form.Touched
		for _, p := range f.Sent {
			// Of text, only a picker's hidden copy is another spelling. Any other may be stale.
			picked := f.traits.Picker && !f.traits.Named && v.Day == ""
			if p.Value != "" && (v.Kind != workflow.Typed || picked) {
				v.Codes = append(v.Codes, p.Value)
			}
		}
		// An editor may draw only a part of its text, and write its hidden copy only on sending.
		if f.Drifted() || f.Filled && f.editor() {
			v.Shown, v.Codes = f.Verified, nil
		}
		for _, option := range f.Options {
			switch chosen := slices.Contains(f.Value, option.Text); {
			case !chosen && !slices.Contains(v.Codes, option.Value):
				v.Others = append(v.Others, option.Text, option.Value)
			case len(f.Sent) == 0 && option.Value != "": // a control without a name
				v.Codes = append(v.Codes, option.Value)
			}
		}
		values[i] = v
	}
	return values
}

// holdsOneOf reports whether a field that can be typed in holds one of these texts.
func (f *Field) holdsOneOf(texts []string) bool {
	return len(f.Value) == 1 && valueKind(f) == workflow.Typed && !f.Disabled && slices.Contains(texts, f.Value[0])
}

func valueKind(f *Field) workflow.ValueKind {
	switch f.Kind {
	case Checkbox:
		return workflow.Ticked
	case File:
		return workflow.Attached
	case Select, Radios, Combobox, Listbox, Chips:
		return workflow.Chosen
	}
	return workflow.Typed
}

// gone reports whether a call failed only because its document was leaving.
func gone(err error) bool {
	return errors.Is(err, browser.ErrNavigated) || errors.Is(err, browser.ErrLoading) || errors.Is(err, browser.ErrTabClosed)
}
