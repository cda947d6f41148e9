package forms

import (
	"context"
	"errors"
	"slices"

	"github.com/readback-mcp/readback/forms/internal/offer"
)

// chips types each value and ends it as a chip.
func (d *driver) chips(ctx context.Context) error {
	if err := d.prepare(ctx); err != nil {
		return err
	}
	if _, err := d.ready(ctx, js.widgetBegin()); err != nil {
		return err
	}
	values := d.values
	if len(values) == 1 {
		values = offer.List(values[0])
	}
	d.chosen = nil
	for _, want := range values {
		d.chosen = append(d.chosen, offer.Option{Text: want})
		if _, held := d.field.chosenAs(want); held {
			continue
		}
		if err := d.addChip(ctx, want); err != nil {
			return err
		}
		var plain bool
		if err := d.ask(ctx, js.fieldTakeAsPlain(), &plain); err != nil {
			return err
		} else if plain { // only its looks made it a chips input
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
	return d.endChip(ctx, text)
}

// endChip presses Enter after a text that has been typed or, if the text then stays
// in the input, a comma. If it stays even so, the comma is taken back.
func (d *driver) endChip(ctx context.Context, text string) error {
	for _, try := range []struct{ key, left string }{{"Enter", text}, {",", text + ","}, {"Backspace", ""}} {
		var left string
		if err := errors.Join(d.press(ctx, try.key), d.wait(ctx), d.ask(ctx, js.fieldInputText(), &left)); err != nil {
			return err
		}
		if left != try.left {
			break
		}
	}
	return d.reread(ctx)
}

// create adds the text that has been typed into a combobox as a new value, if
// the widget offers to ("Create "Rust"") or is one for chips and offers nothing.
func (d *driver) create(ctx context.Context, want string, view listView, alone bool) (bool, error) {
	holds := func() (bool, error) {
		err := d.reread(ctx)
		_, held := d.field.chosenAs(want)
		return err == nil && held, err
	}
	offer := slices.IndexFunc(view.Options, func(o offer.Option) bool { return o.OffersToAdd(want) })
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
	onlyOffer := offer >= 0 && len(view.Options) == 1
	oneOfSeveral := !alone || d.field.Multiple && !d.mayBeList([]string{want})
	makesChips := len(view.Options) == 0 && (oneOfSeveral || d.field.traits.Chips)
	if !onlyOffer && !makesChips {
		return false, nil
	}
	end := d.endChip
	if onlyOffer { // the click on it may have emptied the input
		end = d.addChip
	}
	if err := end(ctx, want); err != nil {
		return false, err
	}
	return holds()
}
