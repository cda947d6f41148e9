package logintools

import (
	"context"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/vault"
	"github.com/readback-mcp/readback/workflow"
)

const (
	// patience is how long a page that shows nothing telling is given to draw more.
	patience  = 2 * time.Second
	lookAgain = 200 * time.Millisecond
)

// A visit is one call's work with one credential.
type visit struct {
	*Env
	tab     *browser.Tab
	c       vault.Credential
	confirm bool
	result  *loginResult
}

// await looks at the page until enough holds or the patience is used up.
func (v *visit) await(ctx context.Context, enough func(*sight) bool) (*sight, error) {
	for deadline := time.Now().Add(patience); ; {
		page, err := look(ctx, v.tab, v.c.Origin())
		if err != nil || enough(page) || time.Now().After(deadline) {
			return page, err
		}
		select {
		case <-time.After(lookAgain):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (v *visit) open(ctx context.Context, url string) (*sight, error) {
	if _, err := v.tab.Navigate(ctx, url); err != nil {
		return nil, err
	}
	v.Actor.Opened(v.tab)
	return v.await(ctx, func(s *sight) bool { return s.signOut || s.signedOut() || s.names(v.c.Username) })
}

// findForm gets to the first step: on this page, behind its sign-in link, or at the credential's address.
func (v *visit) findForm(ctx context.Context, url string) (page *sight, err error) {
	if url == "" {
		if page, err = look(ctx, v.tab, v.c.Origin()); err == nil && page.step != nil && page.step.form.Origin == v.c.Origin() {
			return page, nil
		}
		url = v.c.URL
	}
	if page, err = v.open(ctx, url); err != nil || page.step != nil || page.signOut || page.signIn == "" {
		return page, err
	}
	links, err := v.tab.Matches(ctx, "text="+page.signIn)
	if err != nil || len(links) == 0 {
		return page, err
	}
	if _, err := v.Actor.Do(ctx, v.tab, acting.Action{NoText: true}, func(ctx context.Context) error {
		return links[0].Element.Click(ctx, browser.ClickOptions{})
	}); err != nil {
		return nil, err
	}
	return v.await(ctx, func(s *sight) bool { return s.step != nil })
}

// signIn goes through the steps. No step is sent twice, since that can lock an account.
func (v *visit) signIn(ctx context.Context, url string) (ruling, error) {
	page, err := v.findForm(ctx, url)
	switch {
	case err != nil:
		return ruling{}, err
	case page.signOut && (page.step == nil || page.step.user == nil && page.step.password != nil):
		if v.c.Username == "" || page.names(v.c.Username) || v.signedIn(v.c.Origin()).name == v.c.Name {
			return ruling{tool.Accepted, "it was so already: the page offers to sign out", ""}, nil
		}
		return ruling{tool.Uncertain, "some account is signed in already, and the page does not say which", ""}, nil
	case page.step == nil:
		return v.challenged(ctx, ruling{}, tool.Errorf("no_form", "Give the sign-in page as url, or fill its form with {{secret:NAME}}", "%s shows no sign-in form", page.url))
	}
	for {
		if stop, err := v.missing(page); stop.verdict != "" || err != nil {
			return stop, err
		}
		last, stop, err := v.send(ctx, page)
		if stop.verdict != "" || err != nil {
			return stop, err
		}
		if v.nextStep(last) {
			page = last.after
			continue
		}
		ruled := last.judge()
		if ruled.verdict == tool.Accepted && !slices.Contains(v.result.Sent, "password") && !slices.Contains(v.result.Sent, "code") && !last.after.signOut {
			ruled = ruling{tool.NextStep, "the site took the username, and asks for no password", ""}
		}
		if ruled.verdict == tool.Accepted {
			return ruled, nil
		}
		v.result.explain(last)
		return v.challenged(ctx, ruled, nil)
	}
}

// nextStep reports whether the page went on to ask for something that has not been sent.
func (v *visit) nextStep(a *attempt) bool {
	s := a.after.step
	// A code field beside a sign-out control may well be a setting, unless the page is on the way in.
	return s != nil && a.status < 500 && !slices.Contains(v.result.Sent, s.asks()) && s.asks() != "username" &&
		(!a.after.signOut || s.password == nil && (authPath.in(a.after.path()) || pendingWords.in(a.after.headings) || len(a.after.text) <= shortPage))
}

// challenged puts a bot check in place of the outcome that it explains.
func (v *visit) challenged(ctx context.Context, ruled ruling, err error) (ruling, error) {
	if kind, _ := v.tab.Challenge(ctx); kind != "" { // a page that cannot be asked shows none
		return ruling{tool.NotAccepted, "the page wants proof of being a person, which wait_for_human can get", ""}, nil
	}
	return ruled, err
}

// missing says what a step wants and the credential cannot give.
func (v *visit) missing(page *sight) (ruling, error) {
	s := page.step
	switch {
	case s.form.Origin != v.c.Origin():
		return ruling{}, wrongOrigin(v.c.Origin(), s.form.Origin)
	case s.user != nil && v.c.Username == "" && s.user.Empty():
		return ruling{tool.NextStep, "the credential has no username: type it, then call login without url. The field is", s.user.Title()}, nil
	case s.password != nil && v.c.Password == "":
		return ruling{tool.NextStep, "the credential has no password. The field is", s.password.Title()}, nil
	case s.password == nil && s.code != nil && (v.c.TOTP == nil || sentWords.in(page.text) && !appWords.in(page.text)):
		return ruling{tool.NextStep, "the site wants a code that the vault cannot make: ask the user for it, then fill", s.code.Title()}, nil
	}
	return ruling{}, nil
}

func (v *visit) entries(ctx context.Context, s *step) (entries []forms.Entry, err error) {
	add := func(f *forms.Field, part string, has bool) {
		if f != nil && has && err == nil {
			entry := forms.Entry{Key: f.Ref, Values: []string{""}}
			entry.Values[0], err = v.resolve(ctx, &entry, v.c.Name+"."+part)
			entries, v.result.Sent = append(entries, entry), append(v.result.Sent, map[string]string{"username": part, "password": part, "totp": "code"}[part])
		}
	}
	add(s.user, "username", v.c.Username != "")
	add(s.password, "password", true)
	add(s.code, "totp", v.c.TOTP != nil)
	if s.password != nil {
		v.Secrets.Add(v.c.Password, s.password.Names...)
	}
	return entries, err
}

// send fills a step, submits it, and waits for something to judge by. A ruling says why nothing was sent.
func (v *visit) send(ctx context.Context, page *sight) (*attempt, ruling, error) {
	a, sentBefore := &attempt{before: page, username: v.c.Username}, len(v.result.Sent)
	tokens, err := v.tokens(ctx)
	if err != nil {
		return nil, ruling{}, err
	}
	entries, err := v.entries(ctx, page.step)
	if err != nil {
		return nil, ruling{}, err
	}
	watch, err := v.tab.Watch(ctx, browser.WatchOptions{NoText: true})
	if err != nil {
		return nil, ruling{}, err
	}
	defer watch.Close()
	report, err := forms.Fill(ctx, v.tab, entries, forms.FillOptions{Form: page.step.form.Ref})
	if err != nil {
		return nil, ruling{}, err
	}
	changes, err := watch.Settle(ctx, 0)
	if err != nil {
		return nil, ruling{}, err
	}
	// Code boxes often send themselves, and are emptied if the code is refused.
	status := writeStatus(changes)
	switch {
	case report.Navigated || page.step.asks() == "code" && status > 0 && (status >= 400 || !report.OK() || report.Form == nil):
		a.status = status
	case !report.OK():
		v.result.Sent = v.result.Sent[:sentBefore]
		return nil, unfilled(report), nil
	default:
		outcome, err := v.Actor.Submit(ctx, v.tab, acting.Action{Confirm: v.confirm}, page.step.form.Ref, "")
		if err != nil {
			return nil, ruling{}, err
		}
		if a.submit = outcome.Submit; a.submit.Request != nil {
			a.status = a.submit.Request.Status
		}
		if verdict := a.submit.Verdict; verdict == workflow.NotSubmitted || verdict == workflow.NeedsConfirmation {
			v.result.Sent, v.result.Messages = v.result.Sent[:sentBefore], a.submit.Messages
			return nil, ruling{tool.Verdict(verdict), a.submit.Reason, ""}, nil
		}
	}
	if v.tab.Err() != nil || v.tab.Loading() {
		return nil, ruling{tool.Uncertain, "the page closed, as a sign-in popup does, or is still loading", ""}, nil //nolint:nilerr // that is the verdict
	}
	_, err = v.await(ctx, func(after *sight) bool {
		now, _ := v.tokens(ctx) // a page that is being replaced shows none
		a.after, a.token = after, slices.ContainsFunc(now, func(token string) bool { return !slices.Contains(tokens, token) })
		return v.nextStep(a) || a.judge().verdict != tool.Uncertain
	})
	return a, ruling{}, err
}

// writeStatus returns the worst answer to a write that the input caused, or 0.
func writeStatus(changes *browser.Changes) (status int) {
	for _, r := range changes.Requests {
		if r.Caused && !r.Beacon && r.Method != "GET" {
			status = max(status, r.Status)
		}
	}
	return status
}

func unfilled(report *forms.Report) ruling {
	wrong := report.Results[slices.IndexFunc(report.Results, func(r forms.Result) bool { return !r.Verdict.OK() })]
	if wrong.Field == nil {
		return ruling{tool.NotSubmitted, "the form changed while it was filled", ""}
	}
	return ruling{tool.NotSubmitted, "this field did not keep its value:", wrong.Field.Title()}
}
