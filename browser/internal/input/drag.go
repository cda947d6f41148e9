package input

import (
	"github.com/go-rod/rod/lib/proto"
)

// Drag serves both pages that follow the mouse and those that use HTML drag and drop.
// For the latter Chrome would start a drag of the operating system, which is intercepted and played here.
type Drag struct {
	// Send gives events to the page, and Draw waits for its next frame.
	Send func(...proto.Request) error
	Draw func() error
	// Data returns what Chrome has intercepted, or nil.
	Data func() *proto.InputDragData

	entered bool
}

// Play presses the left button at a point and releases it at the destination, which is asked for once the drag has begun.
func (d *Drag) Play(from Point, destination func() Point) error {
	if err := d.Send(Move(from), leftButton(proto.InputDispatchMouseEventTypeMousePressed, from, 1)); err != nil {
		return err
	}
	// Libraries start a drag only after the pointer has travelled a few pixels.
	if err := d.move(Point{from.X + 6, from.Y + 6}); err != nil {
		return err
	}
	to := destination()
	for _, part := range []float64{0.25, 0.5, 0.75, 1, 1} {
		if err := d.move(Point{from.X + (to.X-from.X)*part, from.Y + (to.Y-from.Y)*part}); err != nil {
			return err
		}
	}
	return d.carry(proto.InputDispatchDragEventTypeDrop, to, leftButton(proto.InputDispatchMouseEventTypeMouseReleased, to, 0))
}

func (d *Drag) move(to Point) error {
	if err := d.carry(proto.InputDispatchDragEventTypeDragOver, to, leftButton(proto.InputDispatchMouseEventTypeMouseMoved, to, 1)); err != nil {
		return err
	}
	return d.Draw()
}

// carry sends a drag event if the page has begun HTML drag and drop, and otherwise the mouse event.
func (d *Drag) carry(kind proto.InputDispatchDragEventType, at Point, otherwise proto.Request) error {
	data := d.Data()
	if data == nil {
		return d.Send(otherwise)
	}
	if !d.entered {
		d.entered = true
		if err := d.Send(proto.InputDispatchDragEvent{Type: proto.InputDispatchDragEventTypeDragEnter, X: at.X, Y: at.Y, Data: data}); err != nil {
			return err
		}
	}
	return d.Send(proto.InputDispatchDragEvent{Type: kind, X: at.X, Y: at.Y, Data: data})
}

func leftButton(kind proto.InputDispatchMouseEventType, at Point, down int) proto.Request {
	return proto.InputDispatchMouseEvent{Type: kind, X: at.X, Y: at.Y, Button: proto.InputMouseButtonLeft, Buttons: &down, ClickCount: 1}
}
