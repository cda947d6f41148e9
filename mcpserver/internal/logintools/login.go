package logintools

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/vault"
	"github.com/readback-mcp/readback/workflow"
)

type loginRequest struct {
	Name    string `json:"name,omitempty" desc:"a vault credential; omit to list them"`
	URL     string `json:"url,omitempty" help:"The page to sign in at, or to open with the session. The default is this page if it has the form, and otherwise the credential's."`
	Action  string `json:"action,omitempty" enum:"auto,password,restore,save" help:"auto restores a saved session, and uses the password if there is none or it has ended. save captures the session of the page that is open."`
	Confirm bool   `json:"confirm,omitempty" rare:"true" help:"As for form_submit."`
}

type loginResult struct {
	Name     string          `json:"name"`
	Origin   string          `json:"origin"`
	Verdict  tool.Verdict    `json:"verdict,omitempty"`
	SignedIn bool            `json:"signed_in"`
	Effect   workflow.Effect `json:"effect,omitempty"`
	Reason   string          `json:"reason,omitempty"`
	// Quote is the page's text that the reason ends in.
	Quote    string            `json:"quote,omitempty"`
	Messages []workflow.Notice `json:"messages,omitempty"`
	// Sent lists which of username, password and code were submitted.
	Sent     []string      `json:"sent,omitempty"`
	Restored bool          `json:"restored,omitempty"`
	Saved    *savedSession `json:"saved,omitempty"`
	URL      string        `json:"url"`
}

type savedSession struct {
	Cookies int  `json:"cookies"`
	Storage int  `json:"storage"`
	Bearer  bool `json:"bearer"`
}

// Tool declares login.
func (e *Env) Tool() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "login", Group: tool.Forms, Tab: tool.WritesTab,
		Description: "Sign in with a saved credential or session, without seeing it.",
		Help: "Enters the username, the password and a TOTP code, on one page or several, and only on the credential's own origin. " +
			"Answers ACCEPTED if the page shows a signed-in account, and otherwise NOT ACCEPTED, NEXT STEP, FAILED or UNCERTAIN. Nothing is sent twice. " +
			"For a form that it does not know, give form_fill or type the value {{secret:NAME}}, {{secret:NAME.username}} or {{secret:NAME.totp}}.",
		Positional: []string{"name"}, Examples: []string{`{"name":"shop"}`, `{"name":"shop","action":"save"}`, `{}`},
	}, e.login)
}

func (e *Env) login(ctx context.Context, call *tool.Call, req loginRequest) (tool.Result, error) {
	switch {
	case req.Name == "" && req.URL == "" && req.Action == "":
		return e.list(ctx)
	case req.Name == "":
		return nil, tool.Errorf("bad_argument", "Call login {} to list the credentials", "name is missing")
	case req.Action == "save":
		return e.save(ctx, call, req)
	}
	c, err := e.credential(ctx, req.Name)
	if err != nil {
		return nil, err
	}
	if req.Action == "restore" && c.Session == nil {
		return nil, tool.Errorf("no_session", `Sign in, then call login with action "save"`, "%s has no saved session", c.Name)
	}
	if _, err := vault.Origin(req.URL); req.URL != "" && !strings.Contains(req.URL, ":") && err != nil {
		return nil, tool.Errorf("bad_argument", "Give a whole address, or none", "url %s does not start with http:// or https://", req.URL)
	}
	tab, err := call.Tab(ctx)
	if err != nil {
		return nil, err
	}
	v := &visit{Env: e, tab: tab, c: c, confirm: req.Confirm, result: &loginResult{Name: c.Name, Origin: c.Origin()}}
	var ruled workflow.Judgement
	r := v.result
	if r.Restored = c.Session != nil && req.Action != "password"; r.Restored {
		ruled, err = v.restore(ctx, cmp.Or(req.URL, c.Session.URL))
	}
	fallsBack := err == nil && r.Restored && ruled.Verdict == workflow.NotAccepted
	mayUsePassword := req.Action != "restore" && c.Password != ""
	if !r.Restored || fallsBack && mayUsePassword {
		if r.Restored {
			r.Restored, req.URL = false, "" // the tab is on its way to the form already
		}
		ruled, err = v.signIn(ctx, req.URL)
	}
	if err != nil {
		return nil, err
	}
	r.Verdict, r.Effect, r.Reason, r.Messages = tool.Verdict(ruled.Verdict), ruled.Effect, cmp.Or(ruled.Reason, reasons[ruled.Verdict]), ruled.Messages
	r.SignedIn, r.URL = ruled.Verdict == workflow.Accepted, tab.URL()
	if !r.SignedIn && len(r.Messages) == 0 && ruled.Confirmation != "" {
		r.Messages = []workflow.Notice{{Text: ruled.Confirmation}}
	}
	switch {
	case r.SignedIn:
		// A session that was saved once is kept fresh.
		if err := v.keep(ctx, c.Session != nil && (r.Restored || len(r.Sent) > 0)); err != nil {
			call.Note(func(text *tool.Text) { text.Line("The session could not be kept: %s.", err) })
		}
	case r.Restored && r.Verdict == tool.Uncertain:
		e.activate(c, c.Session)
	}
	return r, nil
}

// save captures the session of the open page, under a new name or one of that origin.
func (e *Env) save(ctx context.Context, call *tool.Call, req loginRequest) (tool.Result, error) {
	if err := vault.CheckName(req.Name); err != nil {
		return nil, tool.Errorf("bad_argument", "Choose another name", "%s", tool.Own(err.Error()))
	}
	tab, err := call.Tab(ctx)
	if err != nil {
		return nil, err
	}
	origin, err := vault.Origin(tab.URL())
	if err != nil {
		return nil, tool.Errorf("no_page", "Open the site and sign in first", "no web page is open")
	}
	c, err := e.Vault.Get(ctx, req.Name)
	if errors.Is(err, vault.ErrNotFound) {
		c = vault.Credential{Name: req.Name, URL: origin + "/"}
	} else if err != nil {
		return nil, err
	}
	if c.Origin() != origin {
		return nil, tool.Refusal(tool.Blocked, "Save it under a new name", "%s is for %s only, and this is %s", c.Name, c.Origin(), origin)
	}
	page, err := forms.ReadAccountPage(ctx, tab, origin)
	if err != nil {
		return nil, err
	}
	if page.SignedOut() {
		return nil, tool.Errorf("no_session", "Sign in first, or open a page that needs the account", "the page asks to sign in, so nothing was saved")
	}
	v := &visit{Env: e, tab: tab, c: c, result: &loginResult{Name: c.Name, Origin: origin, URL: tab.URL(), SignedIn: page.SignOut}}
	return v.result, v.keep(ctx, true)
}

// reasons are for the verdicts that need none of their own after a submit.
var reasons = map[workflow.Verdict]string{
	workflow.NotAccepted: "the site refused", workflow.Failed: "the server or the network failed", workflow.NextStep: "the site asks for more",
}

func (r *loginResult) Render(text *tool.Text) {
	if r.Verdict != "" {
		r.renderVerdict(text)
	}
	if s := r.Saved; s != nil && r.Verdict == "" {
		text.Line("Saved the session of %s as %s (cookies: %d, stored values: %d", r.Origin, r.Name, s.Cookies, s.Storage)
		if s.Bearer {
			text.Add(", a bearer token")
		}
		text.Add(").")
	}
}

func (r *loginResult) renderVerdict(text *tool.Text) {
	switch {
	case r.SignedIn && r.Restored:
		text.Verdict(r.Verdict, ": signed in by the saved session;")
	case r.SignedIn:
		text.Verdict(r.Verdict, ": signed in;")
	case r.Verdict == tool.Uncertain:
		text.Verdict(r.Verdict, ":")
	default:
		text.Verdict(r.Verdict, ": not signed in;")
	}
	if r.Reason == "" {
		text.Add(" effect: %s", tool.Own(r.Effect))
	} else if text.Add(" %s", tool.Own(r.Reason)); r.Quote != "" {
		text.Add(" %s", tool.Clip(r.Quote, 200))
	}
	if text.Add("."); len(r.Sent) > 0 {
		text.Add(" Sent: %s.", tool.Own(strings.Join(r.Sent, ", ")))
	}
	text.Add(" Now at %s.", tool.Clip(r.URL, 120))
	switch {
	case r.Verdict == tool.Uncertain:
		text.Add(" Look at the page before repeating.")
	case r.Verdict == tool.NotAccepted && len(r.Sent) > 0:
		text.Add(" Repeating it may lock the account: tell the user.")
	}
	for _, n := range r.Messages[:min(len(r.Messages), 5)] {
		text.Line("- %s", tool.Clip(n.Text, 200))
	}
}

type listResult struct {
	Credentials []listed `json:"credentials"`
}

type listed struct {
	Name   string   `json:"name"`
	Origin string   `json:"origin"`
	Holds  []string `json:"holds"`
}

func (e *Env) list(ctx context.Context) (tool.Result, error) {
	all, err := e.Vault.List(ctx)
	r := listResult{Credentials: []listed{}}
	for _, c := range all {
		has := map[string]bool{"username": c.Username != "", "password": c.Password != "", "totp": c.TOTP != nil, "session": c.Session != nil}
		holds := slices.DeleteFunc([]string{"username", "password", "totp", "session"}, func(part string) bool { return !has[part] })
		r.Credentials = append(r.Credentials, listed{c.Name, c.Origin(), holds})
	}
	return r, err
}

func (r listResult) Render(text *tool.Text) {
	if len(r.Credentials) == 0 {
		text.Line("The vault is empty. %s.", tool.Own(addOne))
	}
	for _, c := range r.Credentials {
		text.Line("%s for %s: %s", c.Name, c.Origin, tool.Own(strings.Join(c.Holds, ", ")))
	}
}
