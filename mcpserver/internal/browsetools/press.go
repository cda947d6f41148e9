package browsetools

import (
	"context"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type pressRequest struct {
	Key     string   `json:"key" desc:"e.g. Enter, Control+a"`
	Target  string   `json:"target,omitempty" rare:"true" help:"An element to focus first."`
	Times   int      `json:"times,omitempty" rare:"true" min:"1" max:"100"`
	Expect  []string `json:"expect,omitempty" rare:"true" help:"As for click."`
	Confirm bool     `json:"confirm,omitempty" rare:"true" help:"As for click."`
}

type pressResult struct {
	// Focus is the focused element, if the key moved the focus or changed its value or state.
	Focus *browser.Description `json:"focus,omitempty"`
	Value *string              `json:"value,omitempty"`
	State browser.State        `json:"state,omitempty"`
	Report
}

// focus is what a key can change without changing the page's text.
type focus struct {
	element browser.Description
	value   browser.Value
	state   browser.State
}

func (e *Env) press() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "press", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Press a key or chord.",
		Help:        "The key goes to the focused element. Names are those of the DOM, in any case; Mod is Meta on macOS and Control elsewhere.",
		Positional:  []string{"key"}, Examples: []string{`{"key":"Escape"}`, `{"key":"ArrowDown","times":3}`},
	}, e.runPress)
}

func (e *Env) runPress(ctx context.Context, call *tool.Call, req pressRequest) (r pressResult, err error) {
	tab, err := call.Tab(ctx)
	if err != nil {
		return r, err
	}
	if req.Target != "" {
		el, err := tab.ResolveWith(ctx, req.Target, browser.ResolveOptions{Field: true})
		if err == nil {
			err = el.Focus(ctx)
		}
		if err != nil {
			return r, err
		}
	}
	before, err := readFocus(ctx, tab)
	if err != nil {
		return r, err
	}
	r.Report, err = e.act(ctx, tab, acting.Action{Expect: req.Expect, Confirm: req.Confirm}, func(ctx context.Context) error {
		for range max(req.Times, 1) {
			if err := tab.Keyboard().Check(ctx, req.Key); err != nil {
				return err
			}
			if err := tab.Keyboard().Press(ctx, req.Key); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil || r.away {
		return r, err
	}
	after, err := readFocus(ctx, tab)
	if err == nil && after != before && after.element.Ref != "" {
		r.Focus, r.State, r.implied = &after.element, after.state, true
		if after.element.Ref == before.element.Ref && after.value != before.value && !after.value.Secret {
			r.Value = &after.value.Text
		}
		if r.Value != nil || r.State != "" {
			r.leaveOut(after.element.Ref)
		}
	}
	return r, err
}

func readFocus(ctx context.Context, tab *browser.Tab) (f focus, err error) {
	el, err := tab.Keyboard().Focused(ctx)
	if el == nil {
		return f, err
	}
	if f.element, err = el.Describe(ctx); err != nil {
		return f, err
	}
	if f.value, err = el.Value(ctx); err != nil {
		return f, err
	}
	f.state, err = el.State(ctx)
	return f, err
}

func (r pressResult) Render(text *tool.Text) {
	text.Line("Pressed.")
	if r.Focus != nil {
		text.Add(" The focus is on ")
		addElement(text, *r.Focus)
		if r.Value != nil {
			text.Add(", which holds %s", *r.Value)
		} else if r.State != "" {
			text.Add(", which is %s", tool.Own(r.State))
		}
		text.Add(".")
	}
	r.Report.Render(text)
}
