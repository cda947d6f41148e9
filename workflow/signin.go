package workflow

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/wire"
	"github.com/readback-mcp/readback/workflow/internal/words"
)

// Account is what was seen of a sign-in.
type Account struct {
	// Name is the username, if it is known.
	Name string
	// Before and After are what the page offered.
	Before, After Offer
	// NewSession is set if a cookie or a stored value is new.
	NewSession bool
	// AsksAgain is set if the page wants what was just sent, and AsksMore if it wants a password or a code that was not.
	AsksAgain, AsksMore bool
	// Maybe is set if the form, a lone code or password, may be for some other write.
	Maybe bool
}

// A Link is a control with the address that it leads to, if it has one.
type Link struct {
	Name, Target string
	Hidden       bool
}

// Offer is what a page's controls say of being signed in.
type Offer struct {
	// SignOut is set if a control that signs out is visible, and MenuSignOut if one is hidden.
	SignOut, MenuSignOut bool
	// SignIn is the name of a visible control that leads to a sign-in.
	SignIn string
}

var (
	signIn, signOut, signInPaths      = words.Named("sign-in"), words.Named("sign-out"), words.Named("sign-in-paths")
	otherAccounts, gatePaths, pending = words.Named("other-accounts"), words.Named("gate-paths"), words.Named("pending")
)

// OfferOf reads a page's controls.
func OfferOf(links []Link) (offer Offer) {
	for _, link := range links {
		name, target := words.Fold(link.Name), words.Split(route(link.Target))
		brief := strings.Count(name, " ") < 4
		switch {
		case brief && signOut.In(name), signOut.In(target), signOut.In(commandOf(link.Target)):
			offer.SignOut, offer.MenuSignOut = offer.SignOut || !link.Hidden, offer.MenuSignOut || link.Hidden
		case link.Hidden, offer.SignIn != "", name == "", otherAccounts.In(name):
		case brief && (signIn.In(name) || signIn.Ends(target)):
			offer.SignIn = link.Name
		}
	}
	return offer
}

// NamesSignIn reports whether a button, a heading or a path speaks of signing in.
func NamesSignIn(text string) bool { return signIn.In(words.Split(text)) }

// route returns an address's path, with the part of its fragment that an app routes by.
func route(address string) string {
	parsed := parseURL(address)
	fragment, _, _ := strings.Cut(parsed.Fragment, "?")
	return parsed.Path + " " + fragment
}

// commandOf returns the words by which a query may tell a front controller what to do. An address to return to is none.
func commandOf(address string) (command string) {
	for _, p := range wire.Query(address) {
		if !strings.Contains(p.Value, "/") {
			command += " " + words.Split(p.Value)
		}
	}
	return strings.TrimSpace(command)
}

// atGate reports whether the page is named like one on the way in.
func (t *trial) atGate() bool {
	return t.Page.URL != t.Page.From && gatePaths.In(words.Split(t.beyond(t.Page.URL)+" "+parseURL(t.Page.URL).Fragment))
}

// signInGoesOn reports whether the site wants more before it lets the user in.
func (t *trial) signInGoesOn() bool {
	// Inside an app, which gets all sorts of data with the new session, only a heading can hold
	// the user back: a tip may well say "confirm".
	inApp := t.Account.After.MenuSignOut && t.Page.NewFields > 0 && len(keep(slices.Concat(t.reads, t.polls), t.servesAccount)) > 2
	inside := inApp || t.Account.After.SignOut
	held := slices.ContainsFunc(t.Page.Notices, func(n Notice) bool {
		prominent := n.Mark == MarkHeading || t.page.short && n.Mark != MarkData && !inside
		return !n.Old && prominent && pending.In(words.Fold(n.Text))
	})
	return t.Account.AsksMore || held && !t.Account.AsksAgain
}

// signedIn names the effect of a sign-in. That the form has gone and a cookie
// is set is none: both also happen on the way to one more step.
func (t *trial) signedIn() Effect {
	a := t.Account
	offered := a.After.SignOut && !a.Before.SignOut || a.After.MenuSignOut && !a.Before.MenuSignOut
	switch {
	case t.Expected && !a.AsksAgain:
		return EffectExpected
	case a.AsksAgain && !offered && t.page.confirmation == "", t.atGate() && t.page.short:
		return ""
	case offered:
		return EffectChanged
	case !a.NewSession, a.After.SignIn != "" && !a.AsksAgain:
		return ""
	case slices.ContainsFunc(slices.Concat(t.reads, t.polls), t.servesAccount) && t.page.form == formGone:
		return EffectReturned
	case len(t.page.unread) > 0 || t.page.working:
		return ""
	case t.page.confirmation != "":
		return EffectStated
	case slices.ContainsFunc(t.page.content, t.namesAccount):
		return EffectShown
	case t.kept.found:
		return EffectReadBack
	}
	return ""
}

// servesAccount reports whether the page went on to get data with the new session.
func (t *trial) servesAccount(c *call) bool {
	ownRecord := slices.ContainsFunc(c.answer.Records, func(record []wire.Param) bool {
		return slices.ContainsFunc(record, func(p wire.Param) bool { return p.Value != "" && strings.EqualFold(p.Value, t.Account.Name) })
	})
	served := !c.Document && c.objection() == nil
	return served && (c.Authorized || ownRecord && len(t.page.unread) == 0)
}

func (t *trial) namesAccount(n Notice) bool {
	return holds(n.Text, t.Account.Name) && !words.IsSentence(n.Text) && (n.Mark == MarkData || !t.page.short)
}

// askedAgain is the refusal of a sign-in whose form the server has sent back.
func askedAgain(t *trial) bool {
	again := t.Account != nil && !t.Account.Maybe && t.Account.AsksAgain && t.Page.NewDocument
	return again && t.rule(NotAccepted, "the site asks to sign in again", t.explain(t.decisive())...)
}

// signsIn reports whether the submitted form is itself a step of signing in.
func (t *trial) signsIn() bool {
	named := signInPaths.Ends(words.Split(parseURL(t.Page.From).Path))
	byButton := signIn.Starts(words.Fold(t.Button)) || t.pressedOnward() && named
	return t.Account != nil || t.filled() <= 1 && byButton
}

// endedAtSignIn reports whether the write ended at a sign-in page instead of its goal.
func (t *trial) endedAtSignIn() bool {
	c := t.decisive()
	named := func(address string) bool { return signInPaths.In(words.Split(t.beyond(address))) }
	swallowed := !c.Shown && !t.Page.SignIn // a script got the answer, and shows none of it
	redirected := len(c.Redirects) > 0 && named(c.FinalURL) && !named(c.URL)
	switch {
	case t.signsIn(), signOut.In(words.Fold(t.Button)), signOut.In(c.names):
		return false
	case swallowed && (redirected || c.answer.SignIn && !t.hasSecret()):
		return true
	case !t.Page.SignIn && (!named(t.Page.URL) || t.page.form != formGone):
		return false
	case t.page.confirmation != "" && (t.hasSecret() || c.Shown || !redirected):
		return false // "Account created. Please sign in."
	}
	// Signing up and changing a password lead to the sign-in page; but only a bounce asks to come back to the form.
	asksBack := slices.ContainsFunc(wire.Query(t.Page.URL), func(p wire.Param) bool {
		path := parseURL(p.Value).Path
		return path != "" && (path == c.address.Path || path == parseURL(t.Page.From).Path)
	})
	mayBeItsNextStep := t.filled() <= 1 && !named(t.Page.URL) && t.pressedOnward()
	return asksBack || len(t.page.complaints) > 0 || !t.hasSecret() && !mayBeItsNextStep
}

// JudgeSignedIn gives the verdict on a page that offered to sign out before
// anything was sent. own says that the account is known to be the one that is wanted.
func JudgeSignedIn(own bool) Judgement {
	t := new(trial)
	if own {
		t.accept(EffectShown, "it was so already: the page offers to sign out")
	} else {
		t.doubt(PartEffect, "some account is signed in already, and the page does not say which")
	}
	return t.j
}

// JudgeSession gives the verdict on a restored session, by the same evidence as
// a sign-in. The page's notices are set against how it was without the session,
// and wasRefused says that it then turned the visitor away.
func JudgeSession(page Page, account Account, wasRefused bool) Judgement {
	o := &Observation{Page: page, Account: &account, folds: map[string]folded{}}
	t := hear(o)
	turnedAway := account.AsksAgain || account.After.SignIn != "" && !account.After.SignOut
	effect := t.signedIn()
	if effect == "" && wasRefused && len(t.page.complaints) == 0 {
		effect = EffectChanged
	}
	switch {
	case page.Status >= statusServerError:
		t.rule(Failed, "the server failed")
	case turnedAway, page.Status == statusUnauthorized, page.Status == statusForbidden:
		t.rule(NotAccepted, "the site asks to sign in, so the saved session has ended")
	case t.page.state == against && !account.After.SignOut:
		t.rule(NotAccepted, "", t.page.objections...)
	case t.signInGoesOn():
		t.rule(NextStep, "")
	case effect != "" && page.Status < statusBadRequest:
		t.accept(effect, "")
	default:
		t.doubt(PartEffect, "the session was restored, but nothing shows a signed-in account")
	}
	return t.j
}
