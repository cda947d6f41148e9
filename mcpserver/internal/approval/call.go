package approval

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// maxNamed is how many writes a reply names.
const maxNamed = 3

// Call is a tool call, during which a person may be asked.
type Call struct {
	desk      *Desk
	ctx       context.Context
	ask       Ask
	began     time.Time
	questions int
	sent      []Write
	awaited   bool
}

// Begin notes a call. ask is nil if its client cannot ask a person. Call End.
func (d *Desk) Begin(ctx context.Context, ask Ask) *Call {
	c := &Call{desk: d, ctx: ctx, ask: ask, began: time.Now()}
	d.office.seat(d, d.life.Err() == nil)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls, d.called = append(d.calls, c), c.began
	return c
}

func (c *Call) mayAsk() bool {
	return c.ask != nil && c.questions < maxQuestions && c.ctx.Err() == nil && time.Since(c.began) < askLimit
}

// End waits for open answers, and adds to the reply the writes that no reply has
// named yet. One that a tool which acts has set off becomes the verdict, unless
// that tool's own submit got through; analytics and older writes never do.
func (c *Call) End(reply tool.Reply, acts bool) tool.Reply {
	d := c.desk
	d.mu.Lock()
	c.questions = maxQuestions
	d.mu.Unlock()
	d.Wait(c.ctx)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls = slices.DeleteFunc(d.calls, func(other *Call) bool { return other == c })

	text := tool.NewText(d.scrub)
	for _, w := range c.sent[:min(len(c.sent), maxNamed)] {
		text.Line("The user approved %s %s.", method(w.Method), tool.Clip(w.URL, 120))
	}
	var writes, beacons []*held
	for _, h := range d.held {
		switch {
		case h.told || h.stopped.IsZero():
			continue
		case h.Beacon:
			beacons = append(beacons, h)
		default:
			writes = append(writes, h)
		}
		h.told = true
	}
	if all := slices.Concat(writes, beacons); len(all) > 0 {
		format, args := describe(all)
		args = append([]any{tool.NeedsConfirmation}, args...)
		submitted := reply.Verdict == tool.Accepted || reply.Verdict == tool.NextStep
		if acts && !submitted && slices.ContainsFunc(writes, func(h *held) bool { return h.Held.After(c.began) }) {
			text.Line("%s: "+format+". %s.", append(args, tool.Own(all[0].next()))...)
			if reply.Outcome == tool.OutcomeOK {
				reply.Verdict, reply.Outcome = tool.NeedsConfirmation, tool.OutcomeNo
			}
		} else {
			text.Line("%s: in the background, "+format+". Go on if the task does not need it. %s.", append(args, tool.Own(all[0].next()))...)
		}
	}
	reply.Text = strings.TrimSuffix(reply.Text+"\n"+text.String(), "\n")
	return reply
}

// describe names writes, as a format for [tool.Text].
func describe(writes []*held) (format string, args []any) {
	var names []string
	for _, h := range writes[:min(len(writes), maxNamed)] {
		names, args = append(names, "%s %s"), append(args, method(h.Method), tool.Clip(h.URL, 120))
	}
	format = "--require-confirm-submit stopped " + strings.Join(names, ", ")
	if more := len(writes) - maxNamed; more > 0 {
		format, args = format+" and %d more", append(args, more)
	}
	return format + " unsent", args
}

// method prints the usual methods bare. A script may make up any other.
func method(name string) any {
	if slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE", browser.MethodSocket}, name) {
		return tool.Own(name)
	}
	return tool.Clip(name, 20)
}

// The next steps that tell of a person's answer.
const (
	repeat   = "then repeat the action with the same values"
	declined = "The user declined it: do not repeat it unless they ask"
	approved = "The user has approved it since: repeat the action with the same values"
	asked    = "The user has been asked: wait for their approval, " + repeat
)

// Advice is the next step after an answer that came too late for its call's reply.
func (a Answer) Advice() string {
	return map[Answer]string{Yes: approved, No: declined, Unanswered: asked}[a] + "."
}

// Awaited reports, after End, whether the reply says that an answer is still to come.
func (c *Call) Awaited() bool {
	c.desk.mu.Lock()
	defer c.desk.mu.Unlock()
	return c.awaited
}

// next returns the step that a reply advises. It is called under the lock.
func (h *held) next() string {
	switch {
	case h.answer == No:
		return declined
	case h.answer == Yes && !h.spent:
		return approved
	case h.asking != nil:
		h.asker.awaited = true
		return asked
	case !h.posted:
		return "It could not be stored for `readback approve`: ask the user to run `readback doctor`"
	}
	return "Only a person can allow it: ask the user to run `readback approve` in their own terminal, " + repeat
}
