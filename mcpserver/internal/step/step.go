// Package step reads what tests need from the typed result of any tool that acts.
package step

import (
	"cmp"
	"encoding/json"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// Result is what the results of those tools have in common.
type Result struct {
	// Submit tells of the step's write, and Verdict is the one that it got. Both are zero if there was none.
	Submit  *Submit
	Verdict tool.Verdict
	// Findings are the outcomes of its checks.
	Findings []workflow.Finding
	// Element is what it acted on, or nil.
	Element *browser.Description
	// Dialogs counts those that the page opened. A tool for forms does not tell.
	Dialogs int
	// Opened is the id of the tab that it opened.
	Opened string
	// Sent lists what a login entered.
	Sent []string
	// Changed is set if the page is known to have changed.
	Changed bool
	// Filled is set for a fill in which every key is right, and Unmatched for one with a key that named no field.
	Filled, Unmatched bool
	// Aside is set for a right fill beside which the page sent something that proves
	// nothing, such as a preview. Whether that falls within the call is a matter of timing.
	Aside bool
}

// Submit is a verdict, with the button that was pressed and the address that it led to.
type Submit acting.Submit

// Wrote reports whether a request was made that changes something.
func (s *Submit) Wrote() bool { return s != nil && s.Request != nil && !s.Lookup }

// idle reports whether the page sent something by itself that proves nothing.
func (s *Submit) idle() bool { return s.Formless && s.Button == "" && s.Verdict == workflow.Uncertain }

// ownOutcome is the result of a tool that only submits. Others have theirs as a field.
type ownOutcome = acting.Outcome

// Read takes a typed result apart. Any other gives the zero Result.
func Read(typed json.RawMessage) Result {
	var r struct {
		ownOutcome
		Outcome       *acting.Outcome
		Element       *browser.Description
		Mutated       bool
		Page          json.RawMessage
		Fields        []json.RawMessage
		Dialogs       []json.RawMessage
		Opened        struct{ Tab string }
		Sent          []string
		Filled, Total int
		Keys          []struct{ Verdict forms.Verdict }
	}
	_ = json.Unmarshal(typed, &r) // a field of another shape stays empty
	outcome := cmp.Or(r.Outcome, &r.ownOutcome)
	result := Result{
		Submit: (*Submit)(outcome.Submit), Element: r.Element, Dialogs: len(r.Dialogs), Opened: r.Opened.Tab, Sent: r.Sent,
		Changed: r.Mutated || r.Page != nil || len(r.Fields) > 0, Filled: r.Total > 0 && r.Filled == r.Total,
	}
	if s := result.Submit; s != nil {
		result.Verdict, result.Aside = tool.Verdict(s.Verdict), result.Filled && s.idle()
	}
	if outcome.Expect != nil {
		result.Findings = outcome.Expect.Findings
	}
	for _, key := range r.Keys {
		result.Unmatched = result.Unmatched || key.Verdict == forms.Unmatched
	}
	return result
}

// Of reads a result that has not been encoded yet.
func Of(result tool.Result) Result {
	typed, _ := json.Marshal(result) // the dispatcher reports a result that does not encode
	return Read(typed)
}
