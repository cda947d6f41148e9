package forms

import (
	"context"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/forms/internal/offer"
)

const (
	// maxUnfoldings bounds the folders that are opened in search of an item that is not drawn.
	maxUnfoldings = 40
	// maxTreeDepth bounds the presses that lead to one item.
	maxTreeDepth = 24
)

// tree chooses items of a tree or a grid, unfolding what hides them.
func (d *driver) tree(ctx context.Context) error {
	if err := d.prepare(ctx); err != nil {
		return err
	}
	if err := d.explore(ctx); err != nil {
		return err
	}
	for _, option := range d.chosen {
		if err := d.setItem(ctx, option, true); err != nil {
			return err
		}
	}
	for _, option := range d.offered {
		if d.field.Multiple && d.surplus(option) {
			if err := d.setItem(ctx, option, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// explore finds the step's values among the items, and opens folders until it does.
func (d *driver) explore(ctx context.Context) error {
	wanted, tried := strings.Join(d.values, " "), []string{}
	for range maxUnfoldings {
		_, missing := d.chooseKnown(ctx)
		if !refused(missing) {
			return missing
		}
		var folder string
		if err := d.ask(ctx, js.treeUnexplored(wanted, tried), &folder); err != nil {
			return err
		} else if folder == "" {
			return missing
		}
		tried = append(tried, folder)
		if err := d.unfold(ctx, folder, strings.Contains(wanted, folder+" / ")); err != nil {
			return err
		}
	}
	return &refusal{verdict: NoOption, reason: "it was not found in 40 folders; give its path, as Folder / Item"}
}

// unfold opens a folder by its arrow or by key. A click on the folder itself may
// choose it, so that is only for one that was named and takes no focus.
func (d *driver) unfold(ctx context.Context, folder string, named bool) error {
	r, err := d.reachItem(ctx, folder, true)
	if mayPress := r.Toggler || r.Focused || named; err != nil || !mayPress {
		return err
	}
	return d.pressItem(ctx, r, "ArrowRight", !r.Toggler)
}

func (d *driver) setItem(ctx context.Context, option offer.Option, on bool) error {
	if err := d.reread(ctx); err != nil || slices.Contains(d.field.Value, option.Text) == on {
		return err
	}
	r, err := d.reachItem(ctx, option.Value, false)
	if err != nil {
		return err
	}
	// Where several can be chosen, a click may choose one alone.
	if err := d.pressItem(ctx, r, "Space", d.field.Multiple == (d.attempts == 0)); err != nil {
		return err
	}
	return d.reread(ctx)
}

// reachItem unfolds what hides the item with a path, and returns the item, or what unfolds that too.
func (d *driver) reachItem(ctx context.Context, path string, toUnfold bool) (readiness, error) {
	var last string
	for range maxTreeDepth {
		r, err := d.ready(ctx, js.treeApproach(path, toUnfold))
		if err != nil || !r.Unfolds {
			return r, err
		}
		if err := d.pressItem(ctx, r, "ArrowRight", r.Ref != last); err != nil {
			return r, err
		}
		last = r.Ref
	}
	return readiness{}, d.refuse(staysFolded)
}

func (d *driver) pressItem(ctx context.Context, r readiness, key string, byKey bool) (err error) {
	if byKey && r.Focused {
		err = d.press(ctx, key)
	} else {
		err = d.click(ctx, r.Ref, r.At)
	}
	if err != nil {
		return err
	}
	return d.wait(ctx)
}

// surplus reports whether an item of a tree is chosen and was not asked for. Ticking
// a folder ticks what is in it, and the reverse, so the kin of a wanted item are not.
func (s *step) surplus(item offer.Option) bool {
	kin := func(wanted offer.Option) bool {
		return wanted == item || strings.HasPrefix(item.Value, wanted.Value+" / ") || strings.HasPrefix(wanted.Value, item.Value+" / ")
	}
	return slices.Contains(s.field.Value, item.Text) && !slices.ContainsFunc(s.chosen, kin)
}

func (s *step) judgeTree() Verdict {
	missing := func(o offer.Option) bool { return !slices.Contains(s.field.Value, o.Text) }
	return filledIf(len(s.chosen) > 0 && !slices.ContainsFunc(s.chosen, missing) && !slices.ContainsFunc(s.offered, s.surplus))
}
