package forms

import (
	"context"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/forms/internal/offer"
)

// pathOf returns the names in "Europe / Norway / Oslo".
func pathOf(text string) []string { return strings.Split(text, " / ") }

// unfoldTo opens the folders of a tree that a combobox shows, until want is among its items.
func (d *driver) unfoldTo(ctx context.Context, want string, view listView) (listView, error) {
	tried := map[string]bool{}
	for range maxUnfoldings {
		folded := slices.DeleteFunc(view.Folded, func(i int) bool { return tried[view.Options[i].Value] })
		if found, _ := d.among(want, view); len(found) > 0 || len(folded) == 0 {
			break
		}
		onPath := func(i int) bool { return strings.HasPrefix(want, view.Options[i].Value+" / ") }
		at := folded[max(slices.IndexFunc(folded, onPath), 0)]
		tried[view.Options[at].Value] = true
		r, err := d.ready(ctx, js.widgetUnfolder(at))
		if mayPress := r.Toggler || r.Focused || onPath(at); err == nil && mayPress {
			err = d.pressItem(ctx, r, "ArrowRight", !r.Toggler)
		}
		if err == nil {
			view, err = d.look(ctx)
		}
		if err != nil {
			return view, err
		}
	}
	return view, nil
}

// cascade clicks each name of a path in a menu of its own, which the one before has opened.
func (d *driver) cascade(ctx context.Context, path []string, view listView) (offer.Option, error) {
	var taken []string
	for column, name := range path {
		first := slices.Index(view.Columns, column)
		var options []offer.Option
		for i, option := range view.Options {
			if first >= 0 && view.Columns[i] == column {
				options = append(options, option)
			}
		}
		at, no := choose([]string{name}, options, false)
		if no != nil {
			return offer.Option{}, no
		}
		taken, d.picked = append(taken, options[at[0]].Text), true
		err := d.clickOption(ctx, first+at[0], taken[column])
		if err == nil && column < len(path)-1 {
			view, err = d.look(ctx)
		}
		if err != nil {
			return offer.Option{}, err
		}
	}
	return offer.Option{Text: strings.Join(taken, " / ")}, nil
}
