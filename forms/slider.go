package forms

import (
	"context"
	"errors"
	"math"
	"strconv"

	"github.com/readback-mcp/readback/extract/value"
)

// maxSliderKeys bounds the key presses that move one slider.
const maxSliderKeys = 2000

// slider moves a slider with the keys that ARIA prescribes, learning from each
// press how far it goes.
func (d *driver) slider(ctx context.Context) error {
	text, err := value.Number(single(d.values), d.field.traits.Locale)
	if err != nil {
		return unfit(err)
	}
	if d.field.traits.Native {
		return d.set(ctx, text)
	}
	d.typed = text
	goal, _ := strconv.ParseFloat(text, 64)
	var state struct{ Now, Min, Max float64 }
	if err := d.ask(ctx, &state, "fieldSliderState"); err != nil {
		return err
	}
	if state.Min < state.Max && (goal < state.Min || goal > state.Max) {
		return d.obstacle("unfit")
	}
	if _, err := d.ready(ctx, "fieldFocus", 0, false); err != nil {
		return err
	}
	pressed := 0
	for _, keys := range [][2]string{{"PageDown", "PageUp"}, {"ArrowLeft", "ArrowRight"}, {"ArrowDown", "ArrowUp"}} {
		for stride := 0.0; math.Abs(goal-state.Now) > 1e-9; {
			from, key, times := state.Now, keys[0], 1
			if goal > from {
				key = keys[1]
			}
			if stride > 0 {
				times = int(math.Abs(goal-from)/stride + 1e-6)
			}
			if pressed += times; pressed > maxSliderKeys {
				return unfit(errors.New("the value is too many steps away"))
			}
			for range times {
				if err := d.press(ctx, key); err != nil {
					return err
				}
			}
			if err := d.ask(ctx, &state, "fieldSliderState"); err != nil {
				return err
			}
			if state.Now == from || (state.Now > from) != (goal > from) {
				break
			}
			stride = math.Abs(state.Now-from) / float64(times)
		}
	}
	return nil
}
