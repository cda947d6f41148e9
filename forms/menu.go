package forms

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/forms/internal/offer"
)

// maxSubmenus bounds the submenus that are opened in search of a choice.
const maxSubmenus = 12

// A menuItem is an item in the answer of menuView in page/menu.js.
type menuItem struct {
	Text, Title, Group, Ref string
	// Choice is set for an item that holds a state, and Radio if choosing another clears it.
	Choice, Radio, Checked bool
	// Opens is set for an item with a submenu, and Expanded while that shows.
	Opens, Expanded, Disabled bool

	trail []string // the submenus that lead to it
}

func (m menuItem) option() offer.Option {
	path := slices.DeleteFunc(slices.Concat(m.trail, []string{m.Group, m.Text}), func(name string) bool { return name == "" })
	return offer.Option{Text: m.Text, Title: m.Title, Value: strings.Join(slices.Compact(path), " / "), Disabled: m.Disabled}
}

// menuChoices is what a step knows of its menu, whose items may exist only while it is open.
type menuChoices struct {
	wanted []menuItem
	// read is set once the menu has been opened again after the last input, and right if all that is wanted was then so.
	read, right bool
	readAt      int      // the filler's inputs
	ticked      []string // the choices that were on
}

// menu ticks or unticks choices in a button's menu. It never presses a command.
func (d *driver) menu(ctx context.Context) error {
	if len(d.values) == 0 {
		return unfit(errors.New("it takes the text of a choice"))
	}
	if err := d.prepare(ctx); err != nil {
		return err
	}
	err := d.findChoices(ctx)
	for _, item := range d.choices.wanted {
		if err == nil {
			err = d.setChoice(ctx, item)
		}
	}
	if err != nil && !refused(err) {
		return err
	}
	return errors.Join(d.closeMenu(ctx), err)
}

// findChoices looks for the step's values in the menu, and then in its submenus.
func (d *driver) findChoices(ctx context.Context) error {
	var seen []menuItem
	missing := &refusal{verdict: NotEditable, reason: "its menu holds commands, not choices; use click"}
	d.choices, d.chosen, d.offered = menuChoices{}, nil, nil
	for trails, n := [][]string{nil}, 0; n < len(trails); n++ {
		if n > maxSubmenus {
			return &refusal{verdict: NoOption, reason: "it was not found in 12 submenus; open the right one with click"}
		}
		items, err := d.openMenu(ctx, trails[n])
		if err != nil {
			return err
		}
		for _, item := range items {
			if item.Opens && !item.Disabled {
				trails = append(trails, append(slices.Clone(item.trail), item.Text))
			} else if item.Choice {
				seen, d.offered = append(seen, item), append(d.offered, item.option())
			}
		}
		if len(seen) == 0 {
			continue
		}
		var at []int
		if at, missing = choose(d.values, d.offered, true); missing == nil {
			for _, i := range at {
				d.choices.wanted, d.chosen = append(d.choices.wanted, seen[i]), append(d.chosen, d.offered[i])
			}
			return nil
		}
	}
	return missing
}

func (d *driver) setChoice(ctx context.Context, wanted menuItem) error {
	if d.off && wanted.Radio {
		return unfit(errors.New("it is one of several choices; give the one to take its place"))
	}
	items, err := d.openMenu(ctx, wanted.trail)
	if err != nil {
		return err
	}
	item, found := wanted.among(items)
	if !found {
		return errChanged
	}
	if item.Checked != d.off {
		return nil
	}
	return d.clickAndWait(ctx, item.Ref)
}

func (m menuItem) among(items []menuItem) (menuItem, bool) {
	at := slices.IndexFunc(items, func(item menuItem) bool { return item.Choice && item.option().Value == m.option().Value })
	if at < 0 {
		return menuItem{}, false
	}
	return items[at], true
}

// openMenu opens the menu and a trail of submenus, unless they are open, and returns the items of the last.
func (d *driver) openMenu(ctx context.Context, trail []string) (items []menuItem, err error) {
	opener, err := d.ready(ctx, js.menuBegin())
	if err != nil {
		return nil, err
	}
	if items, err = d.unfoldMenu(ctx, opener.Ref, opener.Done, 0); err != nil {
		return nil, err
	}
	for depth, name := range trail {
		at := slices.IndexFunc(items, func(item menuItem) bool { return item.Opens && item.Text == name })
		if at < 0 {
			return nil, errChanged
		}
		if items, err = d.unfoldMenu(ctx, items[at].Ref, items[at].Expanded, depth+1); err != nil {
			return nil, err
		}
	}
	for i := range items {
		items[i].trail = trail
	}
	return items, nil
}

// unfoldMenu presses what opens the menu at a depth: with the pointer and, failing that, with its key.
func (d *driver) unfoldMenu(ctx context.Context, opener string, open bool, depth int) (items []menuItem, err error) {
	if !open {
		err = d.clickAndWait(ctx, opener)
	}
	if err == nil {
		err = d.ask(ctx, js.menuView(depth), &items)
	}
	if err != nil || len(items) > 0 {
		return items, err
	}
	key := "ArrowRight"
	if depth == 0 {
		key = "ArrowDown"
	}
	if err := errors.Join(d.press(ctx, key), d.wait(ctx)); err != nil {
		return nil, err
	}
	if err := d.ask(ctx, js.menuView(depth), &items); err != nil || len(items) > 0 || depth > 0 {
		return items, err
	}
	return nil, &refusal{verdict: NotEditable, reason: "it opens no menu of choices; use click"}
}

// closeMenu presses Escape only while a menu shows, since it would close a dialog next.
func (d *driver) closeMenu(ctx context.Context) error {
	for open := maxSubmenus + 2; ; {
		var now int
		if err := d.frame.Call(ctx, js.menuDepth(), &now); err != nil || now == 0 {
			return err
		}
		if now >= open { // it does not listen to Escape
			return d.clickAndWait(ctx, d.field.Ref)
		}
		open = now
		if err := errors.Join(d.press(ctx, "Escape"), d.wait(ctx)); err != nil {
			return err
		}
	}
}

// rereadMenus opens each menu that was given a value again, since nothing else says what it holds now.
func (f *filler) rereadMenus(ctx context.Context) {
	for _, s := range f.steps() {
		if c := &s.choices; !s.gone && len(c.wanted) > 0 && c.readAt != f.inputs {
			d := f.driverFor(s)
			c.read, c.readAt = d.readChoices(ctx) == nil, f.inputs // a menu that will not open again is uncertain
			d.end()
		}
	}
}

func (d *driver) readChoices(ctx context.Context) error {
	if err := d.prepare(ctx); err != nil {
		return err
	}
	c := &d.choices
	c.right, c.ticked = true, nil
	for _, wanted := range c.wanted {
		items, err := d.openMenu(ctx, wanted.trail)
		if err != nil {
			return err
		}
		item, found := wanted.among(items)
		c.right = c.right && found && item.Checked != d.off
		for _, item := range items {
			if item.Checked && !slices.Contains(c.ticked, item.Text) {
				c.ticked = append(c.ticked, item.Text)
			}
		}
	}
	return d.closeMenu(ctx)
}

// judge goes by the choices that were asked for. A menu may hold several questions, so its others do not count.
func (c *menuChoices) judge() Verdict {
	if !c.read {
		return Uncertain
	}
	return filledIf(c.right)
}
