package browser

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// The ranks of page/target.js that are no plain match.
const (
	rankHidden = 6
	rankNear   = 7
)

// Match is an element that a target names.
type Match struct {
	Element *Element
	Description
	Visible bool
}

type matchSet struct {
	matches     []Match
	rank, total int
}

// Matches returns the elements, up to 100, that answer best to a target right
// now. Hidden ones are returned only if no visible one matches.
func (t *Tab) Matches(ctx context.Context, target string) ([]Match, error) {
	q, err := parseTarget(target)
	if err != nil {
		return nil, err
	}
	found, err := t.match(ctx, q, 100)
	if found.rank == rankNear {
		return nil, err
	}
	return found.matches, err
}

func (t *Tab) match(ctx context.Context, q query, limit int) (matchSet, error) {
	if q.Kind == "ref" {
		return t.matchRef(ctx, q.Pattern)
	}
	found, err := t.search(ctx, q, limit)
	selector, mayBeSelector := q.asSelector()
	// "#42" and ".gitignore" are names first.
	if named := found.total > 0 && found.rank != rankNear; named || err != nil || !mayBeSelector {
		return found, err
	}
	selected, err := t.search(ctx, selector, limit)
	if _, invalid := errors.AsType[*TargetError](err); invalid || err == nil && selected.total == 0 {
		return found, nil
	}
	return selected, err
}

func (t *Tab) search(ctx context.Context, q query, limit int) (matchSet, error) {
	type answer struct {
		Invalid     bool
		Rank, Total int
		Matches     []Description
	}
	frames, answers, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (a answer, err error) {
		if err = f.veil(ctx, q); err == nil {
			err = f.Call(ctx, js.TargetMatches(q, limit), &a)
		}
		return a, err
	})
	if err != nil {
		return matchSet{}, err
	}
	var best matchSet
	for i, a := range answers {
		if a.Invalid {
			return matchSet{}, &TargetError{Target: q.Kind + "=" + q.Pattern, Reason: "is not valid " + map[string]string{"css": "CSS", "xpath": "XPath"}[q.Kind]}
		}
		if a.Total == 0 || best.total > 0 && a.Rank > best.rank {
			continue
		}
		if a.Rank != best.rank {
			best = matchSet{rank: a.Rank}
		}
		best.total += a.Total
		for _, d := range a.Matches[:min(len(a.Matches), limit-len(best.matches))] {
			best.matches = append(best.matches, Match{Element: frames[i].Element(d.Ref), Description: d, Visible: a.Rank != rankHidden})
		}
	}
	return best, nil
}

func (t *Tab) matchRef(ctx context.Context, ref string) (matchSet, error) {
	el, err := t.byRef(ref)
	if err != nil {
		return matchSet{}, err
	}
	el.given = true
	if err := el.checkRecord(ctx); err != nil {
		return matchSet{}, err
	}
	match := Match{Element: el}
	if match.Description, err = el.Describe(ctx); err != nil {
		return matchSet{}, err
	}
	err = el.Call(ctx, js.TargetShown(), &match.Visible)
	return matchSet{matches: []Match{match}, total: 1}, err
}

// Resolve returns the one element that a target names: a ref, a visible name,
// css=… or xpath=…, in any frame or shadow root. It waits for a match to appear
// and never chooses among several.
func (t *Tab) Resolve(ctx context.Context, target string) (*Element, error) {
	return t.resolve(ctx, target, false)
}

// ResolveField is Resolve, except that a text field wins over anything else of the same name.
func (t *Tab) ResolveField(ctx context.Context, target string) (*Element, error) {
	return t.resolve(ctx, target, true)
}

func (t *Tab) resolve(ctx context.Context, target string, field bool) (el *Element, err error) {
	q, err := parseTarget(target)
	if err != nil {
		return nil, err
	}
	q.Field = field
	err = t.persist(ctx, func() (bool, error) {
		found, err := t.match(ctx, q, 8)
		if err != nil {
			return !errors.Is(err, ErrNavigated), err
		}
		var described []Description
		for _, m := range found.matches {
			described = append(described, m.Description)
		}
		switch {
		case found.total == 0 || found.rank == rankNear:
			return false, &NotFoundError{Target: target, Near: described}
		case found.total > 1:
			return found.rank != rankHidden, &AmbiguousError{Target: target, Matches: described, Total: found.total}
		}
		el = found.matches[0].Element
		return true, nil
	})
	return el, err
}

// askFrames asks all frames at once. A subframe that is loading, or goes away
// or hangs meanwhile, gives the zero answer.
func askFrames[T any](ctx context.Context, t *Tab, ask func(context.Context, *Frame) (T, error)) ([]*Frame, []T, error) {
	if err := t.prepare(ctx); err != nil {
		return nil, nil, err
	}
	frames := t.Frames()
	answers, errs := make([]T, len(frames)), make([]error, len(frames))
	var asking sync.WaitGroup
	for i, f := range frames {
		if i > 0 && locked(t.browser, func() bool { return f.loading != nil }) {
			continue
		}
		asking.Go(func() { answers[i], errs[i] = ask(ctx, f) })
	}
	asking.Wait()
	for i, err := range errs {
		if err != nil && (i == 0 || !errors.Is(err, ErrNavigated) && !fatal(err) && !errors.Is(err, ErrLoading)) {
			return frames, answers, err
		}
	}
	return frames, answers, nil
}

// Shows reports whether a text is visible in any frame, whatever its case and spacing.
func (t *Tab) Shows(ctx context.Context, text string) (bool, error) {
	_, answers, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (shown bool, err error) {
		if err = f.veil(ctx, query{}); err == nil {
			err = f.Call(ctx, js.TargetTextShown(text), &shown)
		}
		return shown, err
	})
	return slices.Contains(answers, true), err
}
