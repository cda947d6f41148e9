package browsetools

import (
	"context"
	"errors"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type typeRequest struct {
	Target  string   `json:"target"`
	Text    string   `json:"text" help:"Replaces what the field holds; empty clears it. {{secret:NAME}} is a password from the vault."`
	Submit  bool     `json:"submit,omitempty" desc:"then press Enter"`
	Keys    bool     `json:"keys,omitempty" rare:"true" help:"Type key by key, for pages that listen to key events."`
	Expect  []string `json:"expect,omitempty" rare:"true" help:"As for click."`
	Confirm bool     `json:"confirm,omitempty" rare:"true" help:"As for click."`
}

type typeResult struct {
	Element browser.Description `json:"element"`
	// Kept is FILLED, REFORMATTED, MISMATCH, or UNCERTAIN if the field could not be read back.
	Kept tool.Verdict `json:"kept"`
	// Value is what the field holds, unless that is secret.
	Value  string `json:"value"`
	Secret bool   `json:"secret,omitempty"`
	// Entered is true if Enter was pressed.
	Entered bool `json:"entered,omitempty"`
	Report

	withheld bool
}

func (e *Env) typeText() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "type", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Set a text field and read it back.",
		Help: "The focus stays in the field, so suggestions stay open. With submit, Enter is pressed only if the field kept the text. " +
			"For several fields, or other kinds, use form_fill.",
		Positional: []string{"target", "text"}, Examples: []string{`{"target":"Search","text":"kettle","submit":true}`},
	}, e.runType)
}

func (e *Env) runType(ctx context.Context, call *tool.Call, req typeRequest) (r typeResult, err error) {
	tab, err := call.Tab(ctx)
	if err != nil {
		return r, err
	}
	el, err := tab.ResolveField(ctx, req.Target)
	if err != nil {
		return r, err
	}
	if r.Element, err = el.Describe(ctx); err != nil {
		return r, err
	}
	before, err := el.Value(ctx)
	if err != nil {
		return r, err
	}
	entry := forms.Entry{Values: []string{req.Text}}
	if err := e.Vault(ctx, &entry); err != nil {
		return r, err
	}
	if req.Text = entry.Values[0]; entry.Origin != "" {
		if err := el.Frame.CheckOrigin(ctx, entry.Origin); err != nil {
			return r, err
		}
	} else if req.Text, err = e.Facts(ctx, req.Text); err != nil {
		return r, err
	}
	if entry.Secret {
		ctx = browser.WithSecretOrigin(ctx, entry.Origin)
	}
	if r.Secret = before.Secret || entry.Secret; r.Secret {
		e.Secrets.Add(req.Text)
	}
	r.Report, err = e.act(ctx, tab, acting.Action{Expect: req.Expect, Confirm: req.Confirm}, func(ctx context.Context) error {
		if !req.Submit {
			return enter(ctx, el, req)
		}
		watch, err := tab.Watch(ctx, browser.WatchOptions{NoText: true})
		if err != nil {
			return err
		}
		defer watch.Close()
		if err := enter(ctx, el, req); err != nil {
			return err
		}
		changes, err := watch.Settle(ctx, 0)
		if err != nil {
			return err
		}
		if el, err = r.readBack(ctx, el, req.Text, changes.NewDocument || changes.Loading || changes.Closed); err != nil {
			return err
		}
		if r.withheld = r.Kept != tool.Filled && r.Kept != tool.Reformatted; r.withheld {
			return nil
		}
		if err := el.Focus(ctx); err != nil {
			return err
		}
		r.Entered = true
		return tab.Press(ctx, "Enter")
	})
	if err == nil && !req.Submit {
		_, err = r.readBack(ctx, el, req.Text, r.away)
	}
	if r.implied = !r.Entered; r.implied || slices.ContainsFunc(r.Fields, func(f browser.FieldChange) bool { return f.Ref == r.Element.Ref && f.Value == r.Value }) {
		r.leaveOut(r.Element.Ref)
	}
	return r, err
}

func enter(ctx context.Context, el *browser.Element, req typeRequest) error {
	if !req.Keys {
		return el.Replace(ctx, req.Text)
	}
	if err := el.Replace(ctx, ""); err != nil {
		return err
	}
	return el.Frame.Tab().TypeKeys(ctx, req.Text)
}

// readBack judges what the field holds, and returns the field: a page may have put a new one in its place.
func (r *typeResult) readBack(ctx context.Context, el *browser.Element, typed string, away bool) (*browser.Element, error) {
	if r.Kept = tool.Uncertain; away {
		return el, nil
	}
	kept, value, err := forms.Kept(ctx, el, typed)
	if _, stale := errors.AsType[*browser.StaleRefError](err); stale {
		if el, err = el.Frame.Tab().ResolveField(browser.WithPatience(ctx, 0), r.Element.Name); err != nil {
			return nil, nil //nolint:nilerr // the field is gone, which UNCERTAIN says
		}
		r.Element.Ref = el.Ref
		kept, value, err = forms.Kept(ctx, el, typed)
	}
	if err != nil {
		return nil, err
	}
	if r.Kept = tool.Verdict(kept); !r.Secret {
		r.Value = value.Text
	}
	return el, nil
}

func (r typeResult) Render(text *tool.Text) {
	text.Verdict(r.Kept, "")
	text.Add(" ")
	addElement(text, r.Element)
	switch {
	case r.Kept == tool.Uncertain:
		text.Add(": the text was typed, but the field was gone before it could be read back")
	case r.Kept != tool.Filled && r.Secret:
		text.Add(": the page changed the secret text")
	case r.Kept != tool.Filled:
		text.Add(": it holds %s", r.Value)
	}
	if r.Entered {
		text.Add(", and pressed Enter")
	}
	text.Add(".")
	if r.withheld {
		text.Verdict(tool.NotSubmitted, ": Enter was not pressed.")
	}
	r.Report.Render(text)
}
