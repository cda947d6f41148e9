package formtools

import (
	"slices"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/memorytools"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// fillResult is the result of form_fill and fill_field.
type fillResult struct {
	Filled int         `json:"filled"`
	Total  int         `json:"total"`
	Keys   []keyResult `json:"keys"`
	// Missing are the labels of required fields that are still empty.
	Missing []string `json:"missing,omitempty"`
	// MovedTo is the tab's address, if the form went away by itself.
	MovedTo   string                  `json:"movedTo,omitempty"`
	Unsettled bool                    `json:"unsettled,omitempty"`
	Memory    *memorytools.Assistance `json:"memory,omitempty"`
	Outcome   *acting.Outcome         `json:"outcome,omitempty"`

	stopped *tool.Error // why the submit was not made
}

// A keyResult is the verdict on one key.
type keyResult struct {
	Key     string        `json:"key"`
	Verdict forms.Verdict `json:"verdict"`
	Ref     string        `json:"ref,omitempty"`
	// Label is the field's own, if the key is only a part of it or another name.
	Label      string   `json:"label,omitempty"`
	Holds      []string `json:"holds,omitempty"`
	Sensitive  bool     `json:"sensitive,omitempty"`
	Reason     string   `json:"reason,omitempty"`
	Candidates []string `json:"candidates,omitempty"`
	// Errors are the page's messages for the field.
	Errors []string `json:"errors,omitempty"`

	loose, read, pending bool
	field                *forms.Field
}

func newFillResult(report *forms.Report, url string) *fillResult {
	r := &fillResult{Total: len(report.Results), Unsettled: report.Unsettled}
	for _, result := range report.Results {
		key := keyResult{Key: result.Key, Verdict: result.Verdict, Holds: result.Got, Reason: result.Reason, Candidates: result.Candidates, loose: result.Loose, pending: result.Pending}
		if f := result.Field; f != nil {
			key.field = f
			key.Ref, key.Label, key.Sensitive, key.Errors, key.read = f.Ref, f.Title(), f.Sensitive, f.Errors, true
		}
		if result.Verdict.OK() {
			r.Filled++
		}
		r.Keys = append(r.Keys, key)
	}
	for _, field := range report.Missing {
		r.Missing = append(r.Missing, keyFor(&field))
	}
	r.Missing = slices.Compact(r.Missing)
	if report.Navigated {
		r.MovedTo = url
	}
	return r
}

// keyFor returns the key under which a field is best filled.
func keyFor(f *forms.Field) string {
	if f.Part != "" {
		return f.Group
	}
	return f.Title()
}

// Render writes the count, then a line for each key that is not plainly right.
func (r *fillResult) Render(text *tool.Text) {
	text.Verdict(tool.Filled, "%d/%d", r.Filled, r.Total)
	for _, key := range r.Keys {
		key.render(text)
	}
	r.Memory.Render(text)
	if len(r.Missing) > 0 {
		text.Line("Still empty and required: %s", r.Missing)
	}
	if judged := r.Outcome != nil && r.Outcome.Submit != nil && r.Outcome.Submit.Request != nil; r.MovedTo != "" && !judged {
		text.Line("The form moved on by itself, so nothing more was pressed. The tab is at %s; look shows the outcome.", r.MovedTo)
	} else if r.Unsettled {
		text.Line("The page was still busy when it was read back.")
	}
	if r.Outcome.Render(text); r.stopped != nil {
		r.stopped.Render(text)
	}
}

// creditSubmit counts the keys that only a submit could prove, once it has.
func (r *fillResult) creditSubmit() {
	if r.Outcome == nil || r.Outcome.Submit == nil || r.Outcome.Submit.Verdict != workflow.Accepted {
		return
	}
	for i := range r.Keys {
		if key := &r.Keys[i]; key.pending {
			key.Verdict, key.Reason, key.pending = forms.Filled, "", false
			r.Filled++
		}
	}
}

func (k keyResult) render(text *tool.Text) {
	switch {
	case k.Verdict != forms.Filled:
		text.Verdict(tool.Verdict(k.Verdict), "%s", k.Key)
	case k.loose || k.Reason != "" || len(k.Errors) > 0:
		text.Line("Note on %s", k.Key)
	default:
		return
	}
	if k.loose {
		text.Add(" (taken to be %s)", k.Label)
	}
	separator := tool.Own(": ")
	add := func(format string, args ...any) {
		text.Add("%s", separator)
		text.Add(format, args...)
		separator = "; "
	}
	switch shows := k.read && (k.Verdict == forms.Mismatch || k.Verdict == forms.Reformatted); {
	case shows && k.Sensitive:
		add("what it holds is secret")
	case shows && len(k.Holds) > 0:
		add("it holds %s", k.Holds)
	case shows && k.Reason == "":
		add("it is empty")
	}
	if k.Reason != "" {
		add("%s", tool.Own(k.Reason))
	}
	if len(k.Candidates) > 0 {
		text.Add(" %s", k.Candidates)
	}
	if len(k.Errors) > 0 {
		add("the page says %s", k.Errors)
	}
}
