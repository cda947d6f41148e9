package browser

import (
	"context"
	"errors"
	"slices"
	"time"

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
	unread      int // frames
}

// Matches returns the elements, up to 100, that answer best to a target right
// now. Hidden ones are returned only if no visible one matches.
func (t *Tab) Matches(ctx context.Context, target string) ([]Match, error) {
	found, err := t.Search(ctx, target, 100)
	return found.Matches, err
}

// Matching is the first elements that answer to a target, and how many do.
type Matching struct {
	Matches []Match
	Total   int
	// UnreadFrames counts the frames that were loading or stuck, and may hold more.
	UnreadFrames int
}

// Search is [Tab.Matches] with a limit of the caller's.
func (t *Tab) Search(ctx context.Context, target string, limit int) (Matching, error) {
	q, err := parseTarget(target)
	if err != nil {
		return Matching{}, err
	}
	found, err := finder{t}.match(ctx, q, limit)
	if found.rank == rankNear {
		return Matching{UnreadFrames: found.unread}, err
	}
	return Matching{Matches: found.matches, Total: found.total, UnreadFrames: found.unread}, err
}

// Resolve returns the one element that a target names: a ref, a visible name,
// css=… or xpath=…, in any frame or shadow root. It waits for a match to appear
// and never chooses among several.
func (t *Tab) Resolve(ctx context.Context, target string) (*Element, error) {
	return t.ResolveWith(ctx, target, ResolveOptions{})
}

// ResolveOptions tune the search for a target.
type ResolveOptions struct {
	// Field lets a text field win over anything else of the same name.
	Field bool
	// Patience is how long a match is waited for, as in [Element.Within].
	Patience time.Duration
}

// ResolveWith is [Tab.Resolve] with options.
func (t *Tab) ResolveWith(ctx context.Context, target string, options ResolveOptions) (el *Element, err error) {
	q, err := parseTarget(target)
	if err != nil {
		return nil, err
	}
	q.Field = options.Field
	err = t.persist(ctx, options.Patience, func() (bool, error) {
		found, err := finder{t}.match(ctx, q, 8)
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

// Shows reports whether a text is visible in any frame, whatever its case and spacing.
// While a frame that may have it is about to arrive, the error is [ErrLoading].
func (t *Tab) Shows(ctx context.Context, text string) (bool, error) {
	awaited := locked(t.browser, func() bool { return slices.ContainsFunc(t.frames.all, (*Frame).arriving) })
	_, answers, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (shown bool, err error) {
		if err = f.Veil(ctx); err == nil {
			err = f.Call(ctx, js.TargetTextShown(text), &shown)
		}
		return shown, err
	})
	shown := slices.Contains(answers, true)
	if err == nil && !shown && awaited {
		err = ErrLoading
	}
	return shown, err
}
