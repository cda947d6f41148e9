package forms

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/readback-mcp/readback/forms/internal/offer"
)

// loadingLimit is how long a list that says it is loading is waited for.
const loadingLimit = 8 * time.Second

// A listView is the answer of widgetView in page/popup.js.
type listView struct {
	Options []offer.Option
	// Multiple is set if the list says that it takes several. Selected are those.
	Multiple bool
	Selected []string
	// Expanded and Collapsed are what the widget says, if anything; Open is what shows.
	Open, Expanded, Collapsed bool
	// Whole is set if all of the list's options are drawn.
	Whole, Busy, Searchable, Calendar bool
	// Folded are the options of a tree that hide others.
	Folded []int
	// Columns says, for each option of a cascade of menus, which of them it is in.
	Columns []int
}

// workable reports whether there is something to pick or to type in.
func (v listView) workable() bool {
	return v.Calendar || !v.Busy && (len(v.Options) > 0 || v.Searchable)
}

// showsOwn reports whether the list that is open is the widget's own.
func (d *driver) showsOwn(view listView) bool {
	openedHere := d.opened && !view.Collapsed
	return view.Open && (view.Expanded || d.field.Kind == Listbox || openedHere)
}

// open opens the widget's list, and returns it with the text that was in its input.
func (d *driver) open(ctx context.Context) (view listView, text string, err error) {
	if err := d.ask(ctx, js.widgetView(), &view); err != nil || d.showsOwn(view) {
		return view, "", err
	}
	r, err := d.ready(ctx, js.widgetBegin())
	if err != nil {
		return view, "", err
	}
	if err := d.click(ctx, r.Ref, r.At); err != nil {
		return view, "", err
	}
	d.opened = true
	if err := d.ask(ctx, js.widgetViewSoon(), &view); err != nil || view.workable() {
		return view, r.Text, err
	}
	if view, err = d.look(ctx); err != nil || view.Open || view.Calendar || view.Searchable {
		return view, r.Text, err
	}
	if err := d.press(ctx, "Alt+ArrowDown"); err != nil {
		return view, "", err
	}
	view, err = d.look(ctx)
	return view, r.Text, err
}

// look returns the list once it has come to rest.
func (d *driver) look(ctx context.Context) (view listView, err error) {
	for start := time.Now(); ; {
		if err := d.wait(ctx); err != nil {
			return view, err
		}
		view = listView{}
		if err := d.ask(ctx, js.widgetViewSoon(), &view); err != nil || !view.Busy || time.Since(start) > loadingLimit {
			return view, err
		}
	}
}

func (d *driver) clickOption(ctx context.Context, at int, text string) error {
	var ref string
	if err := d.frame.Call(ctx, js.widgetOption(at, text), &ref); err != nil {
		return err
	}
	// Scrolling the option into view makes some virtual lists draw their rows anew.
	if ref == "" {
		view, err := d.look(ctx)
		if err != nil {
			return err
		}
		same := func(option offer.Option) bool { return option.Text == text }
		if at = slices.IndexFunc(view.Options, same); at < 0 || slices.ContainsFunc(view.Options[at+1:], same) {
			return errChanged
		}
		if err := d.frame.Call(ctx, js.widgetOption(at, text), &ref); err != nil {
			return err
		}
	}
	d.staged = true
	return d.clickAndWait(ctx, ref)
}

// close closes the widget's popup. If a choice was made in one that has an OK button, that is how.
func (d *driver) close(ctx context.Context) error {
	var popup struct {
		Open    bool
		Confirm string
	}
	staged := d.staged
	d.opened, d.staged = false, false
	if err := d.ask(ctx, js.widgetClose(staged), &popup); err != nil || !popup.Open {
		return err
	}
	if popup.Confirm != "" {
		if err := d.clickAndWait(ctx, popup.Confirm); err != nil {
			return err
		}
		return d.close(ctx)
	}
	if err := errors.Join(d.press(ctx, "Escape"), d.wait(ctx)); err != nil {
		return err
	}
	return d.ask(ctx, js.widgetToggleShut(), nil)
}
