// Package replay runs a script as a test, and can make each of its writes fail first.
package replay

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/dispatch"
	"github.com/readback-mcp/readback/mcpserver/internal/logintools"
	"github.com/readback-mcp/readback/mcpserver/internal/mocking"
	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/mcpserver/internal/step"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

const (
	// patience is how long a step waits for what it acts on. A test has none of the pauses in which an agent thinks.
	patience = 10 * time.Second
	// hangLimit is how long a page's script may keep it busy. Tests share small machines, and nobody waits for a reply.
	hangLimit = 20 * time.Second
)

// Options describe one test.
type Options struct {
	// Source is the script.
	Source string
	// BaseURL, if set, takes the place of the script's own base.
	BaseURL string
	// Faults makes each write fail in four ways before it is let through.
	Faults bool
	// Env looks up the variables that the script names. Their values are secrets.
	Env func(name string) (string, bool)
}

// Session is a fresh one, for one run of a script.
type Session struct {
	*dispatch.Dispatcher
	Mocks *mocking.Mocks
	Login *logintools.Env
	Close func()
}

// A runner is one run of a script.
type runner struct {
	Session
	Options
	report  *Report
	suffix  string
	reached bool // a page has been opened
	wrote   bool // the last step made a write
	// seen are the tabs that any step has left open, of whichever identity.
	seen []*browser.Tab
	site
	faulter
}

// Run runs a test. Under faults it may need more than one session: see [runner.goBack].
func Run(ctx context.Context, open func() Session, options Options) *Report {
	start, trials := time.Now(), map[int][]trial{}
	if options.BaseURL != "" {
		var err error
		if options.BaseURL, err = script.CheckBase(options.BaseURL); err != nil {
			return &Report{Failure: &script.Failure{Happened: err.Error(), Broken: true}}
		}
	}
	for again := false; ; again = true {
		r := &runner{Session: open(), Options: options, report: new(Report), suffix: script.NewSuffix(), faulter: faulter{trials: trials}}
		r.run(ctx)
		if r.Close(); r.stranded && ctx.Err() == nil {
			continue
		}
		if failure := r.report.Failure; again && failure != nil {
			failure.Happened += "\nThe script had been started again to get back from a fault, which repeated its earlier writes."
		}
		r.report.Duration = time.Since(start)
		return r.report
	}
}

func (r *runner) run(ctx context.Context) {
	r.Tabs.HangLimit = hangLimit
	r.News = nil // a late failure ends the test instead
	test := script.Test{Source: r.Source, Tools: r.Tools, Base: r.BaseURL, Suffix: r.suffix, Env: r.variable, Invoke: r.invoke}
	report := r.report
	report.Output, report.Failure = test.Run(ctx)
	if last := len(report.Steps) - 1; last >= 0 && !r.stranded {
		if report.Failure == nil {
			report.Failure = r.lateFailure(report.Steps[last].Line)
		}
		if report.Failure != nil {
			report.Steps[last].Picture = r.picture(ctx)
		}
	}
	r.finish()
}

func (r *runner) lookUp(name string) (string, bool) {
	if r.Env == nil {
		return "", false
	}
	return r.Env(name)
}

func (r *runner) variable(name string) (string, error) {
	if value, ok := r.lookUp(name); ok {
		r.Secrets.Add(value)
		return value, nil
	}
	return "", &script.Failure{Happened: fmt.Sprintf("the variable %s is not set. Set it and run the test again", name), Broken: true}
}

func (r *runner) invoke(ctx context.Context, call script.Call) (reply tool.Reply, err error) {
	// A write's picture waits for the next step, since a test that passes needs none of its last.
	if r.wrote {
		r.report.Steps[len(r.report.Steps)-1].Picture = r.picture(ctx)
	}
	start, c := time.Now(), command{Call: call}
	r.site = site{base: call.Base, ownBase: call.OwnBase}
	_ = json.Unmarshal(call.Args, &c.args) // the script has just encoded them
	if err := r.supply(ctx, c); err != nil {
		return reply, err
	}
	if r.Faults {
		reply, err = r.withFaults(ctx, c)
	} else {
		reply = r.do(ctx, c)
	}
	done := Step{Line: call.Line, Tool: call.Tool, Args: string(call.Args), Reply: tool.Unfence(reply.Text), Duration: time.Since(start)}
	result := step.Read(reply.Result)
	r.wrote = result.Submit.Wrote()
	done.Unproved = call.Want == tool.Uncertain && result.Verdict == tool.Uncertain && len(result.Findings) == 0
	r.report.Steps = append(r.report.Steps, done)
	if err != nil {
		return reply, err
	}
	if failure := cmp.Or(r.strayed(), r.unreachable(c, reply), r.lateFailure(call.Line)); failure != nil {
		return reply, failure
	}
	return reply, nil
}

// do makes a call, again and again while what it acts on is not there yet. Nothing was done in that case.
func (r *runner) do(ctx context.Context, c command) tool.Reply {
	args, _ := json.Marshal(c.args) // they were decoded from JSON
	for deadline := time.Now().Add(patience); ; {
		reply := r.Call(ctx, dispatch.Request{Tool: c.Tool, Args: args})
		if !absent(reply) || c.Want == reply.Verdict || time.Now().After(deadline) {
			return reply
		}
		if c.Tool == "form_fill" { // the page has been opened, and needs time
			args, _ = json.Marshal(c.without("url").args)
		}
		select {
		case <-time.After(200 * time.Millisecond):
		case <-ctx.Done():
			return reply
		}
	}
}

// absent reports whether a call found nothing to act on, or not all of it, and so wrote nothing.
func absent(reply tool.Reply) bool {
	if reply.Error != nil {
		return slices.Contains([]string{"no_form", "not_found"}, reply.Error.Code)
	}
	result := step.Read(reply.Result)
	return result.Unmatched && !result.Submit.Wrote()
}

// unreachable tells an app that is not running from one that fails its test.
func (r *runner) unreachable(c command, reply tool.Reply) *script.Failure {
	address := c.text("url")
	if opens := c.Tool == "navigate" || c.Tool == "form_fill"; r.reached || address == "" || !opens {
		return nil
	}
	r.reached = true
	answered := slices.ContainsFunc(r.tabs(), func(tab *browser.Tab) bool {
		return strings.HasPrefix(tab.URL(), "http") && tab.Err() == nil && loaded(tab)
	})
	if reply.Error == nil || answered || c.Want == reply.Verdict || reply.Error.Code == "bad_argument" {
		return nil
	}
	return &script.Failure{Broken: true, Happened: fmt.Sprintf("%s could not be opened. Start the app, or give its address with --base-url.\n%s", address, reply.Text)}
}

func loaded(tab *browser.Tab) bool {
	return slices.ContainsFunc(tab.Log().Requests, func(x browser.Request) bool { return x.Status != 0 && x.Refused == nil })
}

// lateFailure reports a write that failed after its step had ended, such as an autosave.
func (r *runner) lateFailure(line int) *script.Failure {
	for _, tab := range r.tabs() {
		for _, late := range forms.Late(tab) {
			if x := late.Request; x.Answerer != workflow.ByMock && late.Verdict != workflow.Uncertain {
				return &script.Failure{Line: line, Expected: "that no write fails", Happened: fmt.Sprintf("%s: an earlier write, %s %s %d", late.Verdict, x.Method, x.URL, x.Status)}
			}
		}
	}
	return nil
}

// tabs returns all that the test has had so far.
func (r *runner) tabs() []*browser.Tab {
	if running := r.Tabs.Running(); running != nil {
		for _, tab := range running.Tabs() {
			if !slices.Contains(r.seen, tab) {
				r.seen = append(r.seen, tab)
			}
		}
	}
	return r.seen
}

// tab returns the named tab, the current one, or nil. It needs no lock: a test makes one call at a time.
func (r *runner) tab(ctx context.Context, id string) *browser.Tab {
	if running := r.Tabs.Running(); running == nil || len(running.Tabs()) == 0 {
		return nil
	}
	tab, release, err := r.Tabs.Acquire(ctx, id, tool.ReadsTab, func(func(*tool.Text)) {})
	if err != nil {
		return nil
	}
	release()
	return tab
}
