package workflow

import (
	"slices"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

var (
	onward, review, affirm = words.Named("onward"), words.Named("review"), words.Named("affirm")
	another, codes         = words.Named("another"), words.Named("codes")
)

// goesOn reports whether the page plainly asks for more, whatever else it shows.
func (t *trial) goesOn() bool {
	if t.Account != nil && !t.Account.Maybe {
		return t.signInGoesOn()
	}
	if t.awaitsYes() || t.Account != nil && t.signInGoesOn() {
		return true
	}
	if t.Page.NewFields == 0 || t.Formless {
		return false
	}
	unconfirmed := t.page.confirmation == ""
	switch {
	case t.Page.SignIn:
		return unconfirmed && !t.hasSecret() && (t.pressedOnward() || t.signsIn())
	case t.Page.Stepper && unconfirmed, slices.ContainsFunc(t.Page.Notices, countsSteps):
		return true
	case t.pressedOnward():
		return t.page.form != formCleared && unconfirmed || t.Page.NewRequired > 0
	}
	const longestCode = 8 // boxes
	brief := t.page.short && t.Page.NewFields <= longestCode
	return t.page.form == formGone && brief && t.asksForCode()
}

// NamesOnward reports whether a button is named like "Next".
func NamesOnward(button string) bool { return onward.In(words.Fold(button)) }

func (o *Observation) pressedOnward() bool { return NamesOnward(o.Button) }

// awaitsYes reports whether the page shows the values back, or asks a question, and waits for a yes.
func (t *trial) awaitsYes() bool {
	firm := slices.ContainsFunc(t.Page.Buttons, func(name string) bool {
		folded := words.Fold(name)
		return folded != "ok" && (affirm.Starts(folded) || affirm.Ends(folded)) && !another.In(folded)
	})
	asked := slices.ContainsFunc(t.page.unread, func(n Notice) bool { return review.In(words.Fold(n.Text)) })
	if asked && (firm || t.Page.Asks) {
		return true
	}
	fieldless := t.page.form == formGone && t.Page.NewFields == 0 && t.page.short
	summary := firm && fieldless && (t.page.echoes || t.pressedOnward())
	return t.page.confirmation == "" && (t.Page.Asks && t.page.form != formKept || summary)
}

// countsSteps recognises the heading "Step 2 of 3" in any language.
func countsSteps(n Notice) bool {
	numbers := digits(n.Text)
	partOfWhole := len(numbers) == 2 && numbers[0] > '1' && numbers[0] <= numbers[1]
	return n.Mark == MarkHeading && !n.Old && partOfWhole && !holds(n.Text, numbers)
}

// asksForCode goes by the new fields' labels and the text around them. A link or a tab named "Code" asks nothing.
func (t *trial) asksForCode() bool {
	namesOne := func(label string) bool { return codes.In(words.Fold(label)) || words.Fold(label) == "code" }
	speaksOfOne := func(n Notice) bool { return !n.Old && n.Mark != MarkData && codes.In(words.Fold(n.Text)) }
	return slices.ContainsFunc(t.Page.Labels, namesOne) || slices.ContainsFunc(t.Page.Notices, speaksOfOne)
}

// showsNextForm reports whether a page of little else has a new form in the old one's place.
// Values that stand above it may be a summary of the steps so far.
func (t *trial) showsNextForm() bool {
	return t.page.form == formGone && t.mostlyAsks() && t.Page.NewFields > 1 && !t.Page.SignIn
}

// mostlyAsks tells a step from a record's page in an app, which has fields too.
func (t *trial) mostlyAsks() bool {
	return t.page.confirmation == "" && (t.page.bare || t.page.short && t.Page.NewRequired > 0)
}

// showsFieldsInstead is the next step of a page that shows no effect, and nothing much but new fields.
func (t *trial) showsFieldsInstead() bool {
	if len(t.main) == 0 && t.Page.Dialog && len(t.Page.Buttons) > 1 && t.page.confirmation == "" {
		return true
	}
	cameBack := t.Page.NewDocument && t.page.form != formGone
	if t.Page.NewFields == 0 || t.Page.SignIn || t.Formless || cameBack {
		return false
	}
	return (t.mostlyAsks() || len(t.main) == 0) && t.page.form != formCleared && !t.sent.differsNow
}
