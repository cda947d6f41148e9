package research

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	parallelReads = 10
	// reserve is left of a deadline for reporting what was read by then.
	reserve = 4 * time.Second
)

// Outcome is a Document or the reason that there is none.
type Outcome struct {
	URL      string
	Document *Document
	Err      error
}

// Progress hears of each page as it is finished. Calls do not overlap.
type Progress func(done, total int, url string)

// ReadMany reads urls in parallel, as robots.txt allows, and returns their
// outcomes in order. It returns a little before ctx's deadline. progress may be nil.
func (r *Reader) ReadMany(ctx context.Context, urls []string, mode Mode, progress Progress) []Outcome {
	ctx, cancel := withReserve(ctx)
	defer cancel()
	done := 0
	return r.readAll(ctx, urls, visit{mode: mode, unasked: true}, func(o Outcome) {
		if done++; progress != nil {
			progress(done, len(urls), o.URL)
		}
	})
}

func (r *Reader) readAll(ctx context.Context, urls []string, v visit, finished func(Outcome)) []Outcome {
	outcomes := make([]Outcome, len(urls))
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(parallelReads)
	for i, u := range urls {
		group.Go(func() error {
			outcomes[i].URL = u
			outcomes[i].Document, outcomes[i].Err = r.readApart(ctx, u, v)
			mu.Lock()
			defer mu.Unlock()
			finished(outcomes[i])
			return nil
		})
	}
	_ = group.Wait() // errors are in the outcomes
	return outcomes
}

// readApart reads on a goroutine whose panic no caller could recover, so that
// one page that trips a parser does not end the process.
func (r *Reader) readApart(ctx context.Context, rawURL string, v visit) (doc *Document, err error) {
	defer func() {
		if recover() != nil {
			err = &NotReadError{URL: rawURL, Reason: "an internal error", Next: otherSource}
			r.options.Ledger.RecordGap(rawURL, Reason(err))
		}
	}()
	return r.read(ctx, rawURL, v)
}

func withReserve(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, deadline.Add(-min(reserve, time.Until(deadline)/5)))
}

func isBudgetSpent(err error) bool {
	e, ok := errors.AsType[*NotReadError](err)
	return ok && e.Reason == budgetSpent
}
