package replay

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"

	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/mcpserver/internal/step"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// acting lists the tools whose writes are made to fail, leading those that only lead up to one, and arriving those after
// which the tab's address is all that is needed to get back.
var (
	acting   = []string{"click", "type", "press", "drag", "eval", "form_fill", "fill_field", "form_submit"}
	leading  = []string{"hover", "scroll", "wait_for", "dialog"}
	arriving = []string{"navigate", "back", "login", "tabs", "identity"}
)

// faulter is what a run needs for faults. Each write fails in every way and is then let through, so that the server
// gets it once, as without faults. In between, the page is opened again and the steps that led to the write are repeated.
type faulter struct {
	// trials are those made so far for each acting step, by its number. They outlast a run.
	trials map[int][]trial
	// number is that of the acting step under way, and returned that of the last one that was gone back to.
	number, returned int
	// from is the address that the steps of leadUp started from.
	from   string
	leadUp []command
	// stranded is set if they did not lead back to the write, and faulted once any fault was made.
	stranded, faulted bool
}

// withFaults takes a form_fill apart, so that what the page does while it is opened and filled is not put down to the submit.
func (r *runner) withFaults(ctx context.Context, c command) (tool.Reply, error) {
	if c.Tool != "form_fill" {
		return r.advance(ctx, c)
	}
	if c.text("url") != "" {
		if reply, err := r.advance(ctx, c.as("navigate", "url")); err != nil || reply.Error != nil {
			return reply, err
		}
		c = c.without("url")
	}
	if !c.submits() {
		return r.advance(ctx, c)
	}
	reply, err := r.advance(ctx, c.without("submit", "button", "expect"))
	fill := step.Read(reply.Result)
	sent, ready := fill.Submit, fill.Filled || reply.Outcome == tool.OutcomeOK || reply.Outcome == tool.OutcomeUncertain
	if over := sent.Wrote() && !sent.Formless; err != nil || over || !ready {
		return reply, err
	}
	submitted, err := r.advance(ctx, c.as("form_submit", "form", "button", "expect", "confirm"))
	if sent.Wrote() && !step.Read(submitted.Result).Submit.Wrote() {
		return reply, err // the page had saved by itself
	}
	return submitted, err
}

// advance makes one call, and notes the way back to where it leaves the page.
func (r *runner) advance(ctx context.Context, c command) (reply tool.Reply, err error) {
	if slices.Contains(acting, c.Tool) {
		reply, err = r.try(ctx, c)
	} else {
		reply = r.do(ctx, c)
	}
	if c.Tool == "task" && r.faulted && reply.Error == nil { // its checks have seen the faults too
		reply = tool.Reply{Tool: c.Tool, Verdict: c.Want, Outcome: tool.OutcomeOK, Text: "A task is not judged under faults."}
	}
	result := step.Read(reply.Result)
	// What a fill entered is still needed after an autosave that was not seen to keep it.
	pending := result.Filled && result.Submit.Wrote() && result.Submit.Formless && result.Submit.Verdict != workflow.Accepted
	switch tab := r.tab(ctx, c.text("tab")); {
	case tab == nil:
	case result.Submit.Wrote() && !pending, slices.Contains(arriving, c.Tool):
		r.from, r.leadUp = tab.URL(), nil
	case slices.Contains(acting, c.Tool), slices.Contains(leading, c.Tool):
		r.leadUp = append(r.leadUp, c.without("expect"))
	}
	return reply, err
}

// try makes a step's write fail in each way, if it has one, and then makes the step as it is written.
func (r *runner) try(ctx context.Context, c command) (tool.Reply, error) {
	r.number++
	for r.owesFault() {
		if reply, over, err := r.failOnce(ctx, c); over || err != nil {
			return reply, err
		}
	}
	t, reply, err := r.attempt(ctx, r.repeated(c), nil)
	made := r.trials[r.number]
	switch {
	case !made[0].wrote:
		made = nil
	case err == nil && r.astray(t):
		return reply, r.strand()
	}
	r.conclude(c, made, t, reply)
	return reply, err
}

// owesFault reports whether the step under way has not been tried yet, or is a write with a fault still to meet.
func (r *runner) owesFault() bool {
	made := r.trials[r.number]
	return made == nil || made[0].wrote && len(made) < len(faults)
}

// repeated returns the step as it must be made after a write that met a fault in this session.
func (r *runner) repeated(c command) command {
	if r.returned == r.number && r.trials[r.number][0].wrote {
		return c.confirmed()
	}
	return c
}

// astray reports whether the way back has led elsewhere, so that the step no longer writes.
func (r *runner) astray(t trial) bool { return r.returned == r.number && !t.wrote }

// failOnce makes the step under its next fault, and goes back. It is over if that attempt was the step itself.
func (r *runner) failOnce(ctx context.Context, c command) (reply tool.Reply, over bool, err error) {
	made := r.trials[r.number]
	// A first attempt that meets no fault is the step itself, unless a check would take the page away before it is read.
	first, attempt := made == nil, r.repeated(c)
	whole := first && !c.reloads()
	if !whole {
		attempt = attempt.without("expect")
	}
	t, reply, err := r.attempt(ctx, attempt, &faults[len(made)])
	switch {
	case err != nil:
		return reply, true, err
	case t.escaped, whole && !t.met:
		r.conclude(c, made, t, reply)
		return reply, true, nil
	case !first && r.astray(t): // a fresh start tries this fault once more
		return reply, true, r.strand()
	case !first && !t.wrote:
		t.note = "the write was not made again"
	}
	r.trials[r.number], r.faulted = append(made, t), true
	if !r.goBack(ctx, c) {
		return reply, true, r.strand()
	}
	return reply, false, nil
}

// strand ends a run, so that the script is started again.
func (r *runner) strand() error {
	r.stranded = true
	return &script.Failure{Broken: true, Happened: "the test was stopped on its way back from a fault"}
}

// goBack opens the page again and repeats the steps since then, none of which wrote. Where that does not lead to the
// same place, as in the middle of a wizard, the whole script is started again in a fresh session.
func (r *runner) goBack(ctx context.Context, c command) bool {
	r.returned = r.number
	// The fault lasts until the page is gone. Without that step, an address with a fragment would not be loaded again.
	open := c.as("navigate")
	open.args["url"] = json.RawMessage(`"about:blank"`)
	if r.do(ctx, open).Error != nil || r.Mocks.Inject(ctx, nil) != nil {
		return false
	}
	open.args["url"], _ = json.Marshal(r.from) // a string always encodes
	for _, earlier := range append([]command{open}, r.leadUp...) {
		if reply := r.do(ctx, earlier); reply.Error != nil || absent(reply) {
			return false
		}
	}
	return true
}

// conclude judges a write's trials against how the page behaved when it was let through.
func (r *runner) conclude(c command, trials []trial, last trial, reply tool.Reply) {
	result := step.Read(reply.Result)
	submit := result.Submit
	if !submit.Wrote() || result.Aside {
		return
	}
	path := submit.Request.URL
	if parsed, err := url.Parse(path); err == nil {
		path = parsed.Path
	}
	add := func(t trial, worked workflow.Reaction) {
		f := Finding{Line: c.Line, Request: submit.Request.Method + " " + path, Fault: t.fault, Conduct: NotTried, Note: t.note, Lost: t.lost, Picture: t.picture}
		if t.errorPage {
			f.Conduct, f.Note = workflow.Tells, "the browser shows the error in place of the page"
		} else if t.note == "" {
			f.Conduct, f.Quote = workflow.JudgeFault(t.reaction, worked)
		}
		r.report.Faults = append(r.report.Faults, f)
	}
	worked := last.reaction
	worked.Unproved = submit.Verdict == workflow.Uncertain
	if submit.Verdict == workflow.Failed || submit.Verdict == workflow.NotAccepted {
		worked, last.fault, last.lost = workflow.Reaction{}, "its own answer", nil
		if conduct, _ := workflow.JudgeFault(last.reaction, worked); conduct == workflow.Lies && !submit.Partial {
			add(last, worked)
		}
	}
	for _, t := range trials {
		add(t, worked)
	}
	if len(trials) < len(faults) {
		add(trial{fault: "any", note: "it could not be made to fail, as a socket message, a GET, a mocked write or one that looks like telemetry cannot"}, worked)
	}
}
