package forms

import (
	"context"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// An AccountPage is what a page shows of being signed in.
type AccountPage struct {
	workflow.Offer
	URL    string
	Status int

	notices []drawn
	text    string
	step    *signInStep
}

// ReadAccountPage reads the tab's page. Of several sign-in forms, one of origin is preferred.
func ReadAccountPage(ctx context.Context, tab *browser.Tab, origin string) (*AccountPage, error) {
	w := &witness{tab: tab, account: new(accountWatch)}
	w.intent = w.formless(tab.Main())
	for tries := 0; ; tries++ { // the page may be replaced meanwhile
		all, err := Inspect(ctx, tab)
		var now sight
		if err == nil {
			now, err = w.look(ctx, tab, false, nil)
		}
		if err == nil {
			return accountPageOf(tab, all, &now, origin), nil
		}
		if tries == 2 || !gone(err) {
			return nil, err
		}
	}
}

func accountPageOf(tab *browser.Tab, all []Form, now *sight, origin string) *AccountPage {
	p := &AccountPage{Offer: workflow.OfferOf(now.Links), URL: tab.URL(), notices: now.Notices}
	for _, r := range tab.Log().Requests {
		if isPage(r) {
			p.Status = r.Status
		}
	}
	var text strings.Builder
	for _, n := range now.Notices {
		text.WriteString(n.Text + "\n")
	}
	p.text = text.String()
	p.step = findStep(all, p, origin)
	return p
}

// HasForm reports whether the page has a step of a sign-in on origin.
func (p *AccountPage) HasForm(origin string) bool {
	return p.step != nil && p.step.form.Origin == origin
}

// SignedOut reports whether the page turns a visitor away, or asks them to sign in.
func (p *AccountPage) SignedOut() bool {
	asks := !p.SignOut && (p.step != nil || p.SignIn != "")
	return asks || p.Status == 401 || p.Status == 403
}

// SignedIn reports whether the page offers to sign out, and asks for no username.
func (p *AccountPage) SignedIn() bool {
	return p.SignOut && (p.step == nil || p.step.user == nil && p.step.password != nil)
}

// Names reports whether the page shows a username.
func (p *AccountPage) Names(username string) bool { return workflow.Mentions(p.text, username) }

// JudgeRestored gives the verdict on a session that was put into the browser,
// from the same page as it was without the session and as it is with it.
func JudgeRestored(without, with *AccountPage, username string) workflow.Judgement {
	w := &witness{before: sight{Notices: without.notices}}
	page := workflow.Page{From: with.URL, URL: with.URL, NewDocument: true, Status: with.Status, Notices: w.notices(&sight{Notices: with.notices}, true)}
	account := workflow.Account{Name: username, After: with.Offer, NewSession: true, AsksAgain: with.step != nil && !with.SignOut}
	return workflow.JudgeSession(page, account, without.SignedOut())
}

// accountWatch follows a sign-in over its steps.
type accountWatch struct {
	name, origin string
	sent         []string // what each step asked for
	maybe        bool     // the form may be for something else
	tokens       []string // the browser's cookies and stored values before the first step
	begun        bool
}

func (a *accountWatch) isNew(s *signInStep) bool {
	return s.asks() != "username" && !slices.Contains(a.sent, s.asks())
}

// beginAccount starts to follow a sign-in, if the form is a step of one.
func (w *witness) beginAccount(ctx context.Context) error {
	if form := w.intent.form; w.account == nil && form != nil {
		step, _ := stepOf(form, &AccountPage{URL: w.from})
		if step == nil || !step.provesWho() {
			return nil
		}
		w.account = &accountWatch{origin: form.Origin, sent: []string{step.asks()}, maybe: step.user == nil}
		if step.user != nil {
			w.account.name = single(step.user.Value)
		}
	}
	if w.account == nil || w.account.begun {
		return nil
	}
	var err error
	w.account.begun = true
	w.account.tokens, err = tokensOf(ctx, w.tab)
	return err
}

// tokensOf lists everything in which a site could keep a session.
func tokensOf(ctx context.Context, tab *browser.Tab) (tokens []string, err error) {
	cookies, err := tab.Browser().Cookies(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range cookies {
		tokens = append(tokens, c.Value)
	}
	stored, _ := tab.Main().Storage(ctx) // a page without an origin has none
	for _, item := range slices.Concat(stored.Local, stored.Session) {
		tokens = append(tokens, item[1])
	}
	return tokens, nil
}

func (w *witness) testifyAccount(ctx context.Context, tab *browser.Tab, after []Form, now *sight) (*workflow.Account, error) {
	watch := w.account
	if watch == nil {
		return nil, nil
	}
	page := accountPageOf(tab, after, now, watch.origin)
	account := &workflow.Account{Name: watch.name, Before: workflow.OfferOf(w.before.Links), After: page.Offer, Maybe: watch.maybe}
	if account.Before.SignOut && watch.maybe {
		return nil, nil // a password that confirms some other write
	}
	if s := page.step; s != nil {
		// A code field beside a sign-out control may well be a setting, unless the page has little else.
		const shortPage = 400 // bytes
		onTheWay := !page.SignOut || s.password == nil && len(page.text) <= shortPage
		account.AsksMore, account.AsksAgain = watch.isNew(s) && onTheWay, !watch.isNew(s) && !page.SignOut
	}
	tokens, err := tokensOf(ctx, tab)
	account.NewSession = slices.ContainsFunc(tokens, func(token string) bool { return !slices.Contains(watch.tokens, token) })
	return account, err
}
