// Package dispatch is the one path that every call takes, whichever door it
// came by. It applies the deadline, the tab lock, the wording of errors, secret
// scrubbing, the size cap and the trace, so that no tool does.
package dispatch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const (
	// CallLimit is a tool's time to work, and grace to report how far it came. Together
	// they stay under the promised 50 s, and so under any client's own limit.
	CallLimit = 47 * time.Second
	grace     = 2 * time.Second

	maxArgBytes = 4 << 20
	maxDepth    = 4 // tools that call tools
)

// Dispatcher runs the tools of one session. Its fields are set before the first
// call; from then on it is safe for concurrent use.
type Dispatcher struct {
	Tools     []tool.Tool
	Tabs      *tabs.Set
	Secrets   *secrets.Set
	Originals *originals.Store
	Log       *slog.Logger
	// Explainers turn a library's errors into tool errors. Each returns nil for
	// an error that it does not know.
	Explainers []func(error) error
	// After runs when a tool has succeeded, while its tab is still locked, and may add notes.
	After []func(context.Context, *tool.Call, tool.Spec)
	// News writes what happened between calls. It heads the next reply to the caller.
	News func(*tool.Text)
	// Observers see every finished call.
	Observers []func(Record)
}

// Request is one call.
type Request struct {
	Tool string
	Args json.RawMessage
	// Progress, if set, hears how far long work has come.
	Progress func(done, total int, message string)
	// Locked, if set, hears that the call holds its tab. A script's steps do not tell it.
	Locked func()

	depth int
	inner bool
}

// Record is a finished call, with known secrets masked.
type Record struct {
	Tool     string
	Args     json.RawMessage
	Reply    tool.Reply
	Start    time.Time
	Duration time.Duration
	// Inner is set if the reply went to another tool, and so not to the caller.
	Inner bool
}

// Call runs a tool. It always returns a reply, and in time.
func (d *Dispatcher) Call(ctx context.Context, request Request) tool.Reply {
	start := time.Now()
	if known, err := d.Find(request.Tool); err == nil {
		request.Tool = known.Name
	}
	d.Secrets.Refresh(ctx)
	ctx, cancel := context.WithTimeout(ctx, CallLimit)
	defer cancel()

	run := newRun(d, request)
	result, err := run.await(ctx)
	if relayed, ok := result.(tool.Reply); ok && err == nil {
		return relayed // finished and recorded under its own name
	}
	reply := d.finish(ctx, run, result, err)

	record := Record{Tool: reply.Tool, Args: d.Secrets.ScrubArguments(request.Args), Reply: reply, Start: start, Duration: time.Since(start), Inner: request.inner}
	d.Log.Debug("call", "tool", reply.Tool, "outcome", reply.Outcome, "verdict", reply.Verdict, "took", record.Duration)
	for _, observe := range d.Observers {
		observe(record)
	}
	return reply
}

// finish turns what a tool returned into the reply.
func (d *Dispatcher) finish(ctx context.Context, run *run, result tool.Result, err error) (reply tool.Reply) {
	name := d.Secrets.Scrub(run.request.Tool)
	text := tool.NewText(d.Secrets.Scrub)
	defer func() {
		if value := recover(); value != nil {
			text = tool.NewText(d.Secrets.Scrub)
			d.explain(ctx, run, d.bug(value)).Render(text)
			reply = text.Reply(name, d.Originals.Put)
		}
	}()

	var typed json.RawMessage
	if err == nil {
		typed, err = json.Marshal(result)
	}
	if err == nil {
		result.Render(text)
	} else {
		d.explain(ctx, run, err).Render(text)
	}
	run.call.Render(text)
	reply = text.Reply(name, d.Originals.Put)
	reply.Result = d.Secrets.ScrubJSON(typed)
	if d.News != nil && !run.request.inner {
		d.addNews(&reply)
	}
	return reply
}

// addNews puts the news on top. Its verdict decides the outcome only if the call has none of its own.
func (d *Dispatcher) addNews(reply *tool.Reply) {
	text := tool.NewText(d.Secrets.Scrub)
	d.News(text)
	news := text.Reply(reply.Tool, d.Originals.Put)
	if news.Text == "" {
		return
	}
	reply.Text = news.Text + "\n" + reply.Text
	if reply.Verdict == "" {
		reply.Verdict, reply.Outcome = news.Verdict, news.Outcome
	}
}

func (d *Dispatcher) explain(ctx context.Context, run *run, err error) *tool.Error {
	var ready *tool.Error
	if errors.As(err, &ready) {
		return ready
	}
	for _, explain := range d.Explainers {
		if errors.As(explain(err), &ready) {
			return ready
		}
	}
	next := "Try again"
	if !run.tool.ReadOnly {
		next = "It may have taken effect: check before repeating it"
	}
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		err = tool.Errorf("cancelled", next, "the call was cancelled")
	case ctx.Err() != nil, errors.Is(err, context.DeadlineExceeded):
		err = tool.Errorf("timeout", next, "%s did not finish in time", tool.Own(run.tool.Name))
	default:
		err = tool.Errorf("internal", next+". If it fails again, run `readback doctor`", "%s", err)
	}
	errors.As(err, &ready)
	return ready
}

// bug logs a panic and returns it as an error, so that the server carries on.
func (d *Dispatcher) bug(value any) error {
	err := fmt.Errorf("a bug in Readback: %v", value)
	d.Log.Error("panic", "error", d.Secrets.Scrub(err.Error()), "stack", string(debug.Stack()))
	return err
}

// Find returns the named tool.
func (d *Dispatcher) Find(name string) (tool.Tool, error) {
	return tool.Find(d.Tools, name)
}
