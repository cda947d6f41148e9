package formtools

import (
	"context"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// submitRequest holds the arguments of form_submit.
type submitRequest struct {
	Form    string   `json:"form,omitempty" help:"A ref, number, name or button text. The default is the form that was filled last."`
	Button  string   `json:"button,omitempty" rare:"true" help:"The name or ref of the button to press, if not the form's main one."`
	Expect  []string `json:"expect,omitempty" desc:"e.g. text:Saved, url:/done"`
	Confirm bool     `json:"confirm,omitempty" desc:"after NEEDS CONFIRMATION or DUPLICATE" help:"Go ahead after NEEDS CONFIRMATION or DUPLICATE."`
}

func (e *Env) submit() tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "form_submit",
		Description: "Submit a form; ACCEPTED needs proof that the server saved it.",
		Help: "Sends nothing if a filled value is wrong or has drifted. Answers ACCEPTED, NEXT STEP, NOT ACCEPTED, FAILED, UNCERTAIN, NO EFFECT, " +
			"NOT SUBMITTED, DUPLICATE or NEEDS CONFIRMATION. After UNCERTAIN, check before repeating. " + acting.ExpectHelp,
		Group: tool.Forms, Tab: tool.WritesTab,
		Examples: []string{`{}`, `{"expect":["url: /thanks","no console errors"]}`},
	}, func(ctx context.Context, call *tool.Call, req submitRequest) (*acting.Outcome, error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return nil, err
		}
		return e.Actor.Submit(ctx, tab, acting.Action{Expect: req.Expect, Confirm: req.Confirm}, req.Form, req.Button)
	})
}

// loneCode returns the value if it is the only one and could be a one-time code.
func loneCode(entries []forms.Entry) string {
	if len(entries) != 1 || len(entries[0].Values) != 1 {
		return ""
	}
	code := entries[0].Values[0]
	if len(code) < 4 || len(code) > 10 || !strings.ContainsAny(code, "0123456789") {
		return ""
	}
	return code
}

// submitFilled sends the form that was just filled, if every key is right.
func (e *Env) submitFilled(ctx context.Context, tab *browser.Tab, req fillRequest, report *forms.Report) (*acting.Outcome, error) {
	if !report.Sendable() {
		return &acting.Outcome{Submit: acting.Refused()}, nil
	}
	if report.Navigated { // whatever form is there now is not the one that was meant
		return &acting.Outcome{Submit: acting.Left()}, nil
	}
	form := req.Form
	if report.Form != nil {
		form = report.Form.Ref
	}
	return e.Actor.Submit(ctx, tab, acting.Action{Expect: req.Expect, Confirm: req.Confirm}, form, req.Button)
}

// nothingToPress reports whether what the page sent during a fill was all that there is to send, or was refused.
func nothingToPress(report *forms.Report) bool {
	form, sent := report.Form, report.Sent
	if form == nil || report.Navigated || sent.Changes.NewDocument {
		return true
	}
	takesEnter := slices.ContainsFunc(form.Fields, func(f forms.Field) bool { return f.Kind == forms.Text || f.Kind == forms.Number })
	refusedFile := sent.Intent.Formless && (sent.Verdict == workflow.Failed || sent.Verdict == workflow.NotAccepted)
	return refusedFile || !takesEnter && !form.HasButton()
}

// sentItself gives the verdict on a form that a choice sent. checked is the
// outcome of the fill's own checks, if they have been made.
func (e *Env) sentItself(ctx context.Context, tab *browser.Tab, req fillRequest, sent *forms.Submission, checked *acting.Outcome) (*acting.Outcome, error) {
	if checked == nil {
		return e.Actor.Sent(ctx, tab, req.Expect, sent)
	}
	outcome, err := e.Actor.Sent(ctx, tab, nil, sent)
	if outcome != nil {
		checked.Submit = outcome.Submit
	}
	return checked, err
}
