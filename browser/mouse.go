package browser

import (
	"context"
	"fmt"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/input"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// Mouse acts on places in a tab's viewport. An [Element] has its own Click and Hover.
type Mouse struct{ tab *Tab }

// Mouse returns the tab's mouse.
func (t *Tab) Mouse() Mouse { return Mouse{t} }

// ClickAt clicks whatever is at a point of the viewport.
func (m Mouse) ClickAt(ctx context.Context, at Point, options ClickOptions) error {
	t := m.tab
	events, err := options.events(at)
	if err != nil {
		return err
	}
	el, err := m.elementAt(ctx, at)
	if err != nil {
		return err
	}
	if el == nil {
		return &TargetError{Target: fmt.Sprintf("%g,%g", at.X, at.Y), Reason: "is outside the viewport"}
	}
	if err := t.pass(ctx, "", func() (*Element, error) { return el, nil }); err != nil {
		return err
	}
	return t.input(ctx, events...)
}

// elementAt returns the element at a point of the viewport, in whichever frame; nil if there is none.
func (m Mouse) elementAt(ctx context.Context, at Point) (*Element, error) {
	t := m.tab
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

// A Place is where the pointer can go: an *Element, or a Point of the viewport.
type Place interface {
	point(ctx context.Context, once bool) (Point, error)
}

func (p Point) point(context.Context, bool) (Point, error) { return p, nil }

// Drag presses the left button at one place and releases it at another,
// scrolling on the way if it must.
func (m Mouse) Drag(ctx context.Context, from, to Place) error {
	// Find out that the destination cannot be reached before anything is picked up.
	end, err := to.point(ctx, false)
	if err != nil {
		return err
	}
	// Moving the pointer can close a menu and so shift the page: move first, then aim again.
	start, err := from.point(ctx, false)
	if err == nil {
		err = m.tab.input(ctx, input.Move(input.Point(start)))
	}
	if err == nil {
		start, err = from.point(ctx, false)
	}
	if err != nil {
		return err
	}
	return m.drag(ctx, start, func() input.Point {
		// What is being dragged may cover the destination by now.
		if moved, err := to.point(ctx, true); err == nil {
			return input.Point(moved)
		}
		return input.Point(end)
	})
}

func (m Mouse) drag(ctx context.Context, from Point, destination func() input.Point) error {
	t, b := m.tab, m.tab.browser
	if err := t.unlessExposed(ctx, SecretEdit); err != nil {
		return err
	}
	// A drag that ends where it began is a click.
	if err := t.pass(ctx, "", func() (*Element, error) { return m.elementAt(ctx, from) }); err != nil {
		return err
	}
	b.update(func() { t.dragged = nil })
	if err := (proto.InputSetInterceptDrags{Enabled: true}).Call(t.client(ctx)); err != nil {
		return err
	}
	defer func() { _ = proto.InputSetInterceptDrags{}.Call(t.client(ctx)) }()
	drag := input.Drag{
		Send: func(events ...proto.Request) error { return t.input(ctx, events...) },
		Draw: func() error { return t.main.Call(ctx, js.NextFrame(), nil) },
		Data: func() *proto.InputDragData { return locked(b, func() *proto.InputDragData { return t.dragged }) },
	}
	return drag.Play(input.Point(from), destination)
}
