package workflow

// stance is what a witness says of a write. Ignorance is the zero value, and proves nothing.
type stance int

const (
	unread stance = iota
	inFavour
	against
)

// evidence is what was found of one effect.
type evidence struct {
	found bool
	// whole is set if it covers every value that can be compared.
	whole bool
}

// effects are tried in order. One that is firm does not rest on the page's
// goodwill, so it can stand while a message is unread.
var effects = []struct {
	name Effect
	firm bool
	find func(*trial) evidence
}{
	{EffectReturned, true, (*trial).returnedRecord},
	{EffectReadBack, true, func(t *trial) evidence { return t.kept.evidence }},
	{EffectShown, false, (*trial).shownRecord},
	{EffectStated, false, (*trial).statedSuccess},
	{EffectChanged, false, (*trial).changedSubject},
	{EffectExpected, true, (*trial).expectationMet},
}

// proven puts the three parts of the proof together.
func proven(t *trial) bool {
	// A service worker hides whether it passed the request on, but the server itself can tell.
	reached := t.sent.state == inFavour || t.sent.answerer == ByServiceWorker && t.kept.whole
	if !reached || t.answered.state != inFavour || t.page.state == unread {
		return false
	}
	effect := t.effect()
	if effect == "" {
		return false
	}
	t.j.Receipt = t.receipt()
	if t.Account != nil && effect != EffectStated && !t.page.announced {
		t.j.Confirmation = "" // a whole app has just been drawn
	}
	switch {
	case t.j.Lookup:
		return t.accept(effect, "a lookup, not a write")
	case t.doubled():
		return t.accept(effect, "but the page sent it twice")
	}
	return t.accept(effect, "")
}

// accept is the only place where a verdict becomes Accepted.
func (t *trial) accept(effect Effect, remark string) bool {
	t.j.Effect = effect
	return t.rule(Accepted, remark)
}

// effect names the first effect that the doubts of the case leave standing.
func (t *trial) effect() Effect {
	switch {
	case t.Account != nil && (!t.Account.Maybe || t.signedIn() != ""):
		return t.signedIn()
	case t.j.Lookup && t.showsResults():
		return EffectShown
	}
	for _, e := range effects {
		found := e.find(t)
		// Half the values, under a message that is not understood, is how a partial refusal looks.
		calm := !t.page.uneasy || t.kept.bylined
		sure := e.firm && (found.whole || calm && !t.decisive().Opaque)
		if found.found && (sure || !t.inDoubt()) {
			return e.name
		}
	}
	return ""
}

// inDoubt reports whether something was left unread or unfinished that could be a refusal.
func (t *trial) inDoubt() bool {
	onThePage := len(t.page.unread) > 0 || t.page.working || t.showsNextForm()
	return onThePage || t.answered.doubt != "" || t.kept.unmoved
}

// missingEffect says why no effect counts.
func (t *trial) missingEffect() string {
	switch {
	case t.page.state == unread:
		return "the server answered, but the page could not be read"
	case t.answered.doubt != "":
		return t.answered.doubt
	case t.page.working:
		return "the server answered, but the page is still working"
	case t.Account != nil:
		return "nothing shows a signed-in account"
	case t.j.Lookup:
		return "the form only asked for a page, and that shows no result"
	case t.kept.lacks, t.kept.unmoved:
		return "no effect was seen: the server, asked again, does not show the values"
	case t.Page.NewDocument && t.page.form == formKept:
		return "no effect was seen: the form came back"
	}
	return "the server raised no objection, but no effect was seen"
}
