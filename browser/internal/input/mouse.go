package input

import (
	"cmp"
	"fmt"

	"github.com/go-rod/rod/lib/proto"
)

// Point is a position in the viewport, in CSS pixels.
type Point struct{ X, Y float64 }

// Move brings the pointer to a point.
func Move(to Point) proto.Request {
	return proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: to.X, Y: to.Y}
}

// Click moves to a point and clicks there up to three times. The button is left, right or middle; empty means left.
func Click(at Point, button string, times int, held []string) ([]proto.Request, error) {
	button = cmp.Or(button, "left")
	buttons, ok := map[string]int{"left": 1, "right": 2, "middle": 4}[button]
	if !ok {
		return nil, fmt.Errorf("unknown mouse button %q", button)
	}
	modifiers := 0
	for _, name := range held {
		k, ok := lookUpKey(name)
		if !ok || k.modifier == 0 {
			return nil, &KeyError{Key: name}
		}
		modifiers |= k.modifier
	}
	events := []proto.Request{Move(at)}
	for count := 1; count <= min(max(times, 1), 3); count++ {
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
