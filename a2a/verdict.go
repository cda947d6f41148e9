package a2a

import "github.com/readback-mcp/readback/workflow"

// A verdict is a reply's deciding one. Those on a submit are package workflow's.
type verdict = workflow.Verdict

// The other verdicts that decide what a task does next.
const (
	pageRead         verdict = "READ"
	pageChallenges   verdict = "CHALLENGE"
	quoteVerified    verdict = "VERIFIED"
	fieldFilled      verdict = "FILLED"
	fieldReformatted verdict = "REFORMATTED"
	callBlocked      verdict = "BLOCKED"
	callFailed       verdict = "ERROR"
)

func (r Reply) verdict() verdict { return verdict(r.Verdict) }

// opened reports whether a navigation led to a page that can be used.
func (r Reply) opened() bool {
	v := r.verdict()
	return v != callFailed && v != callBlocked && v != pageChallenges
}

// isWrong reports whether the key found its field, and that does not hold the value.
func (k filledKey) isWrong() bool {
	return k.Ref != "" && k.Verdict != fieldFilled && k.Verdict != fieldReformatted
}
