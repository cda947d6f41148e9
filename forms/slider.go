package forms

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/forms/internal/offer"
)

// maxSliderKeys bounds the key presses that move one slider.
const maxSliderKeys = 2000

// sliderState is the answer of fieldSliderState in page/edit.js.
type sliderState struct {
	Now, Min, Max float64
	Said          string
}

// slider moves a slider with the keys that ARIA prescribes, learning from each
// press how far it goes.
func (d *driver) slider(ctx context.Context) error {
	text, err := value.Number(single(d.values), d.field.traits.Locale)
	if err != nil && d.field.traits.Said != "" {
		return d.slideTo(ctx, single(d.values))
	} else if err != nil {
		return unfit(err)
	}
	if d.field.traits.Native {
		return d.set(ctx, text)
	}
	d.typed = text
	goal, _ := strconv.ParseFloat(text, 64)
	var state sliderState
	if err := d.ask(ctx, js.fieldSliderState(), &state); err != nil {
		return err
	}
	if state.Min < state.Max && (goal < state.Min || goal > state.Max) {
		return d.refuse(outOfRange)
	}
	if _, err := d.ready(ctx, js.fieldFocus(0, false)); err != nil {
		return err
	}
	move := slide{goal: goal, now: state.Now}
	for _, keys := range [][2]string{{"PageDown", "PageUp"}, {"ArrowLeft", "ArrowRight"}, {"ArrowDown", "ArrowUp"}} {
		if err := d.approach(ctx, &move, keys[0], keys[1]); err != nil {
			return err
		}
	}
	return nil
}

// A slide is how far a slider has come.
type slide struct {
	goal, now float64
	pressed   int
}

// approach presses one pair of keys until they bring the slider no nearer.
func (d *driver) approach(ctx context.Context, s *slide, less, more string) error {
	for stride := 0.0; math.Abs(s.goal-s.now) > 1e-9; {
		from, key, times := s.now, less, 1
		if s.goal > from {
			key = more
		}
		if stride > 0 {
			times = int(math.Abs(s.goal-from)/stride + 1e-6)
		}
		if s.pressed += times; s.pressed > maxSliderKeys {
			return unfit(errors.New("the value is too many steps away"))
		}
		for range times {
			if err := d.press(ctx, key); err != nil {
				return err
			}
		}
		var state sliderState
		if err := d.ask(ctx, js.fieldSliderState(), &state); err != nil {
			return err
		}
		if s.now = state.Now; s.now == from || (s.now > from) != (s.goal > from) {
			break
		}
		stride = math.Abs(s.now-from) / float64(times)
	}
	return nil
}

// maxNamedSteps bounds the steps that are tried in search of a value's name.
const maxNamedSteps = 400

// slideTo steps up, and then down, until a slider or spin button calls its value
// by the name. If it never does, it is taken back to where it stood.
func (d *driver) slideTo(ctx context.Context, name string) error {
	if _, err := d.ready(ctx, js.fieldFocus(0, false)); err != nil {
		return err
	}
	var state sliderState
	if err := d.ask(ctx, js.fieldSliderState(), &state); err != nil {
		return err
	}
	start := state.Said
	var names []offer.Option
	seek := func(goal string) (bool, error) {
		for _, key := range []string{"ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"} {
			for seen := map[string]bool{}; !seen[state.Said] && len(seen) < maxNamedSteps; {
				if offer.SameText(goal, state.Said) {
					return true, nil
				}
				if seen[state.Said] = true; !slices.Contains(names, offer.Option{Text: state.Said}) {
					names = append(names, offer.Option{Text: state.Said})
				}
				if err := errors.Join(d.press(ctx, key), d.ask(ctx, js.fieldSliderState(), &state)); err != nil {
					return false, err
				}
			}
		}
		return false, nil
	}
	if found, err := seek(name); found || err != nil {
		return err
	}
	if _, err := seek(start); err != nil {
		return err
	}
	_, no := soleOption(name, names, nil)
	no.passing = false
	return no
}
