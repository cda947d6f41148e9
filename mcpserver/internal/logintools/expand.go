package logintools

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/vault"
)

// codeMargin is the least time that a one-time code must have left to be typed and sent.
const codeMargin = 4 * time.Second

// Expand replaces each {{secret:NAME}} in the entry's values, and binds the
// entry to the credential's origin. What a secret holds is not expanded again.
func (e *Env) Expand(ctx context.Context, entry *forms.Entry) error {
	values := make([]string, len(entry.Values))
	for i, rest := range entry.Values {
		for {
			before, reference, after, found := cutPlaceholder(rest)
			if values[i] += before; !found {
				break
			}
			value, err := e.resolve(ctx, entry, reference)
			if err != nil {
				return err
			}
			values[i], rest = values[i]+value, after
		}
	}
	entry.Values = values
	return nil
}

// cutPlaceholder splits text around its first {{secret:reference}}, which may have spaces inside the braces.
func cutPlaceholder(text string) (before, reference, after string, found bool) {
	for at := 0; ; at++ {
		open := strings.Index(text[at:], "{{")
		if open < 0 {
			return text, "", "", false
		}
		at += open
		inner, ok := strings.CutPrefix(strings.TrimLeft(text[at+2:], " "), "secret:")
		if !ok {
			continue
		}
		if reference, after, found = strings.Cut(inner, "}}"); !found {
			return text, "", "", false
		}
		return text[:at], strings.TrimSpace(reference), after, true
	}
}

func (e *Env) resolve(ctx context.Context, entry *forms.Entry, reference string) (string, error) {
	name, part := vault.SplitName(reference)
	c, err := e.credential(ctx, name)
	if err != nil {
		return "", err
	}
	if entry.Origin != "" && entry.Origin != c.Origin() {
		return "", tool.Errorf("bad_argument", "Use one credential for a field", "one value has secrets of two origins")
	}
	entry.Origin, entry.Secret = c.Origin(), entry.Secret || part != "username"
	switch {
	case part == "username" && c.Username != "":
		return c.Username, nil
	case (part == "" || part == "password") && c.Password != "":
		e.Secrets.Guard(c.Password)
		return c.Password, nil
	case (part == "" || part == "totp") && c.TOTP != nil:
		return e.code(ctx, c.TOTP)
	}
	return "", tool.Errorf("no_credential", "Ask the user to add it with `readback credential add`", "%s has no %s", name, tool.Own(cmp.Or(part, "password")))
}

// code returns a one-time code, waiting for the next if this one is about to expire.
func (e *Env) code(ctx context.Context, totp *vault.TOTP) (string, error) {
	code, lasts := totp.Code(time.Now())
	if lasts < codeMargin {
		select {
		case <-time.After(lasts):
		case <-ctx.Done():
			return "", context.Cause(ctx)
		}
		code, _ = totp.Code(time.Now())
	}
	e.Secrets.Add(code)
	return code, nil
}
