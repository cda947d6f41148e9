package replay

import (
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/mcpserver/internal/step"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// acting lists the tools whose writes are made to fail, and leading those that only lead up to one.
var (
	acting  = []string{"click", "type", "press", "drag", "eval", "form_fill", "fill_field", "form_submit"}
	leading = []string{"hover", "scroll", "wait_for", "dialog"}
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

func (c command) without(names ...string) command {
	c.args = maps.Clone(c.args)
	for _, name := range names {
		delete(c.args, name)
	}
	return c
}

// as returns a call of another tool with some of the arguments.
func (c command) as(name string, names ...string) command {
	c.Tool, c.Want, c.args = name, "", maps.Clone(c.args)
	maps.DeleteFunc(c.args, func(key string, _ json.RawMessage) bool { return key != "tab" && !slices.Contains(names, key) })
	return c
}

// confirmed lifts the duplicate guard, which takes a write whose connection was dropped for one that may have arrived.
func (c command) confirmed() command {
	if c = c.without(); c.Tool != "fill_field" {
		c.args["confirm"] = json.RawMessage("true")
	}
	return c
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
	if string(c.args["submit"]) != "true" && c.text("button") == "" {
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
	case result.Submit.Wrote() && !pending, slices.Contains([]string{"navigate", "back", "login", "tabs"}, c.Tool):
		r.from, r.leadUp = tab.URL(), nil
	case slices.Contains(acting, c.Tool), slices.Contains(leading, c.Tool):
		r.leadUp = append(r.leadUp, c.without("expect"))
	}
	return reply, err
}

// try makes a step's write fail in each way, if it has one, and then makes the step as it is written.
func (r *runner) try(ctx context.Context, c command) (tool.Reply, error) {
	r.number++
	number, real := r.number, c
	for made := r.trials[number]; len(made) < len(faults) && (made == nil || made[0].wrote); made = r.trials[number] {
		// A first attempt that meets no fault is the step itself, unless a check would take the page away before it is read.
		whole := made == nil && !strings.Contains(strings.ToLower(string(c.args["expect"])), "reload")
		attempt := real.without("expect")
		if whole {
			attempt = real
		}
		t, reply, err := r.attempt(ctx, attempt, &faults[len(made)])
		if err != nil {
			return reply, err
		}
		if passed := made == nil && (!t.met || t.escaped); passed && (whole || t.escaped) {
			r.conclude(c, nil, t, reply)
			return reply, nil
		}
		r.trials[number], r.faulted = append(made, t), true
		if t.wrote {
			real = c.confirmed()
		}
		if t.escaped { // the write that was meant has reached the server
			r.conclude(c, made, t, reply)
			return reply, nil
		}
		// The way back led elsewhere: a fresh start tries this fault once more.
		if astray := made != nil && !t.wrote; astray && r.returned == number {
			r.trials[number] = made
			return reply, r.strand()
		} else if astray {
			r.trials[number][len(made)].note = "the write was not made again"
		}
		if !r.goBack(ctx, c) {
			return reply, r.strand()
		}
	}
	t, reply, err := r.attempt(ctx, real, nil)
	made := r.trials[number]
	if !made[0].wrote {
		made = nil
	} else if err == nil && r.returned == number && !t.wrote {
		return reply, r.strand()
	}
	r.conclude(c, made, t, reply)
	return reply, err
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
		if reply := r.do(ctx, earlier); reply.Error != nil || unmatched(reply) {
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
		f := Finding{Line: c.Line, Request: submit.Request.Method + " " + path, Fault: t.fault, Note: t.note, Lost: t.lost, Picture: t.picture}
		if t.errorPage {
			f.Conduct, f.Note = workflow.Tells, "the browser shows the error in place of the page"
		} else if t.note == "" {
			f.Conduct, f.Quote = workflow.JudgeFault(t.reaction, worked)
		}
		r.report.Faults = append(r.report.Faults, f)
	}
	worked := last.reaction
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
		add(trial{fault: "any", note: "it could not be made to fail, as a socket message, a mocked write or one named like telemetry cannot"}, worked)
	}
}
