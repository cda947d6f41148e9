package forms

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms/internal/match"
)

const (
	// scriptLimit is how long a key that names nothing waits for the page's scripts to load.
	scriptLimit = 8 * time.Second
	// scriptStart is how long a script that has arrived is given to begin, or to ask for another.
	scriptStart = 250 * time.Millisecond
)

// awaitFields makes the first reading of the page, once it has something to fill.
func (f *filler) awaitFields(ctx context.Context) error {
	return f.tab.Persist(ctx, func() (bool, error) {
		if err := f.firstReading(ctx); err != nil || f.fillable() {
			return true, err
		}
		return slices.ContainsFunc(f.jobs, func(j *job) bool { return f.hasChooser(ctx, j) }), nil
	})
}

// fillable reports whether the page shows a field, and more than a toggle button that no key names.
func (f *filler) fillable() bool {
	return slices.ContainsFunc(f.all, func(form Form) bool {
		if !form.minor() {
			return len(form.Fields) > 0
		}
		return slices.ContainsFunc(f.jobs, func(j *job) bool { rank, _ := newCatalog(&form).find(j); return rank > match.None })
	})
}

func (f *filler) firstReading(ctx context.Context) (err error) {
	if f.all, err = Inspect(ctx, f.tab); err != nil {
		return err
	}
	for _, j := range f.jobs {
		if err := f.locate(ctx, j); err != nil {
			return err
		}
	}
	// A page with nothing else to fill need not wait for its menus to be tried.
	reach := withMinors
	if !f.fillable() {
		reach = withClosedMenus
	}
	if f.widen(ctx, reach) {
		f.all, err = Inspect(ctx, f.tab)
	}
	return err
}

// waiting reports whether a field was refused for a reason that may pass, or a file is on its way.
func (f *filler) waiting() bool {
	return f.uploading() || slices.ContainsFunc(f.steps(), func(s *step) bool { return s.refusal != nil && s.refusal.passing })
}

// reveal opens the <details> in which an unmatched key's field is folded away,
// and waits for what may be a field fading in. It reports whether either happened.
func (f *filler) reveal(ctx context.Context) (some bool) {
	for _, form := range f.all {
		for _, j := range f.jobs {
			if j.decided {
				continue
			}
			var opened bool
			if m := form.findHidden(j.Key); len(m.Targets) == 1 && m.Rank > match.Partial {
				some = form.Frame.Call(ctx, js.formUnfold(form.Key, m.Targets[0]), &opened) == nil && opened || some
			}
		}
	}
	var animated bool
	some = f.awaitScripts(ctx) || some
	some = f.widen(ctx, withClosedMenus) || some
	return f.focus != nil && f.focus.Call(ctx, js.formAwaitAnimations(), &animated) == nil && animated || some
}

// awaitScripts waits for the scripts that the page is loading, as an editor's is
// often loaded last. It reports whether there were any.
func (f *filler) awaitScripts(ctx context.Context) (some bool) {
	loading := func(r browser.Request) bool {
		return r.Type == "Script" && time.Since(r.Started) < scriptLimit && (r.Pending || time.Since(r.Started) < r.Duration+scriptStart)
	}
	for start := time.Now(); time.Since(start) < scriptLimit && slices.ContainsFunc(f.tab.Log().Requests, loading); some = true {
		select {
		case <-ctx.Done():
			return some
		case <-time.After(50 * time.Millisecond):
		}
	}
	return some
}

func (f *Form) findHidden(key string) match.Match {
	var hidden []match.Target
	for _, label := range f.hidden {
		hidden = append(hidden, match.Target{Label: label})
	}
	return match.New(hidden).Find(key, nil)
}

// readBack leaves the last field, lets the page settle and reads every field.
func (f *filler) readBack(ctx context.Context) error {
	if f.focus != nil {
		if err := f.focus.Call(ctx, js.fieldLeave(), nil); err != nil && !replaced(err) {
			return err
		}
	}
	if f.options.SubmitsNext && f.sentAsItStands() {
		f.watch.AwaitTimers(briefTimer)
	} else {
		f.watch.AwaitTimers(longestTimer)
	}
	for tries := 0; ; tries++ {
		changes, err := f.watch.Settle(ctx, 0)
		if err != nil {
			return err
		}
		f.changes, f.settled, f.all = changes, f.inputs, nil
		if f.changes.Closed || f.changes.Loading {
			break
		}
		if f.all, err = Inspect(ctx, f.tab); err == nil {
			break
		} else if !replaced(err) || tries == 2 {
			return err
		}
	}
	f.relocate()
	f.rereadMenus(ctx)
	return nil
}

// sentAsItStands reports whether every value is in a control that the browser will post by itself.
func (f *filler) sentAsItStands() bool {
	form := f.mainForm()
	if form == nil || !form.Native || form.Method != http.MethodPost {
		return false
	}
	unsettled := func(j *job) bool { return !j.decided || j.button != nil }
	scripted := func(s *step) bool { return s.refusal != nil || s.attempts > 1 || !s.field.postsItself() }
	return !slices.ContainsFunc(f.jobs, unsettled) && !slices.ContainsFunc(f.steps(), scripted)
}

// postsItself reports whether the field is a plain control with a name, and no hidden copy.
func (f *Field) postsItself() bool {
	plain := f.traits.Native && !slices.Contains([]Kind{File, Combobox, Chips, Split}, f.Kind)
	return plain && len(f.Names) == 1 && !f.sentByCopy()
}
