package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/page"
)

// ClickOptions say how to click. The zero value is one click of the left button.
type ClickOptions struct {
	Button    string   // left, right or middle
	Count     int      // 2 for a double click
	Modifiers []string // keys held down, such as Shift
	At        *Point   // where in the element's box, from 0 to 1 on each axis
}

// Activation is an element about to be set off.
type Activation struct {
	Element *Element // what is clicked, or has the focus when the key goes down
	Key     string   // Enter or Space; empty for a click
}

type gateKey struct{}

// WithGate makes every click, Enter and Space under ctx ask gate first. If it
// returns an error, no input is sent and the action fails with that error.
func WithGate(ctx context.Context, gate func(context.Context, Activation) error) context.Context {
	return context.WithValue(ctx, gateKey{}, gate)
}

// pass asks the gate, if there is one, about the element that find returns.
func pass(ctx context.Context, key string, find func() (*Element, error)) error {
	gate, _ := ctx.Value(gateKey{}).(func(context.Context, Activation) error)
	if gate == nil {
		return nil
	}
	el, err := find()
	if err != nil || el == nil {
		return err
	}
	return gate(ctx, Activation{Element: el, Key: key})
}

// readiness is a page function's answer to whether an element can take input.
type readiness struct {
	Point
	Reason   string
	Obstacle *Description
	Empty    bool
	Multiple bool
	Own      bool // no other control is at Point
}

// whenReady repeats an attempt until it gives no reason against it.
func (e *Element) whenReady(ctx context.Context, attempt func() (readiness, error)) (r readiness, err error) {
	err = e.Frame.tab.persist(ctx, func() (bool, error) {
		var err error
		// What was in the way may have been the spinner over a list that is being sorted.
		if r.Reason != "" {
			if err := e.checkRecord(ctx); err != nil {
				return true, err
			}
		}
		r, err = attempt()
		switch r.Reason {
		case "", "not editable", "not a file input", "an option of a closed list":
			return true, err
		}
		return err != nil, err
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
		if err := e.Frame.tab.input(ctx, mouseMove(r.Point)); err != nil {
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
	err = pass(ctx, "", func() (*Element, error) {
		// Other frames, and a pointer that has been moved already, can put something else there.
		if aimed.Own && len(t.Frames()) == 1 {
			return e, nil
		}
		hit, err := t.elementAt(ctx, at)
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

// unlessLeaving runs a call, giving up with ErrNavigated as soon as the frame
// or the tab starts for another document: Chrome would hold the call until it arrives.
func (f *Frame) unlessLeaving(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	doc := f.document()
	go func() {
		if f.tab.browser.await(ctx, func() bool { return f.doc != doc || f.loading != nil || f.tab.main.loading != nil }) == nil {
			cancel(ErrNavigated)
		}
	}()
	return call(ctx)
}

func (o ClickOptions) events(at Point) ([]proto.Request, error) {
	button := cmp.Or(o.Button, "left")
	buttons, ok := map[string]int{"left": 1, "right": 2, "middle": 4}[button]
	if !ok {
		return nil, fmt.Errorf("unknown mouse button %q", button)
	}
	modifiers := 0
	for _, name := range o.Modifiers {
		k, ok := lookUpKey(name)
		if !ok || k.modifier == 0 {
			return nil, &KeyError{Key: name}
		}
		modifiers |= k.modifier
	}
	events := []proto.Request{mouseMove(at)}
	for count := 1; count <= min(max(o.Count, 1), 3); count++ {
		down := proto.InputDispatchMouseEvent{
			Type: proto.InputDispatchMouseEventTypeMousePressed, X: at.X, Y: at.Y,
			Button: proto.InputMouseButton(button), Buttons: &buttons, ClickCount: count, Modifiers: modifiers,
		}
		up := down
		up.Type, up.Buttons = proto.InputDispatchMouseEventTypeMouseReleased, nil
		events = append(events, down, up)
	}
	return events, nil
}

func mouseMove(to Point) proto.InputDispatchMouseEvent {
	return proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: to.X, Y: to.Y}
}

// input sends Input commands. That they close the tab is no error.
func (t *Tab) input(ctx context.Context, events ...proto.Request) error {
	if t.life.Err() != nil {
		return context.Cause(t.life)
	}
	stamp := func() { t.inputAt = time.Now() }
	t.browser.update(func() {
		stamp()
		t.main.doc.touched = true
	})
	defer t.browser.update(stamp)
	if err := t.client(ctx).pipeline(events...); !errors.Is(err, ErrTabClosed) {
		return err
	}
	return nil
}

// ClickAt clicks whatever is at a point of the viewport.
func (t *Tab) ClickAt(ctx context.Context, at Point, options ClickOptions) error {
	events, err := options.events(at)
	if err != nil {
		return err
	}
	el, err := t.elementAt(ctx, at)
	if err != nil {
		return err
	}
	if el == nil {
		return &TargetError{Target: fmt.Sprintf("%g,%g", at.X, at.Y), Reason: "is outside the viewport"}
	}
	if err := pass(ctx, "", func() (*Element, error) { return el, nil }); err != nil {
		return err
	}
	return t.input(ctx, events...)
}

// elementAt returns the element at a point of the viewport, in whichever frame; nil if there is none.
func (t *Tab) elementAt(ctx context.Context, at Point) (*Element, error) {
	for f := t.main; ; {
		var ref string
		if err := f.Call(ctx, js.InputRefAt(at), &ref); err != nil || ref == "" {
			return nil, err
		}
		el := f.Element(ref)
		if f = t.frameOf(ctx, el); f == nil {
			return el, nil
		}
		box, err := f.box(ctx)
		if err != nil {
			return nil, err
		}
		at = Point{(at.X - box.X) / box.Scale, (at.Y - box.Y) / box.Scale}
	}
}

// point waits for a point at which the pointer reaches the element.
func (e *Element) point(ctx context.Context) (Point, error) {
	r, err := e.whenReady(ctx, func() (readiness, error) { return e.aim(ctx, aimOptions{}) })
	return r.Point, err
}

// Hover moves the pointer onto the element.
func (e *Element) Hover(ctx context.Context) error {
	at, err := e.point(ctx)
	if err != nil {
		return err
	}
	return e.Frame.tab.input(ctx, mouseMove(at))
}
