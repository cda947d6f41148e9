package logintools

import (
	"cmp"
	"context"
	"errors"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/vault"
	"github.com/readback-mcp/readback/workflow"
)

// A visit is one call's work with one credential.
type visit struct {
	*Env
	tab     *browser.Tab
	c       vault.Credential
	confirm bool
	result  *loginResult
}

func (v *visit) open(ctx context.Context, url string) (*forms.AccountPage, error) {
	if _, err := v.Actor.Opening(v.tab, url)(ctx); err != nil {
		return nil, err
	}
	return forms.AwaitAccountPage(ctx, v.tab, v.c.Origin(), func(p *forms.AccountPage) bool { return p.SignOut || p.SignedOut() || p.Names(v.c.Username) })
}

// signIn enters the credential: on this page if it has the form, or else at url or the credential's address.
func (v *visit) signIn(ctx context.Context, url string) (workflow.Judgement, error) {
	origin := v.c.Origin()
	page, err := forms.ReadAccountPage(ctx, v.tab, origin)
	if url != "" || err != nil || !page.HasForm(origin) {
		if page, err = v.open(ctx, cmp.Or(url, v.c.URL)); err != nil {
			return workflow.Judgement{}, err
		}
	}
	if page.SignedIn() {
		return workflow.JudgeSignedIn(v.c.Username == "" || page.Names(v.c.Username) || v.signedIn(origin).name == v.c.Name), nil
	}
	var signed *forms.SignInResult
	_, err = v.Actor.Perform(ctx, v.tab, acting.Action{Confirm: v.confirm}, func(care forms.Care) (*forms.Outcome, error) {
		if signed, err = forms.SignIn(ctx, v.tab, v.credential(), care); err != nil {
			return nil, err
		}
		v.Secrets.Add(v.c.Password, signed.PasswordNames...)
		return &forms.Outcome{Changes: signed.Changes, Submission: signed.Submission}, nil
	})
	if errors.Is(err, forms.ErrNoSignIn) {
		err = tool.Errorf("no_form", "Give the sign-in page as url, or fill its form with {{secret:NAME}}", "%s shows no sign-in form", v.tab.URL())
		if v.challenged(ctx) {
			return wantsAPerson, nil
		}
	}
	if err != nil {
		return workflow.Judgement{}, err
	}
	v.result.Sent, v.result.Quote = signed.Sent, signed.Field
	if signed.Verdict != workflow.Accepted && v.challenged(ctx) {
		return wantsAPerson, nil
	}
	return signed.Judgement, nil
}

var wantsAPerson = workflow.Judgement{Verdict: workflow.NotAccepted, Reason: "the page wants proof of being a person, which wait_for_human can get"}

func (v *visit) challenged(ctx context.Context) bool {
	kind, _ := v.tab.Challenge(ctx) // a page that cannot be asked shows none
	return kind != ""
}

// credential hands the vault's entry to package forms, and keeps its secrets out of every reply.
func (v *visit) credential() forms.Credential {
	c := forms.Credential{Origin: v.c.Origin(), Username: v.c.Username, Password: v.c.Password}
	if c.Password != "" {
		v.Secrets.Guard(c.Password)
	}
	if v.c.TOTP != nil {
		c.Code = func(ctx context.Context) (string, error) { return v.code(ctx, v.c.TOTP) }
	}
	return c
}
