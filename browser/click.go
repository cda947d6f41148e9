package browser

import (
	"context"
	"errors"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/input"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// ClickOptions say how to click. The zero value is one click of the left button.
type ClickOptions struct {
	Button    string   // left, right or middle
	Count     int      // 2 for a double click
	Modifiers []string // keys held down, such as Shift
	At        *Point   // where in the element's box, from 0 to 1 on each axis
}

type aimOptions struct {
	At      *Point `json:"at"`
	Enabled bool   `json:"enabled"`
	Trap    bool   `json:"trap"`
}

// aim finds a point of the tab's viewport at which the element is on top.
func (e *Element) aim(ctx context.Context, options aimOptions) (r readiness, err error) {
	if err := e.Call(ctx, js.InputAim(options), &r); err != nil {
		return readiness{}, err
	}
	for f := e.Frame; f.parent != nil && r.Reason == ""; f = f.parent {
		owner, err := f.Owner(ctx)
		if err != nil {
			return readiness{}, err
		}
		if err := owner.Call(ctx, js.InputThroughFrame(r.Point), &r); err != nil {
			return readiness{}, err
		}
	}
	if r.Reason != "" || !options.Trap || e.Frame.parent == nil {
		return r, nil
	}
	// Chrome routes input between processes by the last frame it drew, which may
	// be from before a scroll. Press only once the pointer is seen to arrive.
	for range 5 {
		var arrived bool
		if err := e.Frame.tab.input(ctx, input.Move(input.Point(r.Point))); err != nil {
			return readiness{}, err
		}
		if err := e.Frame.Call(ctx, js.InputHovered(), &arrived); err != nil || arrived {
			return r, err
		}
		if err := e.Frame.tab.main.Call(ctx, js.NextFrame(), nil); err != nil {
			return readiness{}, err
		}
	}
	return readiness{Reason: "moving"}, nil
}

// Click scrolls to the element, waits until nothing is in the way, and clicks it.
// A checkbox or radio button that is hidden or covered is clicked through its label.
func (e *Element) Click(ctx context.Context, options ClickOptions) error {
	t := e.Frame.tab
	if _, err := options.events(Point{}); err != nil {
		return err
	}
	slips := 0
	_, err := e.whenReady(ctx, func() (readiness, error) {
		for {
			r, err := e.aim(ctx, aimOptions{At: options.At, Enabled: true, Trap: true})
			if err != nil || r.Reason != "" {
				return r, err
			}
			missed, err := e.press(ctx, r, options)
			if err != nil || !missed {
				return readiness{}, err
			}
			if slips++; slips > 1 {
				return readiness{Reason: "moving"}, nil
			}
		}
	})
	if err != nil && t.life.Err() == nil {
		_, _ = e.Frame.springTrap(ctx) // or it would swallow a later click elsewhere
	}
	return err
}

// press clicks at a point and reports whether the page's trap caught it missing the element.
func (e *Element) press(ctx context.Context, aimed readiness, options ClickOptions) (missed bool, err error) {
	t, at := e.Frame.tab, aimed.Point
	// The gate must see what is under the pointer: a click on a row can land on its delete button.
	err = t.pass(ctx, "", func() (*Element, error) {
		// Other frames, and a pointer that has been moved already, can put something else there.
		if aimed.Own && len(t.Frames()) == 1 {
			return e, nil
		}
		hit, err := t.Mouse().elementAt(ctx, at)
		var own bool
		if err == nil && hit != nil && hit.Frame == e.Frame {
			err = e.Call(ctx, js.InputIsPart(hit), &own)
		}
		if own || hit == nil {
			return e, err
		}
		return hit, err
	})
	if err != nil {
		return false, err
	}
	events, _ := options.events(at)
	if err := t.input(ctx, events...); err != nil {
		return false, err
	}
	return e.Frame.springTrap(ctx)
}

func (f *Frame) springTrap(ctx context.Context) (missed bool, err error) {
	err = f.unlessLeaving(ctx, func(ctx context.Context) error { return f.Call(ctx, js.InputMissed(), &missed) })
	if errors.Is(err, ErrNavigated) || errors.Is(err, ErrTabClosed) {
		return false, nil
	}
	return missed, err
}

func (o ClickOptions) events(at Point) ([]proto.Request, error) {
	return input.Click(input.Point(at), o.Button, o.Count, o.Modifiers)
}

// point waits for a point at which the pointer reaches the element.
func (e *Element) point(ctx context.Context, once bool) (Point, error) {
	if once {
		e = e.Within(NoPatience)
	}
	r, err := e.whenReady(ctx, func() (readiness, error) { return e.aim(ctx, aimOptions{}) })
	return r.Point, err
}

// Hover moves the pointer onto the element.
func (e *Element) Hover(ctx context.Context) error {
	at, err := e.point(ctx, false)
	if err != nil {
		return err
	}
	return e.Frame.tab.input(ctx, input.Move(input.Point(at)))
}
