package browser

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// A Place is where the pointer can go: an *Element, or a Point of the viewport.
type Place interface {
	point(ctx context.Context) (Point, error)
}

func (p Point) point(context.Context) (Point, error) { return p, nil }

// Drag presses the left button at one place and releases it at another,
// scrolling on the way if it must.
func (t *Tab) Drag(ctx context.Context, from, to Place) error {
	// Find out that the destination cannot be reached before anything is picked up.
	end, err := to.point(ctx)
	if err != nil {
		return err
	}
	// Moving the pointer can close a menu and so shift the page: move first, then aim again.
	start, err := from.point(ctx)
	if err == nil {
		err = t.input(ctx, mouseMove(start))
	}
	if err == nil {
		start, err = from.point(ctx)
	}
	if err != nil {
		return err
	}
	return t.drag(ctx, start, func() Point {
		// What is being dragged may cover the destination by now.
		if moved, err := to.point(WithPatience(ctx, 0)); err == nil {
			return moved
		}
		return end
	})
}

// drag serves both pages that follow the mouse and those that use HTML drag and
// drop. For the latter Chrome would start a drag of the operating system, which
// we intercept and play ourselves.
func (t *Tab) drag(ctx context.Context, from Point, destination func() Point) error {
	b := t.browser
	if err := t.unlessExposed(ctx, SecretEdit); err != nil {
		return err
	}
	// A drag that ends where it began is a click.
	if err := pass(ctx, "", func() (*Element, error) { return t.elementAt(ctx, from) }); err != nil {
		return err
	}
	b.update(func() { t.dragged = nil })
	if err := (proto.InputSetInterceptDrags{Enabled: true}).Call(t.client(ctx)); err != nil {
		return err
	}
	defer func() { _ = proto.InputSetInterceptDrags{}.Call(t.client(ctx)) }()

	left := 1
	held := func(kind proto.InputDispatchMouseEventType, at Point) proto.Request {
		return proto.InputDispatchMouseEvent{Type: kind, X: at.X, Y: at.Y, Button: proto.InputMouseButtonLeft, Buttons: &left, ClickCount: 1}
	}
	entered := false
	carry := func(kind proto.InputDispatchDragEventType, at Point, otherwise proto.Request) error {
		data := locked(b, func() *proto.InputDragData { return t.dragged })
		if data == nil {
			return t.input(ctx, otherwise)
		}
		if !entered {
			entered = true
			if err := t.input(ctx, proto.InputDispatchDragEvent{Type: proto.InputDispatchDragEventTypeDragEnter, X: at.X, Y: at.Y, Data: data}); err != nil {
				return err
			}
		}
		return t.input(ctx, proto.InputDispatchDragEvent{Type: kind, X: at.X, Y: at.Y, Data: data})
	}
	move := func(at Point) error {
		if err := carry(proto.InputDispatchDragEventTypeDragOver, at, held(proto.InputDispatchMouseEventTypeMouseMoved, at)); err != nil {
			return err
		}
		return t.main.Call(ctx, js.NextFrame(), nil)
	}

	if err := t.input(ctx, mouseMove(from), held(proto.InputDispatchMouseEventTypeMousePressed, from)); err != nil {
		return err
	}
	// Libraries start a drag only after the pointer has travelled a few pixels.
	if err := move(Point{from.X + 6, from.Y + 6}); err != nil {
		return err
	}
	to := destination()
	for _, part := range []float64{0.25, 0.5, 0.75, 1, 1} {
		if err := move(Point{from.X + (to.X-from.X)*part, from.Y + (to.Y-from.Y)*part}); err != nil {
			return err
		}
	}
	left = 0
	return carry(proto.InputDispatchDragEventTypeDrop, to, held(proto.InputDispatchMouseEventTypeMouseReleased, to))
}
