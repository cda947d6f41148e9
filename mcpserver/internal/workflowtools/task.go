// Package workflowtools holds the tools that look at a session as a whole, task
// and stats, and the trace of its calls.
package workflowtools

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// maxRemembered is the most requests, and console errors, that a task keeps.
const maxRemembered = 2000

// Tasks holds a session's open task.
type Tasks struct {
	Actor *acting.Actor

	mu   sync.Mutex
	open *workflow.Task
	done forms.Events // all that was done since it began
}

// taskRequest holds the arguments of task.
type taskRequest struct {
	Action string   `json:"action,omitempty" enum:"start,finish,status,cancel" help:"The default is start when a goal is given, and otherwise finish."`
	Goal   string   `json:"goal,omitempty"`
	Checks []string `json:"checks,omitempty" desc:"what will show it done, e.g. text:Saved"`
	Expect []string `json:"expect,omitempty" rare:"true" help:"Another name for checks."`
}

// taskResult is the state of a task.
type taskResult struct {
	// State is started, open, finished or cancelled.
	State  string               `json:"state"`
	Goal   string               `json:"goal"`
	Report *workflow.TaskReport `json:"report,omitempty"`
}

// Render writes the verdict of a finished task, or how an open one stands.
func (r *taskResult) Render(text *tool.Text) {
	if r.Report == nil {
		text.Line("Task %s was cancelled.", r.Goal)
		return
	}
	findings := r.Report.Findings
	held := len(slices.DeleteFunc(slices.Clone(findings), func(f workflow.Finding) bool { return !f.Holds }))
	switch r.State {
	case "started":
		text.Line(`Task started. End it with task {"action":"finish"}.`)
		findings = slices.DeleteFunc(slices.Clone(findings), func(f workflow.Finding) bool { return !f.Already })
	case "open":
		text.Line("Task %s is open: %d/%d checks hold.", r.Goal, held, len(findings))
	default:
		text.Verdict(tool.Verdict(r.Report.Verdict), ": task %s, %d/%d checks hold", r.Goal, held, len(findings))
		if r.Report.Reason != "" {
			text.Add("; %s", tool.Own(r.Report.Reason))
		}
	}
	acting.RenderFindings(text, findings)
	for _, submit := range r.Report.Submits {
		if submit.Receipt != "" {
			text.Line("- a submit was %s, receipt %s", tool.Own(submit.Verdict), submit.Receipt)
		} else if submit.Verdict != workflow.NextStep {
			text.Line("- a submit was %s", tool.Own(submit.Verdict))
		}
	}
}

// Note counts an action towards the open task.
func (t *Tasks) Note(deed acting.Deed) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open == nil {
		return
	}
	if len(t.done.Requests) < maxRemembered {
		t.done.Requests = append(t.done.Requests, deed.Requests...)
	}
	if len(t.done.Errors) < maxRemembered {
		t.done.Errors = append(t.done.Errors, deed.Errors...)
	}
	if deed.Judgement != nil {
		// Forms without an id share a key, and one that is sent back may change its address.
		form := deed.Form
		if deed.Sent != nil && len(deed.Sent.Fields) > 0 {
			form += " " + deed.Sent.Fields[0].Label
		}
		t.open.Submitted(form, *deed.Judgement)
	}
}

// Tool declares task.
func (t *Tasks) Tool() tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "task",
		Description: "Declare a goal and its checks; finishing gives a verdict from observations.",
		Help: "Start before acting. Finishing answers VERIFIED, NOT VERIFIED or UNCERTAIN from the page and the submits made since; " +
			"a task that is not verified stays open. Checks are written like expect. " + acting.ExpectHelp,
		Group: tool.Workflow, Tab: tool.WritesTab, Positional: []string{"action"},
		Examples: []string{`{"goal":"Rename the project","checks":["after reload: Apollo","PUT /api/projects 2xx"]}`, `{"action":"finish"}`},
	}, func(ctx context.Context, call *tool.Call, req taskRequest) (*taskResult, error) {
		req.Checks = append(req.Checks, req.Expect...)
		if req.Action == "start" || req.Action == "" && (req.Goal != "" || len(req.Checks) > 0) {
			return t.start(ctx, call, req)
		}
		return t.assess(ctx, call, req)
	})
}

func (t *Tasks) start(ctx context.Context, call *tool.Call, req taskRequest) (*taskResult, error) {
	care, err := t.Actor.Care(ctx, acting.Action{Expect: req.Checks})
	if err != nil {
		return nil, err
	}
	if req.Goal == "" || len(care.Expect) == 0 {
		return nil, tool.Errorf("bad_argument", `Pass both, as in {"goal":"Rename it","checks":["after reload: New name"]}`, "a task needs a goal and at least one check")
	}
	tab, err := call.Tab(ctx)
	if err != nil {
		return nil, err
	}
	already, err := forms.AlreadyTrue(ctx, tab, care)
	if err != nil {
		return nil, err
	}
	findings := make([]workflow.Finding, len(already))
	for i, c := range care.Expect {
		findings[i] = workflow.Finding{Check: c.Source, Holds: already[i]}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open != nil {
		replaced := t.open.Goal
		call.Note(func(text *tool.Text) { text.Line("The task %s was dropped unfinished.", replaced) })
	}
	t.open, t.done = workflow.NewTask(req.Goal, care.Expect, tab.URL(), already, time.Now()), forms.Events{}
	report := t.open.Judge(findings, tab.URL())
	report.Verdict, report.Reason = "", ""
	return &taskResult{State: "started", Goal: req.Goal, Report: &report}, nil
}

func (t *Tasks) assess(ctx context.Context, call *tool.Call, req taskRequest) (*taskResult, error) {
	t.mu.Lock()
	task, done := t.open, t.done
	if req.Action == "cancel" {
		t.open = nil
	}
	t.mu.Unlock()
	switch {
	case task == nil:
		return nil, tool.Errorf("no_task", `Start one with {"goal":"…","checks":["…"]} before acting`, "no task is open")
	case req.Action == "cancel":
		return &taskResult{State: "cancelled", Goal: task.Goal}, nil
	case len(req.Checks) > 0:
		return nil, tool.Errorf("bad_argument", "Leave them out, or start a new task", "a task's checks are fixed when it starts")
	}
	tab, err := call.Tab(ctx)
	if err != nil {
		return nil, err
	}
	checks := slices.Clone(task.Checks)
	if req.Action == "status" { // a reload would lose a half-filled form
		for i := range checks {
			checks[i].Reload = false
		}
	}
	care, _ := t.Actor.Care(ctx, acting.Action{}) // it has no checks to misread
	care.Expect = checks
	page := tab.URL()
	findings := forms.Check(ctx, tab, care, done)
	t.mu.Lock()
	defer t.mu.Unlock()
	report := task.Judge(findings, page)
	if req.Action == "status" {
		report.Verdict, report.Reason = "", ""
		return &taskResult{State: "open", Goal: task.Goal, Report: &report}, nil
	}
	if report.Verdict == workflow.Verified && t.open == task {
		t.open = nil
	}
	return &taskResult{State: "finished", Goal: task.Goal, Report: &report}, nil
}
