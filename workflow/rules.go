package workflow

import (
	"slices"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// A rule gives a verdict and returns true, or leaves the case to the next one.
type rule func(*trial) bool

// sentRules judge an action that made a request. All but proven can only speak
// against it, and those that stand before proven prevail over any effect.
var sentRules = []rule{
	answerObjects,
	bounced,
	askedAgain,
	challenged,
	pageObjects,
	endedInError,
	askedFirst,
	asksForMore,
	preparesADialog,
	valuesDiffer,
	valuesCameBackOtherwise,
	proven,
	complained,
	stoppedByACheck,
	showsOnlyNewFields,
	unproven,
}

// unsentRules judge a submit that no request carried.
var unsentRules = []rule{
	askedFirst,
	preludeFailed,
	refusedByThePage,
	asksForMore,
	showsOnlyNewFields,
	stoppedByValidation,
	nothingSent,
}

func answerObjects(t *trial) bool {
	found := t.answered.objection
	if found == nil {
		return false
	}
	t.j.Request, t.j.Partial = found.call.request(), t.answered.partial
	if found.call.Pending {
		t.j.Awaits, t.j.Open = found.call.ID, true
	}
	if found.verdict == Uncertain {
		t.j.Missing = PartAnswered
	}
	t.noteSaved()
	return t.rule(found.verdict, found.reason, t.explain(found.call)...)
}

func bounced(t *trial) bool {
	return t.endedAtSignIn() && t.rule(NotAccepted, "the site asked to sign in instead", slices.Concat(t.page.objections, t.page.complaints)...)
}

func challenged(t *trial) bool {
	return t.Page.Challenge && t.doubt(PartEffect, "a check for bots stands in place of the answer")
}

// pageObjects believes an objection, unless there is evidence for the write as well.
func pageObjects(t *trial) bool {
	objections := t.page.objections
	// The words of a search's results say nothing about the search.
	prominent := slices.ContainsFunc(objections, func(n Notice) bool { return n.marked() || n.Mark == MarkHeading })
	aside := t.j.Lookup && t.page.form != formGone
	// Nor does a list's "Nothing was uploaded yet", once the server has shown a removal.
	aside = aside || t.kept.whole && !t.valued() && t.page.undoes
	if len(objections) == 0 || aside && !prominent {
		return false
	}
	tied := slices.ContainsFunc(objections, func(n Notice) bool { return n.Field != "" })
	// On a short page, the values may only stand in what a refusal says to the user.
	pointed := t.page.short && (prominent || slices.ContainsFunc(objections, func(n Notice) bool { return words.Personal(n.Text) }))
	supported := t.page.confirmation != "" || t.returnedRecord().found || t.shownRecord().found && !pointed
	if t.noteSaved(); t.kept.whole || supported && !tied && !t.j.Partial {
		return t.doubt(PartEffect, "there are signs of both success and failure", objections...)
	}
	return t.rule(NotAccepted, "", objections...)
}

func endedInError(t *trial) bool {
	switch {
	case t.Page.URL != t.Page.From && reportsFailure(t.Page.URL, t.Page.From):
		return t.rule(NotAccepted, "the page went to an error address")
	case t.Page.Status >= statusBadRequest && !t.kept.found:
		return t.doubt(PartEffect, "the page went on to one that failed to load")
	}
	return false
}

func askedFirst(t *trial) bool {
	return t.Page.Declined != "" && !t.j.Carried && t.rule(NeedsConfirmation, "the page asks first", Notice{Text: t.Page.Declined})
}

func asksForMore(t *trial) bool {
	return t.goesOn() && !t.sent.differsNow && t.rule(NextStep, "")
}

// preparesADialog is a button that opens one, and whose request is not yet the form's.
func preparesADialog(t *trial) bool {
	asks := t.Page.Dialog && (t.Page.NewFields > 0 || trailsOff(t.Button))
	unsent := t.sent.state == against && t.decisive().carries == 0
	return asks && unsent && !t.Formless && t.rule(NextStep, "")
}

func valuesDiffer(t *trial) bool {
	if t.sent.state != against {
		return false
	}
	t.j.Differences, t.j.Open = t.sent.differences, t.decisive().carries == 0 || t.page.working
	return t.doubt(PartSent, "the request did not carry the verified values")
}

func valuesCameBackOtherwise(t *trial) bool {
	if t.j.Lookup {
		return false
	}
	t.j.Differences = t.cameBackOtherwise()
	if len(t.j.Differences) == 0 {
		return false
	}
	if t.kept.lacks && complained(t) { // that is why
		t.j.Differences = nil
		return true
	}
	t.noteSaved()
	return t.doubt(PartEffect, "the values were sent, but others came back")
}

// complained takes words such as "is required" for a refusal once nothing else explains them.
func complained(t *trial) bool {
	aboutIt := t.page.form != formGone || t.page.announced || t.Account != nil
	refused := len(t.page.complaints) > 0 && aboutIt && !t.kept.found && !t.j.Lookup
	return refused && t.rule(NotAccepted, "", t.page.complaints...)
}

func showsOnlyNewFields(t *trial) bool {
	return t.showsFieldsInstead() && t.rule(NextStep, "")
}

// unproven says which part of the proof is missing.
func unproven(t *trial) bool {
	t.j.Open = !t.Page.NewDocument || t.page.working
	switch {
	case t.sent.state != inFavour:
		return t.doubt(PartSent, t.sent.gap)
	case t.answered.state != inFavour:
		return t.doubt(PartAnswered, "the server's answer could not be read whole")
	case t.Page.Download != "":
		t.j.Open = false
		return t.doubt(PartEffect, "the answer is a file, and only its content tells the outcome", Notice{Text: t.Page.Download})
	}
	return t.doubt(PartEffect, t.missingEffect())
}

// preludeFailed finds the failure of a request that had to come first, such as one for a token.
func preludeFailed(t *trial) bool {
	for _, c := range slices.Concat(t.reads, t.aside) {
		broke := !c.Pending && (c.Status >= statusServerError || c.Status == 0)
		if broke && t.ownBusiness(c) && t.Page.NewFields == 0 && t.page.confirmation == "" {
			t.j.Request = c.request()
			return t.rule(Failed, "a request that comes before the submit failed, and the values were not sent", t.page.objections...)
		}
	}
	return false
}

func refusedByThePage(t *trial) bool {
	return len(t.page.objections) > 0 && t.rule(NotAccepted, "nothing was sent", t.page.objections...)
}

func stoppedByValidation(t *trial) bool {
	reasons := slices.Concat(t.page.invalid, t.page.complaints)
	t.j.Open = t.page.working
	return len(reasons) > 0 && t.page.confirmation == "" && t.page.form == formKept && t.rule(NotAccepted, "nothing was sent", reasons...)
}

func nothingSent(t *trial) bool {
	t.j.Open = true
	reacted := len(t.page.lines) > 0 || t.Page.URL != t.Page.From || t.page.form != formKept && len(t.Values) > 0
	switch {
	case t.page.working:
		return t.doubt(PartSent, "the page is still working and has sent nothing yet")
	case reacted && len(t.aside) > 0:
		t.j.Request = t.aside[0].request()
		return t.doubt(PartSent, "the values went only to what looks like analytics, an autosave or a check")
	case reacted:
		return t.doubt(PartSent, "the page changed, but nothing was sent")
	}
	return t.rule(NoEffect, "nothing was sent")
}
