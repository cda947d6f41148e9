package recording

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/formtools"
	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// newAction reads a call's arguments. What does not decode makes the call itself fail.
func newAction(spec tool.Spec, args json.RawMessage) *action {
	a := &action{spec: spec, args: map[string]any{}, credentials: script.Credentials(spec.Name, args)}
	decoder := json.NewDecoder(bytes.NewReader(args))
	decoder.UseNumber()
	_ = decoder.Decode(&a.args)
	if spec.Name != "form_fill" && spec.Name != "fill_field" {
		return a
	}
	var fill struct {
		Fields []struct {
			Label string
			Value formtools.Value
		}
		Values formtools.Values
		Target string
		Value  formtools.Value
	}
	_ = json.Unmarshal(args, &fill)
	a.fields = []field{}
	add := func(key string, values []string) {
		a.fields = append(a.fields, field{label: key, key: key, values: values})
	}
	for _, f := range fill.Fields {
		add(f.Label, f.Value)
	}
	for _, entry := range fill.Values {
		add(entry.Key, entry.Values)
	}
	if fill.Target != "" {
		add(fill.Target, fill.Value)
	}
	for _, name := range []string{"fields", "values", "target", "value"} {
		delete(a.args, name)
	}
	a.spec = tool.Spec{Name: "form_fill"}
	return a
}

func (a *action) clone() *action {
	c := *a
	c.args = maps.Clone(a.args)
	return &c
}

// replaceRefs names the elements while they are still there. A ref that it cannot resolve fails the call too.
func (a *action) replaceRefs(ctx context.Context, call *tool.Call) {
	n := namer{call: call}
	for _, name := range []string{"target", "from", "to", "button"} {
		if browser.IsRef(a.text(name)) {
			a.args[name] = n.target(ctx, a.text(name), (*browser.Element).LastingTarget)
		}
	}
	if browser.IsRef(a.text("form")) {
		if form, err := forms.Pick(n.inspect(ctx), a.text("form")); err == nil {
			a.args["form"] = strconv.Itoa(form.Number)
		}
	}
	for i, f := range a.fields {
		if browser.IsRef(f.key) {
			a.fields[i].label = n.label(ctx, f.key)
		}
	}
	for _, name := range []string{"expect", "checks"} {
		sources, _ := a.args[name].([]any)
		for i, source := range a.list(name) {
			if checks, err := workflow.ParseChecks([]string{source}); err == nil && checks[0].Subject == workflow.AboutElement && browser.IsRef(checks[0].Text) {
				sources[i] = strings.Replace(source, checks[0].Text, n.target(ctx, checks[0].Text, (*browser.Element).LastingTarget), 1)
			}
		}
	}
}

// A namer finds lasting names for the refs of one call.
type namer struct {
	call  *tool.Call
	forms []forms.Form
}

func (n *namer) target(ctx context.Context, ref string, name func(*browser.Element, context.Context) (string, error)) string {
	tab, err := n.call.Tab(ctx)
	if err != nil {
		return ref
	}
	matches, err := tab.Matches(ctx, ref)
	if err != nil || len(matches) != 1 {
		return ref
	}
	target, err := name(matches[0].Element, ctx)
	if err != nil {
		return ref
	}
	return target
}

func (n *namer) inspect(ctx context.Context) []forms.Form {
	if tab, err := n.call.Tab(ctx); err == nil && n.forms == nil {
		n.forms, _ = forms.Inspect(ctx, tab) // without them, a selector will do
	}
	return n.forms
}

// hasLastingTitle is false for a field that is told from its like by a number, and for a checkbox that may bear its row's id.
func hasLastingTitle(f *forms.Field) bool {
	byID := f.Kind == forms.Checkbox && strings.ContainsAny(f.Label, "0123456789") && !strings.Contains(f.Label, " ")
	return f.Title() != "" && placeOf(f) == 0 && !byID
}

// placeOf returns the number that tells a field from others with its label, or 0 if it needs none.
func placeOf(f *forms.Field) int {
	number, _ := strconv.Atoi(strings.TrimPrefix(f.Title(), f.Label+" #"))
	if f.Title() == f.Label {
		return 0
	}
	return number
}

// label returns the field's label, unless another field has it too.
func (n *namer) label(ctx context.Context, ref string) string {
	var fields []forms.Field
	for _, form := range n.inspect(ctx) {
		fields = append(fields, form.Fields...)
	}
	at := slices.IndexFunc(fields, func(f forms.Field) bool { return f.Ref == ref })
	if at >= 0 && hasLastingTitle(&fields[at]) {
		title := fields[at].Title()
		if !slices.ContainsFunc(fields, func(f forms.Field) bool { return f.Ref != ref && strings.EqualFold(f.Title(), title) }) {
			return title
		}
	}
	return n.target(ctx, ref, (*browser.Element).LastingSelector)
}
