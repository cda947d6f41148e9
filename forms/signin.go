package forms

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// A Credential is what [SignIn] enters. Its secrets go only into pages of its Origin.
type Credential struct {
	// Origin is a scheme, a host and a port, such as https://example.org.
	Origin             string
	Username, Password string
	// Code, if set, returns the current one-time code.
	Code func(context.Context) (string, error)
}

// A SignInResult is the verdict on the last step of a sign-in.
type SignInResult struct {
	*Submission
	// Sent lists which of "username", "password" and "code" were submitted.
	Sent []string
	// Field is the label of the field that a verdict's reason ends in.
	Field string
	// PasswordNames are the names under which the password may have travelled.
	PasswordNames []string
}

// ErrNoSignIn says that the page shows no form of a sign-in, and no link to one.
var ErrNoSignIn = errors.New("the page shows no sign-in form")

// SignIn signs in on the tab's page, or behind its sign-in link, in one step or
// several. It is judged like any other write: [workflow.Accepted] needs a sign
// of an account, and a cookie or a form that went away is none. No step is sent
// twice, since that can lock an account.
func SignIn(ctx context.Context, tab *browser.Tab, c Credential, care Care) (*SignInResult, error) {
	page, err := findSignIn(ctx, tab, c, care)
	if err != nil {
		return nil, err
	}
	if page.step == nil {
		return nil, ErrNoSignIn
	}
	r := new(SignInResult)
	account := &accountWatch{name: c.Username, origin: c.Origin}
	for {
		if page.step.form.Origin != c.Origin {
			return nil, &browser.SecretError{Rule: browser.SecretOrigin, Want: c.Origin, Got: page.step.form.Origin}
		}
		if reason, field := page.lacks(c); reason != "" {
			r.Submission, r.Field = &Submission{Judgement: workflow.Judgement{Verdict: workflow.NextStep, Reason: reason}}, field.Title()
			return r, nil
		}
		w := newWitness(tab, care)
		w.account, account.sent = account, append(account.sent, page.step.asks())
		if err := r.send(ctx, w, page.step, c); err != nil || r.Verdict != workflow.NextStep {
			return r, err
		}
		if page, err = ReadAccountPage(ctx, tab, c.Origin); err != nil || page.step == nil || !account.isNew(page.step) {
			return r, err
		}
	}
}

// findSignIn follows the page's sign-in link if it has no form.
func findSignIn(ctx context.Context, tab *browser.Tab, c Credential, care Care) (*AccountPage, error) {
	page, err := ReadAccountPage(ctx, tab, c.Origin)
	if err != nil || page.step != nil || page.SignOut || page.SignIn == "" {
		return page, err
	}
	links, err := tab.Matches(ctx, "text="+page.SignIn)
	if err != nil || len(links) == 0 {
		return page, err
	}
	click := func(ctx context.Context) error { return links[0].Element.Click(ctx, browser.ClickOptions{}) }
	if _, err := Act(ctx, tab, ActOptions{Care: Care{Allow: care.Allow}, Clicks: true, Watch: browser.WatchOptions{NoText: true}}, click); err != nil {
		return nil, err
	}
	return AwaitAccountPage(ctx, tab, c.Origin, func(page *AccountPage) bool { return page.step != nil })
}

// AwaitAccountPage reads the page until enough holds, for up to 2 s.
func AwaitAccountPage(ctx context.Context, tab *browser.Tab, origin string, enough func(*AccountPage) bool) (*AccountPage, error) {
	for deadline := time.Now().Add(signInGrace); ; time.Sleep(lookAgain) {
		page, err := ReadAccountPage(ctx, tab, origin)
		if err != nil || enough(page) || time.Now().After(deadline) {
			return page, err
		}
	}
}

// lacks says what the page's step wants and the credential cannot give.
func (p *AccountPage) lacks(c Credential) (reason string, field *Field) {
	s := p.step
	texted := sentWords.in(p.text) && !appWords.in(p.text) // and so not the code that an authenticator makes
	switch {
	case s.user != nil && c.Username == "" && s.user.Empty():
		return "the credential has no username: type it, then sign in from that page. The field is", s.user
	case s.password != nil && c.Password == "":
		return "the credential has no password. The field is", s.password
	case s.password == nil && s.code != nil && (c.Code == nil || texted):
		return "the site wants a code that the credential cannot make: ask the user for it, then fill", s.code
	}
	return "", nil
}

// send fills a step and submits it.
func (r *SignInResult) send(ctx context.Context, w *witness, s *signInStep, c Credential) (err error) {
	var entries []Entry
	var parts []string
	add := func(f *Field, part, text string) {
		if f != nil && text != "" {
			entries, parts = append(entries, Entry{Key: f.Ref, Values: []string{text}, Origin: c.Origin, Secret: f != s.user}), append(parts, part)
		}
	}
	code := ""
	if s.code != nil && c.Code != nil {
		if code, err = c.Code(ctx); err != nil {
			return err
		}
	}
	add(s.user, "username", c.Username)
	add(s.password, "password", c.Password)
	add(s.code, "code", code)
	if s.password != nil {
		r.PasswordNames = s.password.Names
	}
	var report *Report
	fill := func(ctx context.Context) (err error) {
		report, err = Fill(ctx, w.tab, entries, FillOptions{Form: s.form.Ref, NoReadBack: w.NoReadBack})
		return err
	}
	r.Submission = nil
	if s.asks() == "code" { // code boxes often send themselves
		outcome, err := w.act(ctx, ActOptions{Code: code, Watch: browser.WatchOptions{NoText: true}}, fill)
		if err != nil {
			return err
		}
		r.Submission = outcome.Submission
	} else if err := fill(ctx); err != nil {
		return err
	}
	if r.Submission == nil {
		if at := slices.IndexFunc(report.Results, func(r Result) bool { return !r.Verdict.OK() }); at >= 0 {
			r.unfilled(report.Results[at])
			return nil
		}
		next := newWitness(w.tab, w.Care)
		next.account = w.account
		if r.Submission, err = next.submit(ctx, s.form.Ref, s.button); err != nil {
			return err
		}
	}
	if r.Changes != nil {
		r.Sent = append(r.Sent, parts...)
	}
	return nil
}

func (r *SignInResult) unfilled(wrong Result) {
	r.Submission = notSubmitted("the form changed while it was filled", nil, nil)
	if wrong.Field != nil {
		r.Reason, r.Field = "this field did not keep its value:", wrong.Field.Title()
	}
}
