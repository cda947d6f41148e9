package browser

import (
	"context"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/internal/settle"
)

// NoPatience allows one attempt at finding an element or acting on it.
const NoPatience = time.Nanosecond

// Persist repeats an attempt until it is final. It gives up after 0.4 s on a page where nothing is under way, and
// after 5 s on any. It returns the last attempt's error.
func (t *Tab) Persist(ctx context.Context, attempt func() (final bool, err error)) error {
	return t.persist(ctx, 0, attempt)
}

// persist repeats an attempt until it is final or the patience is used up.
func (t *Tab) persist(ctx context.Context, patience time.Duration, attempt func() (final bool, err error)) error {
	return settle.Persist(ctx, patience, t.underWay, attempt)
}

// underWay reports whether the page may yet change by itself within the time left.
func (t *Tab) underWay(ctx context.Context, waited, left time.Duration) bool {
	if locked(t.browser, func() bool {
		return t.network.ExpectsAnswer() || slices.ContainsFunc(t.frames.all, (*Frame).navigating)
	}) {
		return true
	}
	_, answers, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (active bool, err error) {
		err = f.Call(ctx, js.SettleUnderWay(waited.Milliseconds(), left.Milliseconds()), &active)
		return active, err
	})
	return err != nil || slices.Contains(answers, true)
}
