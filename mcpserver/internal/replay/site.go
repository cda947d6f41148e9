package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/memory/vault"
)

// A site is the app that a step is meant for. It need not be the one on which the script was recorded.
type site struct {
	base, ownBase string
}

func originOf(address string) string {
	origin, _ := vault.Origin(address) // empty if it is no web address
	return origin
}

// left reports whether an address is on the script's own base, although the test was moved away from it.
func (s site) left(address string) bool {
	own := originOf(s.ownBase)
	return own != "" && own != originOf(s.base) && own == originOf(address)
}

// strayed ends a test that has got to the app which it was moved away from, since it would write there and pass.
func (r *runner) strayed() *script.Failure {
	for _, tab := range r.tabs() {
		if r.left(tab.URL()) {
			return &script.Failure{Broken: true, Happened: fmt.Sprintf(
				"the test is for %s, and this step led to %s, where it was recorded. Look for that address in the script and in the app's settings", r.base, r.ownBase)}
		}
	}
	return nil
}

// supply lets variables stand in for the credentials that a step names. The vault's own never go to another origin.
func (r *runner) supply(ctx context.Context, c command) error {
	for _, name := range script.Credentials(c.Tool, c.Args) {
		if c.Tool == "login" && c.text("action") == "save" {
			break
		}
		stored, err := r.Login.Vault.Get(ctx, name)
		switch missing := errors.Is(err, vault.ErrNotFound); {
		case err != nil && !missing: // the step will say why the vault does not open
		case r.given(name, "password") != "":
			if err := r.standIn(name, stored); err != nil {
				return err
			}
		case missing:
			return lack(name, fmt.Sprintf("the vault has no credential %q", name))
		case r.left(stored.URL):
			return lack(name, fmt.Sprintf("the credential %q is for %s only, and the test is for %s", name, stored.Origin(), r.base))
		}
	}
	return nil
}

func (r *runner) given(name, part string) string {
	value, _ := r.lookUp(script.CredentialVariable(name, part))
	return value
}

// standIn takes nothing secret from the stored credential, which may be the zero one.
func (r *runner) standIn(name string, stored vault.Credential) (err error) {
	c := vault.Credential{Name: name, URL: cmp.Or(stored.URL, r.base), Username: cmp.Or(r.given(name, "username"), stored.Username), Password: r.given(name, "password")}
	if address, err := url.Parse(stored.URL); err == nil && r.left(stored.URL) {
		c.URL = r.base + address.RequestURI()
	}
	if r.Secrets.Add(c.Password); c.URL == "" {
		return &script.Failure{Broken: true, Happened: "the script has no base, so the password belongs to no origin. Give --base-url"}
	}
	if key := r.given(name, "totp"); key != "" {
		r.Secrets.Add(key)
		if c.TOTP, err = vault.ParseTOTP(key); err != nil {
			return &script.Failure{Broken: true, Happened: script.CredentialVariable(name, "totp") + " is no TOTP secret. Give it in base32"}
		}
	}
	r.Login.Vault = r.Login.Vault.With(c)
	return nil
}

func lack(name, cause string) error {
	return &script.Failure{Broken: true, Happened: fmt.Sprintf("%s. Set %s and %s for the app under test",
		cause, script.CredentialVariable(name, "username"), script.CredentialVariable(name, "password"))}
}
