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
	Keys    bool     `json:"keys,omitempty" rare:"true" help:"Type key by key, for pages that listen to key events. A line break never presses Enter."`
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
		Help: "It says what stays once the field is left, and gives the focus back; a field that shows suggestions is not left. With submit, Enter is pressed only if the field kept the text. " +
			"For several fields, or other kinds, use form_fill.",
		Positional: []string{"target", "text"}, Examples: []string{`{"target":"Search","text":"kettle","submit":true}`},
	}, e.runType)
}

func (e *Env) runType(ctx context.Context, call *tool.Call, req typeRequest) (r typeResult, err error) {
	tab, err := call.Tab(ctx)
	if err != nil {
		return r, err
	}
	el, err := forms.TextField(ctx, tab, req.Target, 0)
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
	how := forms.TypeOptions{ByKeys: req.Keys}
	if entry.Secret {
		how.SecretOf = entry.Origin
	}
	if r.Secret = before.Secret || entry.Secret; r.Secret {
		e.Secrets.Add(req.Text)
	}
	r.Report, err = e.act(ctx, tab, acting.Action{Expect: req.Expect, Confirm: req.Confirm}, func(ctx context.Context) error {
		return r.enter(ctx, el, req, how)
	})
	if r.implied = !r.Entered; r.implied || slices.ContainsFunc(r.Fields, func(f browser.FieldChange) bool { return f.Ref == r.Element.Ref && f.Value == r.Value }) {
		r.leaveOut(r.Element.Ref)
	}
	return r, err
}

// enter types the text and reads it back. With submit, what counts is the text at the moment
// of Enter; otherwise it is the text that stays when the field is left.
func (r *typeResult) enter(ctx context.Context, el *browser.Element, req typeRequest, how forms.TypeOptions) error {
	tab := el.Frame.Tab()
	watch, err := tab.Watch(ctx, browser.WatchOptions{NoText: true})
	if err != nil {
		return err
	}
	defer watch.Close()
	check := func() error {
		changes, err := watch.Settle(ctx, 0)
		if err == nil {
			el, err = r.readBack(ctx, el, req.Text, changes.NewDocument || changes.Loading || changes.Closed)
		}
		return err
	}
	if err := forms.Type(ctx, el, req.Text, how); err != nil {
		return err
	}
	if err := check(); err != nil {
		return err
	}
	if kept := r.Kept == tool.Filled || r.Kept == tool.Reformatted; !kept {
		r.withheld = req.Submit
		return nil
	}
	if !req.Submit {
		if left, err := forms.Leave(ctx, el); err != nil || !left {
			return err
		}
		if err := check(); err != nil || r.Kept == tool.Uncertain {
			return err
		}
		if err := forms.Resume(ctx, el); !refusesFocus(err) {
			return err
		}
		return nil
	}
	if err := forms.Resume(ctx, el); err != nil {
		return err
	}
	r.Entered = true
	return tab.Keyboard().Press(ctx, "Enter")
}

// refusesFocus reports whether err says that the page has locked or covered a field.
func refusesFocus(err error) bool {
	_, is := errors.AsType[*browser.NotActionableError](err)
	return is
}

// readBack judges what the field holds, and returns the field: a page may have put a new one in its place.
func (r *typeResult) readBack(ctx context.Context, el *browser.Element, typed string, away bool) (*browser.Element, error) {
	if r.Kept = tool.Uncertain; away {
		return el, nil
	}
	kept, value, err := forms.Kept(ctx, el, typed)
	if _, stale := errors.AsType[*browser.StaleRefError](err); stale {
		if el, err = forms.TextField(ctx, el.Frame.Tab(), r.Element.Name, browser.NoPatience); err != nil {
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
		text.Add(": the text was typed, but the field was gone, or could not be read back")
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
