package browser

import (
	"context"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// State is what a click may have toggled: checked, unchecked, pressed, not pressed,
// expanded, collapsed or selected. It is empty for an element with no such state.
type State string

// Checkable reports whether it is the state of a checkbox, a radio button or a switch.
func (s State) Checkable() bool { return s == "checked" || s == "unchecked" }

// State returns the element's state, or that of the control which it labels.
func (e *Element) State(ctx context.Context) (state State, err error) {
	err = e.Call(ctx, js.InputState(), &state)
	return state, err
}
