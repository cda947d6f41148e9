package forms

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/readback-mcp/readback/extract/value"
)

// loadingLimit is how long a list that says it is loading is waited for.
const loadingLimit = 8 * time.Second

// A listView is the answer of widgetView in page/popup.js.
type listView struct {
	Options []value.Option
	// Multiple is set if the list says that it takes several. Selected are those.
	Multiple bool
	Selected []string
	// Expanded and Collapsed are what the widget says, if anything; Open is what shows.
	Open, Expanded, Collapsed bool
	// Whole is set if all of the list's options are drawn.
	Whole, Busy, Searchable, Calendar bool
}

// combobox picks each value from the widget's list, as a person does.
func (d *driver) combobox(ctx context.Context) error {
	if err := d.prepare(ctx); err != nil {
		return err
	}
	values := d.values
	// A hidden <select> knows the text for a value, and whether a text is a list.
	if d.field.OptionCount > 0 {
		if _, err := d.chooseKnown(ctx); err == nil {
			values = nil
			for _, option := range d.chosen {
				if twins, _ := value.Choose(option.Text, d.offered); len(twins) > 1 && option.Value != "" {
					option.Text = option.Value
				}
				values = append(values, option.Text)
			}
		}
	}
	d.chosen, d.offered, d.summary, d.free, d.listed = nil, nil, nil, false, false
	err := d.pickAll(ctx, values)
	if no, ok := errors.AsType[*refusal](err); ok && no.verdict == NoOption && (d.field.Multiple || d.several) && len(values) == 1 && len(value.List(values[0])) > 1 {
		err = d.pickAll(ctx, value.List(values[0]))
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

func (d *driver) pickAll(ctx context.Context, values []string) error {
	doubted := len(values) == 1 && !d.field.Multiple && len(d.field.traits.Carried) > 0 && (d.attempts > 0 || d.field.Wrong)
	for _, want := range values {
		if err := d.reread(ctx); err != nil {
			return err
		}
		// Picking a chosen option again would take it out.
		if at := slices.IndexFunc(d.field.Value, func(held string) bool { return value.SameText(held, want) }); at >= 0 && !d.field.traits.Typed && !doubted {
			d.chosen = append(d.chosen, value.Option{Text: d.field.Value[at]})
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

// open opens the widget's list, and returns it with the text that was in its input.
func (d *driver) open(ctx context.Context) (view listView, text string, err error) {
	if err := d.ask(ctx, js.widgetView(), &view); err != nil || view.Open && (view.Expanded || d.field.Kind == Listbox || d.opened && !view.Collapsed) {
		return view, "", err
	}
	r, err := d.ready(ctx, js.widgetBegin())
	if err != nil {
		return view, "", err
	}
	if err := d.click(ctx, r.Ref, r.At); err != nil {
		return view, "", err
	}
	d.opened = true
	if err := d.ask(ctx, js.widgetViewSoon(), &view); err != nil || len(view.Options) > 0 && !view.Busy || view.Calendar {
		return view, r.Text, err
	}
	if view.Searchable && !view.Busy {
		return view, r.Text, nil
	}
	if view, err = d.look(ctx); err != nil || view.Open || view.Calendar || view.Searchable {
		return view, r.Text, err
	}
	if err := d.press(ctx, "Alt+ArrowDown"); err != nil {
		return view, "", err
	}
	view, err = d.look(ctx)
	return view, r.Text, err
}

// look returns the list once it has come to rest.
func (d *driver) look(ctx context.Context) (view listView, err error) {
	for start := time.Now(); ; {
		if err := d.wait(ctx); err != nil {
			return view, err
		}
		view = listView{}
		if err := d.ask(ctx, js.widgetViewSoon(), &view); err != nil || !view.Busy || time.Since(start) > loadingLimit {
			return view, err
		}
	}
}

// pick clicks the option that want names. alone allows free text and calendars.
func (d *driver) pick(ctx context.Context, want string, alone bool) (value.Option, error) {
	view, original, err := d.open(ctx)
	if err != nil {
		return value.Option{}, err
	}
	if view.Calendar && alone {
		day, err := value.ParseMonthOrDate(want, true)
		if err != nil {
			return value.Option{}, unfit(err)
		}
		return value.Option{Text: want}, d.pickDay(ctx, day)
	}
	if d.field.Part != "" {
		want = single(d.wanted(view.Options))
	}
	if found, exact := d.among(want, view); exact {
		return d.take(ctx, want, view, found)
	}
	strict := false
	if view.Searchable {
		for _, query := range queries(want) {
			if view, err = d.search(ctx, query); err != nil {
				return value.Option{}, err
			}
			if found, _ := d.among(want, view); len(found) > 0 {
				return d.take(ctx, want, view, found)
			}
			if query == want {
				if created, err := d.create(ctx, want, view, alone); created || err != nil {
					return value.Option{Text: want}, err
				}
			}
			strict = strict || query == want && (view.Expanded || len(view.Options) > 0)
		}
		// Whether the text counts shows when the field is left and read back.
		if alone && d.field.mayTakeFreeText(strict) {
			d.free = true
			_, err := d.search(ctx, want)
			return value.Option{Text: want}, err
		}
		if view, err = d.search(ctx, ""); err != nil {
			return value.Option{}, err
		}
	} else if view, err = d.look(ctx); err != nil {
		return value.Option{}, err
	}
	option, err := d.browse(ctx, want, view)
	if refused(err) && original != "" && view.Searchable {
		if _, err := d.search(ctx, original); err != nil {
			return option, err
		}
	}
	return option, err
}

// mayTakeFreeText reports whether a combobox's own input may be what holds its value.
// strict says that its list stayed open for a text that is none of its options.
func (f *Field) mayTakeFreeText(strict bool) bool {
	if f.OptionCount > 0 {
		return false
	}
	return f.traits.Named || f.traits.Bare || f.traits.Native && !strict
}

// take clicks the one option that was found.
func (d *driver) take(ctx context.Context, want string, view listView, found []int) (value.Option, error) {
	at, no := soleOption(want, view.Options, found)
	if no != nil {
		return value.Option{}, no
	}
	option := view.Options[at]
	if d.picked = true; !d.removing && slices.Contains(view.Selected, option.Text) {
		return option, nil
	}
	return option, d.clickOption(ctx, at, option.Text)
}

func (d *driver) clickOption(ctx context.Context, at int, text string) error {
	var ref string
	if err := d.frame.Call(ctx, js.widgetOption(at, text), &ref); err != nil {
		return err
	}
	// Scrolling the option into view makes some virtual lists draw their rows anew.
	if ref == "" {
		view, err := d.look(ctx)
		if err != nil {
			return err
		}
		same := func(option value.Option) bool { return option.Text == text }
		if at = slices.IndexFunc(view.Options, same); at < 0 || slices.ContainsFunc(view.Options[at+1:], same) {
			return errChanged
		}
		if err := d.frame.Call(ctx, js.widgetOption(at, text), &ref); err != nil {
			return err
		}
	}
	if err := d.click(ctx, ref, nil); err != nil {
		return err
	}
	return d.wait(ctx)
}

// takeSuggestion picks want if typing it into a plain text field opened a list.
func (d *driver) takeSuggestion(ctx context.Context, want string) error {
	view, err := d.look(ctx)
	if err != nil || !view.Open {
		return err
	}
	if found, _ := d.among(want, view); len(found) > 0 {
		option, err := d.take(ctx, want, view, found)
		if d.chosen = []value.Option{option}; err != nil {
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

func (d *driver) close(ctx context.Context) error {
	var open bool
	d.opened = false
	if err := d.ask(ctx, js.widgetClose(), &open); err != nil || !open {
		return err
	}
	if err := d.press(ctx, "Escape"); err != nil {
		return err
	}
	if err := d.wait(ctx); err != nil {
		return err
	}
	return d.ask(ctx, js.widgetToggleShut(), nil)
}
