package ledger

import (
	"strings"

	"github.com/readback-mcp/readback/extract"
)

// A judgement is a match after the rules on what counts as evidence.
type judgement struct {
	extract.Match
	hasTyped bool
}

func (j judgement) verified() bool { return j.Verdict == extract.Verified }

func refused(reason extract.Reason) judgement {
	return judgement{Match: extract.Match{Verdict: extract.NotVerified, Reason: reason}}
}

func (e *entry) judge(quote string) judgement {
	s := e.current
	if !onWeb(s.URL) {
		return refused(NotOnWeb)
	}
	j := judgement{Match: e.seen().check(quote)}
	if j.Verdict == extract.NotVerified && e.styling.hides() && s.check(quote).Verdict == extract.Verified {
		j.Reason = Hidden
	}
	if j.verified() && e.styling.mayHide(quote) {
		return refused(MaybeHidden)
	}
	if !j.verified() || e.untouched == s {
		return j
	}
	if e.untouched != nil && e.untouched.check(quote).Verdict == extract.Verified {
		return j
	}
	if s.Scripted {
		return refused(AgentScript)
	}
	if extract.Overlap(quote, e.typed...) >= 0.5 {
		return refused(AgentTyped)
	}
	words := extract.Prepare(quote)
	for _, text := range e.typed {
		if words.Contains(text) {
			// A word or two may be a search term that the page had anyway; more is the agent's statement.
			if len(strings.Fields(text)) > 3 {
				return refused(AgentTyped)
			}
			j.hasTyped = true
		}
	}
	return j
}

// backs is judge without the search for the closest sentence, which takes far longer.
func (e *entry) backs(quote string) bool {
	return e.seen().contains(quote) && e.judge(quote).verified()
}
