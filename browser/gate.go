package browser

import (
	"context"
	"slices"
)

// Activation is an element about to be set off.
type Activation struct {
	Element *Element // what is clicked, or has the focus when the key goes down
	Key     string   // Enter or Space; empty for a click
}

// A Gate is asked before an activation. If it returns an error, no input is sent and the action fails with that error.
type Gate func(context.Context, Activation) error

// Gated runs an action, during which every click, Enter and Space in the tab asks the gate first.
// Of gates that overlap, the latest is asked.
func (t *Tab) Gated(gate Gate, action func() error) error {
	t.browser.update(func() { t.gates = append(t.gates, &gate) })
	defer t.browser.update(func() { t.gates = slices.DeleteFunc(t.gates, func(other *Gate) bool { return other == &gate }) })
	return action()
}

// pass asks the gate, if there is one, about the element that find returns.
func (t *Tab) pass(ctx context.Context, key string, find func() (*Element, error)) error {
	gates := locked(t.browser, func() []*Gate { return slices.Clone(t.gates) })
	if len(gates) == 0 {
		return nil
	}
	el, err := find()
	if err != nil || el == nil {
		return err
	}
	return (*gates[len(gates)-1])(ctx, Activation{Element: el, Key: key})
}
