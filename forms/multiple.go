package forms

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/forms/internal/offer"
)

// removeOthers takes out the values that the widget held before and that were not asked for.
func (d *driver) removeOthers(ctx context.Context) error {
	if err := d.reread(ctx); err != nil {
		return err
	}
	held := d.field.Value
	if len(d.values) == 0 && d.field.traits.Typed {
		_, err := d.search(ctx, "")
		return errors.Join(err, d.close(ctx))
	}
	if d.field.showsOneText() && len(d.before.Value) > 0 && len(d.values) > 0 {
		held = offer.List(held[0])
		if len(held) <= len(d.chosen) || !slices.ContainsFunc(d.offered, func(o offer.Option) bool { return o.Text == held[0] }) {
			return nil
		}
	}
	if len(held) <= len(d.chosen) || d.listed {
		return nil
	}
	d.removing = true
	for _, text := range held {
		if d.asked(text) {
			continue
		}
		var ref string
		err := d.ask(ctx, js.widgetRemover(text), &ref)
		if err == nil && ref != "" {
			err = d.clickAndWait(ctx, ref)
		} else if err == nil && d.field.Kind != Chips && (len(held) > 1 || d.field.Kind == Listbox) {
			_, err = d.pick(ctx, text, false)
		}
		if err != nil && !refused(err) {
			return err
		}
	}
	return d.close(ctx)
}

// showsOneText reports whether a combobox has a single text on its face, which may list several values: "Red, Blue".
func (f *Field) showsOneText() bool {
	return f.Kind == Combobox && len(f.Value) == 1 && !f.traits.Typed
}

// noteSummary deals with a widget that shows "4 selected" or "Red +3" in place
// of its values. Its list is made to agree with what was asked for, and the
// summary that it shows then stands for that.
func (d *driver) noteSummary(ctx context.Context) error {
	if err := d.reread(ctx); err != nil {
		return err
	}
	sums := func(text string) bool {
		return !slices.ContainsFunc(d.offered, func(o offer.Option) bool { return strings.Contains(text, o.Text) })
	}
	counts := slices.ContainsFunc(d.field.Value, func(text string) bool { return strings.ContainsAny(text, "123456789") && sums(text) })
	// Others keep their prompt, and show the count beside it.
	mute := !counts && len(d.field.Value) == 1 && sums(d.field.Value[0]) && len(d.field.traits.Carried) == 0
	if d.field.traits.Typed || !counts && !mute {
		return nil
	}
	view, _, err := d.open(ctx)
	if err == nil && view.Searchable {
		view, err = d.search(ctx, "")
	}
	for _, text := range view.Selected {
		if at := slices.IndexFunc(view.Options, func(o offer.Option) bool { return o.Text == text }); err == nil && at >= 0 && !d.asked(text) {
			if err = d.clickOption(ctx, at, text); err == nil {
				view, _, err = d.open(ctx)
			}
		}
	}
	if err != nil || len(view.Selected) != len(d.chosen) || slices.ContainsFunc(view.Selected, func(text string) bool { return !d.asked(text) }) {
		return err
	}
	if err := d.reread(ctx); err != nil {
		return err
	}
	// The count must agree too, since a long list draws only some of its options.
	if offer.Counts(d.field.Value, len(d.chosen)) || mute && view.Whole {
		d.summary = d.field.Value
	}
	return nil
}
