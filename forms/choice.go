package forms

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/forms/internal/offer"
)

// ticks reads the step's value as the state of a checkbox. Its own label or
// value attribute ticks it too.
func (s *step) ticks() (on, ok bool) {
	text := single(s.values)
	if on, ok = value.Bool(text); ok {
		return on, true
	}
	found, _ := offer.Choose(text, []offer.Option{{Text: s.field.Label, Value: s.field.traits.Own}})
	return len(found) > 0, len(found) > 0
}

func (d *driver) checkbox(ctx context.Context) error {
	on, ok := d.ticks()
	if !ok {
		return unfit(errors.New("it takes yes or no"))
	}
	return d.toggle(ctx, 0, on)
}

// toggle switches a box or radio button if it is not as wanted. A native one
// takes Space, wherever it is drawn; the second attempt tries the other way.
func (d *driver) toggle(ctx context.Context, member int, on bool) error {
	r, err := d.ready(ctx, js.fieldToggle(member, on))
	switch {
	case err != nil:
		return err
	case r.Done:
		d.touched = true // something else has switched it: read it again
		return nil
	case r.Focused && d.field.traits.Native == (d.attempts%2 == 0):
		return d.press(ctx, "Space")
	}
	return d.click(ctx, r.Ref, nil)
}

// chooseKnown finds the step's values among the options that the field has now.
func (d *driver) chooseKnown(ctx context.Context) ([]int, error) {
	if err := d.ask(ctx, js.fieldAllOptions(), &d.offered); err != nil {
		return nil, err
	}
	d.chosen = nil
	at, no := choose(d.wanted(d.offered), d.offered, d.field.Multiple)
	if no != nil {
		return nil, no
	}
	for _, i := range at {
		d.chosen = append(d.chosen, d.offered[i])
	}
	return at, nil
}

// wanted returns the step's values, with a month under its name in the list:
// the values of months may count from 0 or 1.
func (s *step) wanted(options []offer.Option) []string {
	n, err := strconv.Atoi(single(s.values))
	if err != nil || s.field.Part == "" {
		return s.values
	}
	at := slices.IndexFunc(options, func(o offer.Option) bool {
		shown, err := strconv.Atoi(o.Text)
		namesMonth := s.field.Part == "month" && n > 0 && value.Month(o.Text) == n
		return err == nil && shown == n || namesMonth
	})
	switch {
	case at >= 0:
		return []string{options[at].Text}
	case s.field.Part == "month" && len(options) == 0 && n >= 1 && n <= 12:
		return []string{time.Month(n).String()}
	}
	return s.values
}

func (d *driver) radios(ctx context.Context) error {
	if len(d.values) == 0 {
		return unfit(errors.New("a chosen radio button cannot be cleared"))
	}
	at, err := d.chooseKnown(ctx)
	if err != nil {
		return err
	}
	return d.toggle(ctx, at[0], true)
}

func (d *driver) nativeSelect(ctx context.Context) error {
	if _, err := d.chooseKnown(ctx); err != nil {
		return err
	}
	chosen := append([]offer.Option{}, d.chosen...)
	if len(chosen) == 0 && !d.field.Multiple {
		blank := slices.IndexFunc(d.offered, func(o offer.Option) bool { return o.Value == "" && !o.Disabled })
		if blank < 0 {
			return &refusal{verdict: NoOption, reason: "it has no empty option"}
		}
		chosen = d.offered[blank : blank+1]
	}
	_, err := d.ready(ctx, js.fieldChoose(chosen))
	d.touched = err == nil
	return err
}
