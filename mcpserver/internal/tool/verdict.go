package tool

import (
	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/ledger"
	"github.com/readback-mcp/readback/workflow"
)

// Verdict is the word in capitals at the start of a line.
type Verdict string

// The verdicts and notices of the contract. Each that a library gives is spelt there, and converts to these.
const (
	Read      Verdict = "READ"
	NotRead           = Verdict(ledger.NotRead)
	Paywall           = Verdict(research.Paywall)
	Challenge         = Verdict(research.Challenge)
	Changed   Verdict = "CHANGED"
	Attention Verdict = "ATTENTION"
	Partial           = Verdict(extract.Partial)
	Complete          = Verdict(extract.Complete)
	Unknown           = Verdict(extract.Unknown)

	Verified            = Verdict(workflow.Verified)
	NotVerified         = Verdict(workflow.NotVerified)
	TooShort            = Verdict(extract.TooShort)
	Evidence    Verdict = "EVIDENCE"
	Supported           = Verdict(ledger.Supported)
	Traced              = Verdict(ledger.Traced)
	Unsupported         = Verdict(ledger.Unsupported)

	Filled      = Verdict(forms.Filled)
	Reformatted = Verdict(forms.Reformatted)
	Mismatch    = Verdict(forms.Mismatch)
	Unmatched   = Verdict(forms.Unmatched)
	Ambiguous   = Verdict(forms.Ambiguous)
	NoOption    = Verdict(forms.NoOption)
	NotEditable = Verdict(forms.NotEditable)

	Accepted          = Verdict(workflow.Accepted)
	NextStep          = Verdict(workflow.NextStep)
	NotAccepted       = Verdict(workflow.NotAccepted)
	Failed            = Verdict(workflow.Failed)
	Uncertain         = Verdict(workflow.Uncertain)
	NoEffect          = Verdict(workflow.NoEffect)
	NotSubmitted      = Verdict(workflow.NotSubmitted)
	Duplicate         = Verdict(workflow.Duplicate)
	NeedsConfirmation = Verdict(workflow.NeedsConfirmation)

	Blocked       Verdict = "BLOCKED"
	Expected              = Verdict(workflow.Expected)
	NotAsExpected         = Verdict(workflow.NotAsExpected)

	errorVerdict Verdict = "ERROR"
)

// Outcome sorts verdicts for callers that only branch, such as a shell.
type Outcome string

// The outcomes, from best to worst.
const (
	OutcomeOK        Outcome = "ok"
	OutcomeNo        Outcome = "no"
	OutcomeUncertain Outcome = "uncertain"
	OutcomeError     Outcome = "error"
)

// weight ranks a verdict among those of one reply; the last of the heaviest
// decides. A verdict that is not listed counts as a no, never as a success.
func (v Verdict) weight() int {
	switch v {
	case "":
		return -1
	case Paywall, Changed, Attention, Partial, Unknown, Reformatted:
		return 0
	case Read, Complete, Verified, Evidence, Supported, Filled, Accepted, Expected:
		return 1
	case NotAsExpected, NextStep, Challenge:
		return 2
	case Uncertain, Traced:
		return 4
	case errorVerdict:
		return 5
	}
	return 3
}

func (v Verdict) outcome() Outcome {
	switch weight := v.weight(); {
	case v == errorVerdict:
		return OutcomeError
	case v == Uncertain, v == Traced:
		return OutcomeUncertain
	case weight > 1:
		return OutcomeNo
	}
	return OutcomeOK
}
