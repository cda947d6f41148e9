package approval

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Action follows the writes that are made during one click, key or submit.
type Action struct {
	desk          *Desk
	typed, hidden []string
	stopped       []*held
	sent          int
}

// Act begins an action. Call End.
func (d *Desk) Act() *Action {
	a := &Action{desk: d}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.actions = append(d.actions, a)
	return a
}

// Submits tells of the form that the action submits: the text in its fields,
// and the part of that which is secret.
func (a *Action) Submits(typed, hidden []string) {
	a.desk.mu.Lock()
	defer a.desk.mu.Unlock()
	a.typed, a.hidden = append(a.typed, typed...), append(a.hidden, hidden...)
}

// End waits for open answers. If a write was stopped that decides the action's
// outcome, it returns the refusal that is the action's verdict. decisive also
// gets the number of writes that were approved and sent.
func (a *Action) End(ctx context.Context, decisive func(w Write, sent int) bool) error {
	d := a.desk
	d.Wait(ctx)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.actions = slices.DeleteFunc(d.actions, func(other *Action) bool { return other == a })
	stopped := slices.DeleteFunc(a.stopped, func(h *held) bool { return !decisive(h.Write, a.sent) })
	if len(stopped) == 0 {
		return nil
	}
	for _, h := range stopped {
		h.told, h.Beacon = true, false
	}
	format, args := describe(stopped)
	if a.sent > 0 {
		format, args = format+", after %d approved write(s) had been sent, which a repeat would make again", append(args, a.sent)
	}
	return tool.Refusal(tool.NeedsConfirmation, stopped[0].next(), format, args...)
}
