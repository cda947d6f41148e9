package script

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/readback-mcp/readback/mcpserver/internal/step"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// goesOn reports whether a reply is a success, or a step towards one.
func goesOn(answer tool.Reply) bool {
	return answer.Outcome == tool.OutcomeOK || answer.Verdict == tool.NextStep
}

// unmet says how a reply falls short. With no want, it must be a success. The verdict on a write counts before that on
// its checks, and those must hold as well.
func (c Call) unmet(answer tool.Reply) *Failure {
	short := func(expected string) *Failure {
		return &Failure{Expected: expected, Happened: tool.Unfence(answer.Text)}
	}
	result, got := step.Read(answer.Result), answer.Verdict
	if aboutChecks := c.Want == tool.Expected || c.Want == tool.NotAsExpected; result.Submit != nil && !aboutChecks {
		got = result.Verdict
	}
	if c.Want != "" && got != c.Want {
		return short(string(c.Want))
	}
	for _, finding := range result.Findings {
		if !finding.Holds && c.Want != tool.NotAsExpected {
			return short(fmt.Sprintf("that %q holds", finding.Check))
		}
	}
	mustSucceed := c.Want == "" || c.Want == tool.Accepted
	if mustSucceed && !goesOn(answer) && !c.onlyFilled(result) {
		return short(cmp.Or(string(c.Want), "success, as the call has no want="))
	}
	return nil
}

// onlyFilled reports whether the call was to fill and no more, and did so beside a request that proves nothing.
func (c Call) onlyFilled(result step.Result) bool {
	var asked struct {
		Submit bool
		Button string
	}
	_ = json.Unmarshal(c.Args, &asked) // the tool has taken them
	return result.Aside && !asked.Submit && asked.Button == ""
}
