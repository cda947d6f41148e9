package recording

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/step"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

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
	// credentials are the names of those that it took from the vault.
	credentials []string
	// framed is set if what it acted on may have been in a frame.
	framed bool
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

// repeats reports whether the action makes the one before it needless.
func (a *action) repeats(earlier *action) bool {
	if earlier.tab != a.tab || earlier.want != "" || earlier.args["expect"] != nil {
		return false
	}
	switch earlier.spec.Name {
	case "navigate":
		return a.text("url") == earlier.text("url")
	case "form_fill":
		return a.text("url") == earlier.text("url") && a.overwrites(earlier)
	case "type":
		return a.spec.Name == "type" && a.text("target") == earlier.text("target") && !earlier.is("submit")
	}
	return false
}

// overwrites reports whether the action fills every field that an earlier fill did.
func (a *action) overwrites(earlier *action) bool {
	return earlier.text("auto") == "" && !slices.ContainsFunc(earlier.fields, func(f field) bool { return a.field(f.label) == nil })
}

func (a *action) field(label string) *field {
	if at := slices.IndexFunc(a.fields, func(f field) bool { return f.label == label }); at >= 0 {
		return &a.fields[at]
	}
	return nil
}

// uploads reports whether the action gives the page a file.
func (a *action) uploads() bool {
	return a.args["files"] != nil || a.args["import"] != nil || slices.ContainsFunc(a.fields, func(f field) bool { return f.found != nil && f.found.Kind == forms.File })
}

// lostReload reports whether the page was loaded again for a check that is left out, and for none that is kept.
func (a *action) lostReload() bool {
	reloads := func(sources []string) bool {
		checks, _ := workflow.ParseChecks(sources) // the call has read them before
		return slices.ContainsFunc(checks, func(c workflow.Check) bool { return c.Reload })
	}
	return reloads(a.dropped) && !reloads(a.list("expect"))
}

// retries reports whether the action makes the write again that has just failed on the server.
func (a *action) retries(earlier *action) bool {
	if earlier.want != tool.Failed || !earlier.Submit.Wrote() || !a.Submit.Wrote() {
		return false
	}
	return earlier.Submit.Request.Answerer == "" && earlier.Submit.Request.URL == a.Submit.Request.URL
}

func (a *action) startsTask() bool {
	return a.spec.Name == "task" && (a.text("goal") != "" || a.text("action") == "start")
}

func (a *action) needsPage() bool { return a.page != "" && !a.opens() }

func (a *action) opens() bool {
	switch a.spec.Name {
	case "navigate", "form_fill":
		return a.text("url") != "" && a.text("url") != "reload"
	case "tabs":
		return a.text("open") != ""
	}
	return a.spec.Name == "login"
}

func (a *action) weaknesses(number int) (found []string) {
	add := func(format string, args ...any) {
		found = append(found, fmt.Sprintf("step %d (%s) ", number, a.spec.Name)+fmt.Sprintf(format, args...))
	}
	for _, check := range a.dropped {
		add("leaves out the check '%s', which failed or proved nothing", check)
	}
	if a.want == tool.Uncertain && a.args["expect"] == nil {
		add("asserts only UNCERTAIN, which a lost write gives too: add an expect")
	}
	if browser.IsRef(a.text("target")) || slices.ContainsFunc(a.fields, func(f field) bool { return browser.IsRef(f.label) }) {
		add("holds a ref for which no name was found: replace it")
	}
	return found
}
