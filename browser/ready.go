package browser

import (
	"context"

	"github.com/readback-mcp/readback/browser/page"
)

// readiness is a page function's answer to whether an element can take input.
type readiness struct {
	Point
	Reason   string
	Obstacle *Description
	Empty    bool
	Multiple bool
	Own      bool // no other control is at Point
	Final    bool // waiting would not take the Reason away
}

// whenReady repeats an attempt until it gives no reason against it.
func (e *Element) whenReady(ctx context.Context, attempt func() (readiness, error)) (r readiness, err error) {
	err = e.Frame.tab.persist(ctx, e.patience, func() (bool, error) {
		var err error
		// What was in the way may have been the spinner over a list that is being sorted.
		if r.Reason != "" {
			if err := e.checkRecord(ctx); err != nil {
				return true, err
			}
		}
		r, err = attempt()
		return err != nil || r.Reason == "" || r.Final, err
	})
	if err != nil || r.Reason == "" {
		return r, err
	}
	described, err := e.Describe(ctx)
	if err != nil {
		return r, err
	}
	return r, &NotActionableError{Element: described, Reason: r.Reason, Obstacle: r.Obstacle}
}

// ready waits until a page function has nothing against the element.
func (e *Element) ready(ctx context.Context, call page.ElementCall) (readiness, error) {
	return e.whenReady(ctx, func() (r readiness, err error) {
		err = e.Call(ctx, call, &r)
		return r, err
	})
}

func (e *Element) refuse(ctx context.Context, reason string) error {
	described, err := e.Describe(ctx)
	if err != nil {
		return err
	}
	return &NotActionableError{Element: described, Reason: reason}
}
