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
	// Filled is set for a fill in which every key is right.
	Filled bool
	// Aside is set for such a fill beside which the page sent something that proves
	// nothing, such as a preview. Whether that falls within the call is a matter of timing.
	Aside bool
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
		Outcome       outcome
		Element       *browser.Description
		Mutated       bool
		Filled, Total int
		Page          json.RawMessage
		Fields        []json.RawMessage
	}
	_ = json.Unmarshal(typed, &r) // a field of another shape stays empty
	s := cmp.Or(r.Submit, r.Outcome.Submit)
	doubtful := s != nil && s.Formless && s.Verdict == workflow.Uncertain && s.Button == ""
	filled := r.Total > 0 && r.Filled == r.Total
	return Result{
		Aside: doubtful && filled, Filled: filled,
		Submit: s, Findings: append(r.Expect.Findings, r.Outcome.Expect.Findings...),
		Element: r.Element, Changed: r.Mutated || r.Page != nil || len(r.Fields) > 0,
	}
}
