package settle

import (
	"cmp"
	"context"
	"time"

	"github.com/readback-mcp/readback/browser/internal/monitor"
)

const (
	defaultPatience = 5 * time.Second
	// quietPatience is how long a page on which nothing is under way is given.
	quietPatience = 400 * time.Millisecond
)

// Persist repeats an attempt until it is final or the patience is used up. Each
// attempt says why it failed, so that the last one's error names the obstacle.
// Without a patience it goes on for up to 5 s, while underWay says that the page may yet change.
func Persist(ctx context.Context, patience time.Duration, underWay func(ctx context.Context, waited, left time.Duration) bool, attempt func() (final bool, err error)) error {
	fixed := patience != 0
	began := time.Now()
	deadline, activeAt := began.Add(cmp.Or(patience, defaultPatience)), began
	for wait := 10 * time.Millisecond; ; wait = min(2*wait, 100*time.Millisecond) {
		// Judged before the attempt, so that the attempt sees whatever ended last.
		over := !fixed && time.Since(activeAt) >= quietPatience
		final, err := attempt()
		if final || !time.Now().Before(deadline) {
			return err
		}
		if !fixed && underWay(ctx, time.Since(began), time.Until(deadline)) {
			activeAt = time.Now()
		} else if over {
			return err
		}
		if err := monitor.Pause(ctx, wait); err != nil {
			return err
		}
	}
}
