package formtools

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/memorytools"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// fillRequest holds the arguments of form_fill.
type fillRequest struct {
	Fields  []fieldValue `json:"fields,omitempty"`
	Values  Values       `json:"values,omitempty" rare:"true" help:"The same as fields, as an object from labels to values."`
	URL     string       `json:"url,omitempty" desc:"open this first"`
	Form    string       `json:"form,omitempty" rare:"true" help:"A ref, number, name or button text. By default the labels decide."`
	Submit  bool         `json:"submit,omitempty" desc:"if all are right"`
	Button  string       `json:"button,omitempty" desc:"to press, if several" help:"The name or ref of the button that submits. It implies submit."`
	Expect  []string     `json:"expect,omitempty" help:"Checks on the outcome, as for click."`
	Auto    string       `json:"auto,omitempty" enum:"required,all" desc:"from memory" help:"Also fill the empty fields, the required ones or all, from saved facts."`
	Confirm bool         `json:"confirm,omitempty" rare:"true" help:"As for form_submit."`
}

// A fieldValue is one field to fill.
type fieldValue struct {
	Label string `json:"label" desc:"as shown, Section / Label, or a ref" help:"A label, \"Section / Label\", or a ref."`
	Value Value  `json:"value" desc:"text, option, yes/no, YYYY-MM-DD, file path; a JSON list for several" help:"Text, an option, yes or no, a date, a file's path, {{secret:NAME}}; a JSON list for several. Empty clears the field."`
}

func (e *Env) fill() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "form_fill", Group: tool.Forms, Tab: tool.WritesTab,
		Description: "Fill any kind of fields by label, read them back, and optionally submit.",
		Help: "Answers FILLED n/m, then a line for each key that is not plainly right: REFORMATTED (same meaning; counts as filled), MISMATCH, UNCERTAIN, " +
			"UNMATCHED, AMBIGUOUS, NO OPTION or NOT EDITABLE. Fields that depend on others can go in the same call. Write dates as YYYY-MM-DD. A value may hold {{fact:KEY}}. " +
			"With submit, nothing is sent unless every key is right.",
		Positional: []string{"fields"},
		Examples:   []string{`{"fields":[{"label":"Name","value":"Ada"},{"label":"Country","value":"Canada"}],"submit":true}`},
	}, e.runFill)
}

func (e *Env) runFill(ctx context.Context, call *tool.Call, req fillRequest) (*fillResult, error) {
	req.Submit = req.Submit || req.Button != ""
	var entries []forms.Entry
	for _, field := range req.Fields {
		entries = append(entries, forms.Entry{Key: field.Label, Values: field.Value})
	}
	entries = append(entries, req.Values...)
	if len(entries) == 0 && req.Auto == "" {
		return nil, tool.Errorf("bad_argument", "Give fields as a list of {label, value}; form_inspect lists the labels", "there is nothing to fill")
	}
	for i, entry := range entries {
		if strings.TrimSpace(entry.Key) == "" {
			return nil, tool.Errorf("bad_argument", "Give each field a label or a ref", "field %d has an empty label", i+1)
		}
		// The call is traced even if it fails before any field is seen.
		if value.IsSecretName(entry.Key) {
			e.hide(entry.Values)
		}
	}
	tab, err := e.open(ctx, call, req.URL)
	if err != nil {
		return nil, err
	}
	return e.fillTab(ctx, tab, entries, req)
}

// open returns the call's tab, at the address if there is one. The tab stays
// locked, so no other call can move it between the opening and the fill.
func (e *Env) open(ctx context.Context, call *tool.Call, address string) (*browser.Tab, error) {
	if address == "" {
		return call.Tab(ctx)
	}
	tab, move, err := e.Actor.Route(ctx, call, address)
	if err != nil {
		return nil, err
	}
	changes, err := move(ctx)
	if err != nil {
		return nil, err
	}
	// After a download or an empty reply the tab still shows its last page, whose form was not meant.
	if !changes.NewDocument && slices.ContainsFunc(changes.Requests, func(r browser.Request) bool { return r.Type == "Document" && r.MainFrame }) {
		return nil, tool.Errorf("not_a_page", "Nothing was filled. Give the address of the page that has the form", "%s gives a download or an empty reply", address)
	}
	tab.TakeUnseen() // what the last page did is no news to a later action
	return tab, nil
}

func (e *Env) fillTab(ctx context.Context, tab *browser.Tab, entries []forms.Entry, req fillRequest) (*fillResult, error) {
	entries = slices.Clone(entries)
	for i := range entries {
		if err := e.Vault(ctx, &entries[i]); err != nil {
			return nil, err
		}
	}
	var report *forms.Report
	var assistance *memorytools.Assistance
	fill := func(ctx context.Context) (err error) {
		report, assistance, err = e.fillWithFacts(ctx, tab, entries, req)
		return err
	}
	var outcome *acting.Outcome
	var err, held error
	if code := loneCode(entries); len(req.Expect) > 0 && !req.Submit || code != "" && len(req.Expect) == 0 {
		outcome, err = e.Actor.Do(ctx, tab, acting.Action{Expect: req.Expect, Confirm: req.Confirm, Code: code}, fill)
	} else {
		held = e.Actor.Filling(ctx, func() *forms.Submission {
			if err = fill(ctx); err != nil {
				return nil
			}
			if report.Sent == nil && !req.Submit {
				report.Sent, _ = forms.Autosaved(ctx, tab, report, forms.Care{NoReadBack: e.Actor.NoReadBack}) // what cannot be judged now is told later, if it fails
			}
			return report.Sent
		})
	}
	if err != nil {
		return nil, err
	}
	for i, result := range report.Results[:len(entries)] {
		if result.Field != nil && result.Field.Sensitive {
			e.hide(entries[i].Values, result.Field.Names...)
			e.hide(result.Field.Value, result.Field.Names...)
		}
	}
	r := newFillResult(report, tab.URL())
	r.Memory = assistance
	switch r.Outcome = outcome; {
	case held != nil:
		err = held
	case outcome != nil && outcome.Submit != nil && (!outcome.Submit.Formless || !req.Submit):
	case report.Sent != nil && (!req.Submit || nothingToPress(report)):
		r.Outcome, err = e.sentItself(ctx, tab, req, report.Sent, outcome)
	case !req.Submit:
	case req.Auto != "" && (r.Total == 0 && !report.Form.Touched || assistance.Failed()):
		r.Outcome = &acting.Outcome{Submit: &acting.Submit{Judgement: workflow.Judgement{Verdict: workflow.NotSubmitted, Reason: "memory filled nothing"}}}
	default:
		r.Outcome, err = e.submitFilled(ctx, tab, req, report)
	}
	r.creditSubmit()
	if errors.As(err, &r.stopped) {
		return r, nil
	}
	return r, err
}

func (e *Env) hide(values []string, fields ...string) {
	for _, value := range values {
		if !strings.HasPrefix(value, "{{") || !strings.HasSuffix(value, "}}") { // a placeholder is no secret
			e.Secrets.Add(value, fields...)
		}
	}
}
