// Package step reads what tests need from the typed result of any tool that acts.
package step

import (
	"cmp"
	"encoding/json"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// Result is what the results of those tools have in common.
type Result struct {
	// Submit is the verdict on the step's write, or nil.
	Submit *Submit
	// Findings are the outcomes of its checks.
	Findings []workflow.Finding
	// Element is what it acted on, or nil.
	Element *browser.Description
	// Changed is set if the page is known to have changed.
	Changed bool
}

// Submit is a verdict, with the button that was pressed and the address that it led to.
type Submit struct {
	workflow.Judgement
	Button, URL string
	Formless    bool
}

// Wrote reports whether a request was made that changes something.
func (s *Submit) Wrote() bool { return s != nil && s.Request != nil && !s.Lookup }

type outcome struct {
	Submit *Submit
	Expect struct{ Findings []workflow.Finding }
}

// Read takes a typed result apart. Any other gives the zero Result.
func Read(typed json.RawMessage) Result {
	var r struct {
		outcome
		Outcome outcome
		Element *browser.Description
		Mutated bool
		Page    json.RawMessage
		Fields  []json.RawMessage
	}
	_ = json.Unmarshal(typed, &r) // a field of another shape stays empty
	return Result{
		Submit: cmp.Or(r.Submit, r.Outcome.Submit), Findings: append(r.Expect.Findings, r.Outcome.Expect.Findings...),
		Element: r.Element, Changed: r.Mutated || r.Page != nil || len(r.Fields) > 0,
	}
}
