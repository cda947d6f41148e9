// Package logintools lets an agent use the credential vault without seeing
// into it: the login tool, and {{secret:NAME}} in the tools that type.
package logintools

import (
	"context"
	"encoding/base32"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/seal"
	"github.com/readback-mcp/readback/memory/vault"
)

const addOne = "Ask the user to run `readback credential add NAME --url URL` in a terminal"

// Env is the part of a session that uses the vault.
type Env struct {
	Vault   *vault.Vault
	Secrets *secrets.Set
	Actor   *acting.Actor

	mu     sync.Mutex
	active map[string]signedIn // by origin

	loading sync.Mutex
	loaded  time.Time // when the vault that Load read was written
}

// Load makes all that the vault holds secret, whether or not this session uses
// it: a page may show what an earlier one typed. It reads the vault only when that has changed.
func (e *Env) Load(ctx context.Context) {
	e.loading.Lock()
	defer e.loading.Unlock()
	changed := e.Vault.Changed()
	if changed.Equal(e.loaded) {
		return
	}
	all, _ := e.Vault.List(ctx) // a vault that does not open is reported by the first call that needs it
	for _, c := range all {
		e.Secrets.Add(c.Password)
		if c.TOTP != nil {
			e.Secrets.Add(base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(c.TOTP.Key))
		}
		if c.Session != nil {
			e.hide(c.Session)
		}
	}
	if ctx.Err() == nil {
		e.loaded = changed
	}
}

// signedIn is a sign-in of this session, kept for static reads.
type signedIn struct {
	name    string
	session *vault.Session
}

func (e *Env) credential(ctx context.Context, name string) (vault.Credential, error) {
	all, err := e.Vault.List(ctx)
	var names []string
	for _, c := range all {
		if c.Name == name {
			return c, nil
		}
		names = append(names, c.Name)
	}
	switch {
	case err != nil:
		return vault.Credential{}, err
	case len(names) == 0:
		return vault.Credential{}, tool.Errorf("no_credential", addOne, "the vault is empty")
	}
	return vault.Credential{}, tool.Errorf("no_credential", addOne, "the vault has no %s, only %s", tool.Clip(name, 70), names[:min(len(names), 30)])
}

// Explain words the errors of the vault and of the rules that guard a secret, and returns nil for others.
func Explain(err error) error {
	if key, ok := errors.AsType[*seal.KeyError](err); ok && key.Next != "" {
		return tool.Errorf("key", strings.ToUpper(key.Next[:1])+key.Next[1:], "%s", tool.Own(key.Cause))
	}
	refused, ok := errors.AsType[*browser.SecretError](err)
	if !ok {
		return nil
	}
	switch refused.Rule {
	case browser.SecretOrigin:
		if refused.Got == "" {
			return tool.Refusal(tool.Blocked, "Try again", "the page took the focus out of the field, so the secret was held back")
		}
		return wrongOrigin(refused.Want, refused.Got)
	case browser.SecretAfterEval:
		return tool.Refusal(tool.Blocked, "Close the page's popups and navigate to it again first", "a secret is not typed into a page where eval has run")
	case browser.SecretEval:
		return tool.Refusal(tool.Blocked, "Use snapshot or read, or navigate to a fresh page first", "eval is off on a page that was given a vault secret")
	case browser.SecretTooLong:
		return tool.Refusal(tool.Mismatch, "Check that it is the right field", "the field takes fewer characters than the secret has, so nothing was typed")
	case browser.SecretSelector:
		return tool.Refusal(tool.Blocked, "Use a ref, a name or plain CSS", "xpath and partial attribute matches are off on a page that holds a vault secret")
	default:
		return tool.Refusal(tool.Blocked, "To change the field, use type", "copying, dragging and editing by keys are off where they could reach a vault secret")
	}
}

func wrongOrigin(want, got string) error {
	return tool.Refusal(tool.Blocked, "No flag lifts this. If the site is genuine, ask the user to add a credential for it",
		"the credential is for %s only, and this is %s", want, got)
}
