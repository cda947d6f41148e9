package forms

import (
	"context"
	"errors"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/page"
)

// A driver makes one attempt to give a field its value. It never judges: that
// is done on what the field holds once the page has settled.
type driver struct {
	*filler
	*step
	frame    *browser.Frame
	id       string
	touched  bool           // the field was given input
	several  bool           // its list has said that it takes several values
	opened   bool           // a list that shows is the one that this driver opened
	removing bool           // options are being picked to take them out
	staged   bool           // a choice was made in a popup that is still to be closed
	pause    *browser.Watch // for the waits within a widget
}

func (f *filler) driverFor(s *step) *driver {
	return &driver{filler: f, step: s, frame: s.field.frame, id: s.field.id()}
}

func (d *driver) end() {
	if d.pause != nil {
		d.pause.Close()
	}
}

func (d *driver) drive(ctx context.Context) error {
	defer d.end()
	if err := d.takeFocus(ctx, d.frame); err != nil {
		return err
	}
	f := &d.field
	several := f.Multiple || slices.Contains([]Kind{Combobox, Listbox, Menu, Text}, f.Kind)
	switch {
	case f.Disabled:
		return d.refuse(disabled)
	case f.ReadOnly && f.Kind != Text && f.Kind != Textarea:
		return d.refuse(readOnly)
	case len(d.values) > 1 && !several:
		return unfit(errors.New("it takes one value"))
	}
	switch f.Kind {
	case Checkbox:
		return d.checkbox(ctx)
	case Radios:
		return d.radios(ctx)
	case Select:
		return d.nativeSelect(ctx)
	case Combobox, Listbox:
		return d.combobox(ctx)
	case Tree:
		return d.tree(ctx)
	case Menu:
		return d.menu(ctx)
	case Calendar:
		return d.inlineCalendar(ctx)
	case Chips:
		return d.chips(ctx)
	case Date, Color:
		return d.nativePicker(ctx)
	case Slider:
		return d.slider(ctx)
	case Number:
		return d.number(ctx)
	case Split:
		return d.split(ctx)
	case RichText, Code:
		return d.editor(ctx)
	case File:
		return d.upload(ctx)
	}
	return d.text(ctx)
}

// takeFocus leaves the frame that had the focus, so that no text can reach it.
func (f *filler) takeFocus(ctx context.Context, frame *browser.Frame) error {
	if f.focus != nil && f.focus != frame {
		if err := f.focus.Call(ctx, js.fieldLeave(), nil); err != nil && !replaced(err) {
			return err
		}
	}
	f.focus = frame
	f.enlist(frame)
	return nil
}

func (s *step) maxAttempts() int {
	switch s.field.Kind {
	case Text:
		return max(2, len(s.spellings()))
	case Select, Radios, Split:
		return 3
	case Checkbox:
		if single(s.before.Value) == "mixed" {
			return 4 // it may have to pass through the other state
		}
	}
	return 2
}

// readiness is the page's answer when asked to get a field ready.
type readiness struct {
	Reason               obstacle
	Empty, Done, Focused bool
	Bare                 bool   // the focus is in an empty block of an editor
	Size                 int    // how much an editor holds
	Block                string // the ref of the last of an editor's several blocks
	Unfolds              bool   // Ref is not yet the item, but what hides it
	Toggler              bool   // Ref is a button that does nothing but unfold
	Ref, Text            string
	At                   *browser.Point
}

// ready calls a page function on the field, and turns its objection into an error.
func (d *driver) ready(ctx context.Context, call fieldCall) (r readiness, err error) {
	if err := d.ask(ctx, call, &r); err != nil || r.Reason == "" {
		return r, err
	}
	return r, d.refuse(r.Reason)
}

func (d *driver) ask(ctx context.Context, call fieldCall, result any) error {
	err := d.frame.Call(ctx, page.Call(call).On(d.id), result)
	if _, thrown := errors.AsType[*browser.ScriptError](err); !thrown {
		return err
	}
	var there bool
	if d.frame.Call(ctx, js.fieldIsThere(d.id), &there) != nil || !there {
		return errChanged
	}
	return err
}

// reread reads the field by itself, in the middle of driving it.
func (d *driver) reread(ctx context.Context) error {
	var s scannedField
	if err := d.ask(ctx, js.fieldInspect(), &s); err != nil {
		return err
	}
	title := d.field.title
	d.field = s.in(d.frame, d.field.formKey, d.field.Origin)
	d.field.title = title
	return nil
}

// prepare readies a widget that depends on the page being at rest.
func (d *driver) prepare(ctx context.Context) (err error) {
	if d.pause != nil {
		return nil
	}
	if d.pause, err = d.tab.Watch(ctx, browser.WatchOptions{NoText: true}); err != nil {
		return err
	}
	return d.reread(ctx)
}

// wait lets the timers and requests that the widget started run their course.
func (d *driver) wait(ctx context.Context) error {
	changes, err := d.pause.Settle(ctx, 0)
	if err == nil && (changes.NewDocument || changes.Loading) {
		return browser.ErrNavigated
	}
	return err
}

func (d *driver) click(ctx context.Context, ref string, at *browser.Point) error {
	if ref == "" {
		return errChanged
	}
	d.touched = true
	return d.frame.Element(ref).Within(actionPatience).Click(ctx, browser.ClickOptions{At: at})
}

// keyboard keeps a secret value to its origin.
func (d *driver) keyboard() browser.Keyboard {
	if d.secret {
		return d.tab.Keyboard().SecretOf(d.origin)
	}
	return d.tab.Keyboard()
}

func (d *driver) clickAndWait(ctx context.Context, ref string) error {
	if err := d.click(ctx, ref, nil); err != nil {
		return err
	}
	return d.wait(ctx)
}

func (d *driver) press(ctx context.Context, key string) error {
	d.touched = true
	return d.keyboard().Press(ctx, key)
}

// replace puts text in place of the selection that r was the answer for.
func (d *driver) replace(ctx context.Context, r readiness, text string, byKeys bool) error {
	d.touched = true
	if !r.Empty && (text == "" || byKeys) {
		if err := d.keyboard().Press(ctx, "Backspace"); err != nil {
			return err
		}
	}
	switch {
	case text == "":
		return nil
	case byKeys:
		return d.keyboard().Type(ctx, text)
	}
	return d.keyboard().Insert(ctx, text)
}
