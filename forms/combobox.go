package forms

import (
	"context"
	"errors"
	"slices"

	"github.com/readback-mcp/readback/forms/internal/offer"
)

// combobox picks each value from the widget's list, as a person does.
func (d *driver) combobox(ctx context.Context) error {
	if err := d.prepare(ctx); err != nil {
		return err
	}
	values := d.optionTexts(ctx)
	d.chosen, d.offered, d.summary, d.free, d.listed = nil, nil, nil, false, false
	err := d.pickAll(ctx, values)
	if no, ok := errors.AsType[*refusal](err); ok && no.verdict == NoOption && d.mayBeList(values) {
		err = d.pickAll(ctx, offer.List(values[0]))
	}
	if err == nil && d.several {
		err = d.noteSummary(ctx)
	}
	// Some widgets fold their chips away when they are left.
	if err == nil && len(d.chosen) > 1 {
		err = d.reread(ctx)
		d.listed = d.judgeChoice().OK()
	}
	if err != nil && !refused(err) {
		return err
	}
	if closing := d.close(ctx); closing != nil || err != nil || d.summary != nil {
		return errors.Join(closing, err)
	}
	if err := d.removeOthers(ctx); err != nil {
		return err
	}
	return d.noteLate(ctx)
}

// optionTexts returns what to look for in the list. A hidden <select> knows the text for a value, and whether a text is a list.
func (d *driver) optionTexts(ctx context.Context) (texts []string) {
	if d.field.OptionCount == 0 {
		return d.values
	}
	if _, err := d.chooseKnown(ctx); err != nil {
		return d.values
	}
	for _, option := range d.chosen {
		if twins, _ := offer.Choose(option.Text, d.offered); len(twins) > 1 && option.Value != "" {
			option.Text = option.Value
		}
		texts = append(texts, option.Text)
	}
	return texts
}

// mayBeList reports whether a lone value may be several for this widget: "Red, Blue".
func (d *driver) mayBeList(values []string) bool {
	return (d.field.Multiple || d.several) && len(values) == 1 && len(offer.List(values[0])) > 1
}

// doubtsFace reports whether the widget may show a value that its hidden control does not have.
func (d *driver) doubtsFace() bool {
	failedBefore := d.attempts > 0 || d.field.Wrong
	return failedBefore && !d.field.Multiple && len(d.field.traits.Carried) > 0
}

func (d *driver) pickAll(ctx context.Context, values []string) error {
	doubted := len(values) == 1 && d.doubtsFace()
	for _, want := range values {
		if err := d.reread(ctx); err != nil {
			return err
		}
		// Picking a chosen option again would take it out.
		if held, is := d.field.chosenAs(want); is && !doubted {
			d.chosen = append(d.chosen, offer.Option{Text: held})
			continue
		}
		option, err := d.pick(ctx, want, len(values) == 1)
		if err != nil {
			return err
		}
		d.chosen = append(d.chosen, option)
	}
	return nil
}

// chosenAs returns the chosen value or chip that reads as text. What is merely typed is none.
func (f *Field) chosenAs(text string) (held string, is bool) {
	at := slices.IndexFunc(f.Value, func(held string) bool { return offer.SameText(held, text) })
	if at < 0 || f.traits.Typed {
		return "", false
	}
	return f.Value[at], true
}

// pick clicks the option that want names. alone allows free text and calendars.
func (d *driver) pick(ctx context.Context, want string, alone bool) (offer.Option, error) {
	view, original, err := d.open(ctx)
	if err != nil {
		return offer.Option{}, err
	}
	if view.Calendar && alone {
		return offer.Option{Text: want}, d.pickDate(ctx, want)
	}
	if d.field.Part != "" {
		want = single(d.wanted(view.Options))
	}
	if view, err = d.unfoldTo(ctx, want, view); err != nil {
		return offer.Option{}, err
	}
	if found, exact := d.among(want, view); exact {
		return d.take(ctx, want, view, found)
	}
	if path := pathOf(want); len(path) > 1 && len(view.Columns) > 0 {
		return d.cascade(ctx, path, view)
	}
	if !view.Searchable {
		if view, err = d.look(ctx); err != nil {
			return offer.Option{}, err
		}
		return d.browse(ctx, want, view)
	}
	option, err := d.pickBySearch(ctx, want, view, alone)
	if refused(err) && original != "" {
		if _, err := d.search(ctx, original); err != nil {
			return option, err
		}
	}
	return option, err
}

// pickBySearch types parts of want until the list offers it. Failing that, it
// is added as a new value, left as free text, or looked for in the whole list.
func (d *driver) pickBySearch(ctx context.Context, want string, whole listView, alone bool) (offer.Option, error) {
	var typed listView // the list for all of want
	for _, query := range queries(want) {
		view, err := d.search(ctx, query)
		if err != nil {
			return offer.Option{}, err
		}
		if found, _ := d.among(want, view); len(found) > 0 {
			return d.take(ctx, want, view, found)
		}
		if query != want {
			continue
		}
		if created, err := d.create(ctx, want, view, alone); created || err != nil {
			return offer.Option{Text: want}, err
		}
		typed = view
	}
	if !alone || !d.field.mayTakeFreeText(typed.insists(whole)) {
		// The first view may be from before the list was drawn in full.
		whole, err := d.search(ctx, "")
		if err != nil {
			return offer.Option{}, err
		}
		if !alone || !d.field.mayTakeFreeText(typed.insists(whole)) {
			return d.browse(ctx, want, whole)
		}
	}
	// Whether the text counts shows when the field is left and read back.
	d.free = true
	_, err := d.search(ctx, want)
	return offer.Option{Text: want}, err
}

// insists reports whether a list stayed open for a text that is none of its options.
// One that ignores what is typed, and shows the whole, only suggests.
func (v listView) insists(whole listView) bool {
	ignores := len(whole.Options) > 1 && slices.Equal(v.Options, whole.Options)
	return !ignores && (v.Expanded || len(v.Options) > 0)
}

// mayTakeFreeText reports whether a combobox's own input may be what holds its value.
// strict says that its list stayed open for a text that is none of its options.
func (f *Field) mayTakeFreeText(strict bool) bool {
	if f.OptionCount > 0 || f.Multiple {
		return false
	}
	return f.traits.Named || f.traits.Bare || f.traits.Native && !strict
}

// take clicks the one option that was found.
func (d *driver) take(ctx context.Context, want string, view listView, found []int) (offer.Option, error) {
	at, no := soleOption(want, view.Options, found)
	if no != nil {
		return offer.Option{}, no
	}
	option := view.Options[at]
	if d.picked = true; !d.removing && slices.Contains(view.Selected, option.Text) {
		return option, nil
	}
	return option, d.clickOption(ctx, at, option.Text)
}

// takeSuggestion picks want if typing it into a plain text field opened a list.
func (d *driver) takeSuggestion(ctx context.Context, want string) error {
	view, err := d.look(ctx)
	if err != nil || !view.Open {
		return err
	}
	if found, _ := d.among(want, view); len(found) > 0 {
		option, err := d.take(ctx, want, view, found)
		if d.chosen = []offer.Option{option}; err != nil {
			return err
		}
		if err := d.reread(ctx); err != nil {
			return err
		}
		return d.noteLate(ctx)
	}
	d.free = true
	return nil
}
