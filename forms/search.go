package forms

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/forms/internal/offer"
)

// scrollingLimit is how long a list is scrolled through for one option.
const scrollingLimit = 20 * time.Second

// queries returns what to type to find an option. The first is not the whole
// text, so that only a widget which took the option up can end up showing it.
func queries(want string) []string {
	all := []string{want}
	runes := []rune(want)
	if len(runes) > 1 {
		all = []string{strings.TrimSpace(string(runes[:len(runes)-1])), want}
	}
	if word := []rune(strings.Trim(strings.Fields(want + " .")[0], ",:")); len(runes) > 4 {
		all = append(all, string(word[:min(len(word), 3)]))
	}
	return slices.Compact(all)
}

// among looks for want in a view, and notes what is on offer.
func (d *driver) among(want string, view listView) (found []int, exact bool) {
	d.several = d.several || view.Multiple
	seen := make(map[offer.Option]bool, len(view.Options))
	for _, option := range d.offered[max(0, len(d.offered)-2000):] {
		seen[option] = true
	}
	for _, option := range view.Options {
		if !seen[option] {
			d.offered = append(d.offered, option)
		}
	}
	return offer.Choose(want, view.Options)
}

func (d *driver) search(ctx context.Context, query string) (listView, error) {
	r, err := d.ready(ctx, js.widgetFocusSearch())
	if err != nil {
		return listView{}, err
	}
	// The last character is a real key, for widgets that search on key events.
	runes := []rune(strings.Join(strings.Fields(query), " "))
	cut := max(len(runes)-1, 0)
	if err := d.replace(ctx, r, string(runes[:cut]), false); err != nil {
		return listView{}, err
	}
	if err := d.keyboard().Type(ctx, string(runes[cut:])); err != nil {
		return listView{}, err
	}
	return d.look(ctx)
}

// browse scrolls through a list that draws or loads only some of its options.
func (d *driver) browse(ctx context.Context, want string, view listView) (offer.Option, error) {
	rewind, rested := true, false
	for start := time.Now(); time.Since(start) < scrollingLimit; rewind = false {
		found, _ := d.among(want, view)
		if len(found) > 0 && !rewind && !rested {
			// The browser's own scroll event is still to come, and may redraw the rows.
			var err error
			if view, err = d.look(ctx); err != nil {
				return offer.Option{}, err
			}
			found, _ = d.among(want, view)
		}
		if len(found) > 0 {
			return d.take(ctx, want, view, found)
		}
		var moved bool
		err := d.frame.Call(ctx, js.widgetScroll(rewind), &moved)
		switch {
		case err != nil:
		case moved || rewind:
			view, rested = listView{}, false
			err = d.ask(ctx, js.widgetView(), &view)
		case rested:
			_, no := soleOption(want, d.offered, nil)
			return offer.Option{}, no
		default:
			view, err = d.look(ctx)
			rested = true
		}
		if err != nil {
			return offer.Option{}, err
		}
	}
	return offer.Option{}, &refusal{verdict: NoOption, reason: "it was not found in 20 s of scrolling"}
}
