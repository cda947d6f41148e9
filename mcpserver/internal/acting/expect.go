package acting

import (
	"errors"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// Expectations are the outcomes of an action's checks.
type Expectations struct {
	Findings []workflow.Finding `json:"findings"`

	accepted bool // the action's write has a proof of its own
}

// Render writes the verdict on the checks, and what was found instead.
func (e *Expectations) Render(text *tool.Text) {
	held, unread := 0, false
	for _, f := range e.Findings {
		if unread = unread || f.Unread; f.Holds {
			held++
		}
	}
	switch verdict := workflow.JudgeChecks(e.Findings); {
	case verdict == workflow.Expected:
		text.Verdict(tool.Expected, "%d/%d", held, len(e.Findings))
	case verdict == workflow.NotAsExpected:
		text.Verdict(tool.NotAsExpected, "(%d/%d hold)", held, len(e.Findings))
	case unread:
		text.Verdict(tool.Uncertain, ": a check could not be made")
	case !e.accepted:
		text.Verdict(tool.Uncertain, ": no check shows that anything was done")
	}
	RenderFindings(text, e.Findings)
}

// RenderFindings writes a line for each check that fails or proves nothing.
func RenderFindings(text *tool.Text, findings []workflow.Finding) {
	for _, f := range findings {
		switch {
		case f.Already:
			text.Line("- %s was already true before, so it proves nothing", f.Check)
		case f.Unread:
			text.Line("- %s is unknown: %s", f.Check, tool.Clip(f.Actual, messageLength))
		case !f.Holds && f.Actual != "":
			text.Line("- %s is false: %s", f.Check, tool.Clip(f.Actual, messageLength))
		case !f.Holds:
			text.Line("- %s is false", f.Check)
		}
	}
}

// ParseChecks reads expectations, and words the error if one cannot be read.
func ParseChecks(sources []string) ([]workflow.Check, error) {
	checks, err := workflow.ParseChecks(sources)
	if bad, ok := errors.AsType[*workflow.CheckError](err); ok {
		return nil, tool.Errorf("bad_argument", "Nothing was done. "+ExpectHelp, "the check %s %s", tool.Clip(bad.Source, 80), tool.Own(bad.Reason))
	}
	return checks, err
}
