package browser

import (
	"context"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/internal/monitor"
)

const (
	defaultPatience = 5 * time.Second
	// quietPatience is how long a page on which nothing is under way is given.
	quietPatience = 400 * time.Millisecond
)

type patienceKey struct{}

// WithPatience sets how long the calls under ctx wait for an element to appear
// or to become actionable; 0 means one attempt. By default they wait up to 5 s,
// but only 0.4 s once nothing is under way in the page.
func WithPatience(ctx context.Context, d time.Duration) context.Context {
	return context.WithValue(ctx, patienceKey{}, d)
}

// persist repeats an attempt until it is final or the patience is used up. Each
// attempt says why it failed, so that the last one's error names the obstacle.
func (t *Tab) persist(ctx context.Context, attempt func() (final bool, err error)) error {
	patience, fixed := ctx.Value(patienceKey{}).(time.Duration)
	if !fixed {
		patience = defaultPatience
	}
	began := time.Now()
	deadline, activeAt := began.Add(patience), began
	for wait := 10 * time.Millisecond; ; wait = min(2*wait, 100*time.Millisecond) {
		// Judged before the attempt, so that the attempt sees whatever ended last.
		over := !fixed && time.Since(activeAt) >= quietPatience
		final, err := attempt()
		if final || !time.Now().Before(deadline) {
			return err
		}
		if !fixed && t.underWay(ctx, time.Since(began), time.Until(deadline)) {
			activeAt = time.Now()
		} else if over {
			return err
		}
		if err := monitor.Pause(ctx, wait); err != nil {
			return err
		}
	}
}

// underWay reports whether the page may yet change by itself within the time left.
func (t *Tab) underWay(ctx context.Context, waited, left time.Duration) bool {
	if locked(t.browser, func() bool { return t.network.ExpectsAnswer() || slices.ContainsFunc(t.frames, (*Frame).navigating) }) {
		return true
	}
	_, answers, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (active bool, err error) {
		err = f.Call(ctx, js.SettleUnderWay(waited.Milliseconds(), left.Milliseconds()), &active)
		return active, err
	})
	return err != nil || slices.Contains(answers, true)
}
