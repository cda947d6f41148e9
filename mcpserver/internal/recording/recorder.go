// Package recording keeps what a session did, in memory, and is the record tool that writes it out as a test.
package recording

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/step"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// A session keeps its first maxActions, as long as their arguments fit in maxBytes.
const (
	maxActions = 2000
	maxBytes   = 16 << 20
)

// kept maps each tool that is recorded to the test that tells its deeds from its looks. Nil stands for all its calls.
var kept = map[string]func(*action) bool{
	"navigate": nil, "back": nil, "click": nil, "type": nil, "press": nil, "hover": nil, "drag": nil, "dialog": nil, "wait_for": nil,
	"form_fill": nil, "fill_field": nil, "form_submit": nil,
	"viewport": hasArguments, "tabs": hasArguments, "mock": hasArguments,
	"identity": hasArguments, "headers": hasArguments, "emulate": hasArguments,
	"page_tools": func(a *action) bool { return a.text("name") != "" },
	"scroll":     changed, "eval": changed,
	"login": func(a *action) bool { return a.want != "" && a.text("action") != "save" },
	"task":  func(a *action) bool { return a.text("action") != "status" },
}

func hasArguments(a *action) bool { return len(a.args) > 0 }
func changed(a *action) bool      { return a.Changed || a.Submit != nil }

// Recorder is one session's. It is safe for concurrent use.
type Recorder struct {
	Secrets *secrets.Set
	Output  output.Folder

	mu      sync.Mutex
	actions []*action
	bytes   int
	full    bool
}

// An action is a call that did something, with no ref among its arguments. It does not change once it is kept.
type action struct {
	spec tool.Spec
	args map[string]any
	// fields stand for the values of form_fill and fill_field.
	fields []field
	step.Result
	want tool.Verdict
	// tab and page are where it ended.
	tab, page string
	// dropped are its checks that did not hold, or proved nothing.
	dropped []string
}

type field struct {
	label  string
	values []string
	// key is the label as it was given, and found what it named.
	key   string
	found *forms.Field
}

func (a *action) text(name string) string { text, _ := a.args[name].(string); return text }
func (a *action) is(name string) bool     { return a.args[name] == true }

func (a *action) list(name string) (texts []string) {
	items, _ := a.args[name].([]any)
	for _, item := range items {
		text, _ := item.(string)
		texts = append(texts, text)
	}
	return texts
}

// Follow returns the tool with its calls recorded, if it is one that acts.
func (r *Recorder) Follow(t tool.Tool) tool.Tool {
	counts, ok := kept[t.Name]
	if !ok {
		return t
	}
	return t.Around(func(ctx context.Context, call *tool.Call, args json.RawMessage, run func() (tool.Result, error)) (tool.Result, error) {
		a := newAction(t.Spec, args)
		a.replaceRefs(ctx, call)
		result, err := run()
		if err != nil {
			return result, err
		}
		// A login with no arguments only lists, and must not start Chrome.
		if t.Tab != tool.NoTab && (counts == nil || hasArguments(a)) {
			if tab, err := call.Tab(ctx); err == nil {
				a.tab, a.page = tab.ID(), tab.URL()
			}
		}
		if a.conclude(result) && (counts == nil || counts(a)) {
			r.add(a, len(args))
		}
		return result, nil
	})
}

// conclude takes in what came of the call, and reports whether anything is left of it that was no stumble.
func (a *action) conclude(result tool.Result) bool {
	a.Result = step.Of(result)
	a.dropIdleChecks()
	text := tool.NewText(nil)
	result.Render(text)
	reply := text.Reply(a.spec.Name, func(string) string { return "" })

	stumbled := reply.Error != nil
	switch {
	case a.Aside && !a.submits():
		a.Submit = nil
	case a.Submit != nil:
		a.want = a.Verdict
		stumbled = slices.Contains([]workflow.Verdict{workflow.NotSubmitted, workflow.NoEffect, workflow.NeedsConfirmation}, a.Submit.Verdict)
	case a.spec.Name == "task", a.spec.Name == "login":
		a.want = reply.Verdict
	case len(a.Findings) == 0 && a.fields == nil:
		stumbled = reply.Outcome != tool.OutcomeOK && reply.Verdict != tool.Challenge
	}
	if fill, ok := result.(interface {
		Taken() map[string]*forms.Field
	}); ok {
		a.keepTaken(fill.Taken())
	}
	if stumbled || a.enteredNothing() {
		return a.unsend()
	}
	return true
}

// submits reports whether a fill was asked to send its form.
func (a *action) submits() bool { return a.is("submit") || a.text("button") != "" }

// enteredNothing reports whether the action is a fill in which no field took a value.
func (a *action) enteredNothing() bool {
	return a.fields != nil && len(a.fields) == 0 && a.text("auto") == ""
}

func (a *action) dropIdleChecks() {
	var checks []any
	given := a.list("expect")
	for i, check := range given {
		// A bare "after reload" has no finding of its own, and adds one for each other check.
		if len(a.Findings) == len(given) && (!a.Findings[i].Holds || a.Findings[i].Already && a.Submit == nil) {
			a.dropped = append(a.dropped, check)
		} else {
			checks = append(checks, check)
		}
	}
	if delete(a.args, "expect"); checks != nil {
		a.args["expect"] = checks
	}
}

func (a *action) keepTaken(taken map[string]*forms.Field) {
	a.fields = slices.DeleteFunc(a.fields, func(f field) bool { _, ok := taken[f.key]; return !ok })
	for i := range a.fields {
		f := &a.fields[i]
		if f.found = taken[f.key]; f.found != nil && browser.IsRef(f.label) {
			f.label = cmp.Or(f.found.Title(), f.label)
		}
	}
}

// unsend reduces an action to what it opened and entered, and reports whether there is any such thing.
func (a *action) unsend() bool {
	typed := a.spec.Name == "type" && a.Submit != nil
	a.Submit, a.want = nil, ""
	for _, name := range []string{"submit", "button", "expect", "confirm"} {
		delete(a.args, name)
	}
	if address := a.text("url"); a.fields != nil && len(a.fields) == 0 && address != "" {
		*a = *opening(address, a.tab)
		return true
	}
	return len(a.fields) > 0 || typed
}

func opening(address, tab string) *action {
	return &action{spec: tool.Spec{Name: "navigate", Positional: []string{"url"}}, args: map[string]any{"url": address}, tab: tab, page: address}
}

func (r *Recorder) add(a *action, size int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.bytes += size; r.bytes > maxBytes || len(r.actions) == maxActions {
		r.full = true
		return
	}
	if last := len(r.actions) - 1; last >= 0 {
		switch earlier := r.actions[last].clone(); {
		case a.repeats(earlier), a.retries(earlier) && !earlier.unsend():
			r.actions = r.actions[:last]
		default:
			r.actions[last] = earlier
		}
	}
	r.actions = append(r.actions, a)
}

// repeats reports whether the action makes the one before it needless.
func (a *action) repeats(earlier *action) bool {
	if earlier.tab != a.tab || earlier.want != "" || earlier.args["expect"] != nil {
		return false
	}
	switch earlier.spec.Name {
	case "navigate":
		return a.text("url") == earlier.text("url")
	case "type":
		return a.spec.Name == "type" && a.text("target") == earlier.text("target") && !earlier.is("submit")
	}
	return false
}

// retries reports whether the action makes the write again that has just failed on the server.
func (a *action) retries(earlier *action) bool {
	if earlier.want != tool.Failed || !earlier.Submit.Wrote() || !a.Submit.Wrote() {
		return false
	}
	return earlier.Submit.Request.Answerer == "" && earlier.Submit.Request.URL == a.Submit.Request.URL
}
