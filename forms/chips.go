package forms

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/extract/value"
)

// chips types each value and presses Enter, or on a second attempt a comma.
func (d *driver) chips(ctx context.Context) error {
	if err := d.prepare(ctx); err != nil {
		return err
	}
	if _, err := d.ready(ctx, "widgetBegin"); err != nil {
		return err
	}
	values := d.values
	if len(values) == 1 {
		values = value.List(values[0])
	}
	d.chosen = nil
	for _, want := range values {
		d.chosen = append(d.chosen, value.Option{Text: want})
		if slices.ContainsFunc(d.field.Value, func(held string) bool { return value.SameText(held, want) }) && !d.field.traits.Typed {
			continue
		}
		before := len(d.field.Value)
		if err := d.addChip(ctx, want); err != nil {
			return err
		}
		// Only its looks made it a chips input: it is a text field that takes a list.
		if before <= 1 && d.field.traits.Typed && d.field.traits.Named && slices.Equal(d.field.Value, []string{want}) && d.attempts == 0 {
			d.chosen = nil
			return d.enter(ctx, d.spellings()[0])
		}
	}
	if err := d.close(ctx); err != nil {
		return err
	}
	if err := d.removeOthers(ctx); err != nil {
		return err
	}
	return d.noteLate(ctx)
}

func (d *driver) addChip(ctx context.Context, text string) error {
	if err := d.enter(ctx, spelling{text: text}); err != nil {
		return err
	}
	if err := d.wait(ctx); err != nil {
		return err
	}
	if err := d.press(ctx, []string{"Enter", ","}[min(d.attempts, 1)]); err != nil {
		return err
	}
	if err := d.wait(ctx); err != nil {
		return err
	}
	return d.reread(ctx)
}

// create adds the text that has been typed into a combobox as a new value, if
// the widget offers to ("Create "Rust"") or is one for chips and offers nothing.
func (d *driver) create(ctx context.Context, want string, view listView, alone bool) (bool, error) {
	holds := func() (bool, error) {
		err := d.reread(ctx)
		return err == nil && !d.field.traits.Typed && slices.ContainsFunc(d.field.Value, func(held string) bool { return value.SameText(held, want) }), err
	}
	offer := slices.IndexFunc(view.Options, func(o value.Option) bool { return o.OffersToAdd(want) })
	if offer >= 0 {
		if _, err := d.take(ctx, want, view, []int{offer}); err != nil {
			return false, err
		}
		if created, err := holds(); created || err != nil {
			return created, err
		}
		if slices.Equal(d.field.Value, []string{want}) && len(view.Options) > 1 {
			return true, nil
		}
	}
	if offer < 0 && (len(view.Options) > 0 || alone && !d.field.traits.Chips) || len(view.Options) > 1 {
		return false, nil
	}
	if err := d.addChip(ctx, want); err != nil {
		return false, err
	}
	return holds()
}
