package browsetools

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type evalRequest struct {
	Expression string `json:"expression"`
	Confirm    bool   `json:"confirm,omitempty" rare:"true" help:"As for click."`
}

type evalResult struct {
	// Value is absent for undefined.
	Value json.RawMessage `json:"value,omitempty"`
	// Left is true if the page navigated before the script gave a value.
	Left bool `json:"left,omitempty"`
	Report
}

func (e *Env) eval() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "eval", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Run JavaScript in the page; replies with its value as JSON.",
		Help: "Works like the console: statements and await are allowed, the last value counts, and a function is called. " +
			"A script that keeps the page busy for 4 s is stopped. A page that eval has touched is no evidence for cite.",
		Positional: []string{"expression"}, Examples: []string{`{"expression":"localStorage.length"}`},
	}, func(ctx context.Context, call *tool.Call, req evalRequest) (r evalResult, err error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return r, err
		}
		r.Report, err = e.act(ctx, tab, acting.Action{Script: true, Confirm: req.Confirm}, func(ctx context.Context) (err error) {
			r.Value, err = tab.Eval(ctx, req.Expression)
			if r.Left = errors.Is(err, browser.ErrNavigated); r.Left {
				return nil
			}
			return err
		})
		r.Value, r.implied = e.Secrets.ScrubFields(ctx, tab, r.Value), true
		return r, err
	})
}

func (r evalResult) Render(text *tool.Text) {
	var plain string
	switch {
	case r.Left:
		text.Line("The page navigated before the script ended.")
	case r.Value == nil:
		text.Line("undefined")
	case r.Value[0] == '"' && json.Unmarshal(r.Value, &plain) == nil && len(plain) <= 300:
		text.Line("%s", plain)
	case r.Value[0] == '"':
		text.Page(plain)
	case r.Value[0] == '{' || r.Value[0] == '[':
		text.Page(string(r.Value))
	default:
		text.Line("%s", tool.Own(r.Value)) // a JSON number, true, false or null
	}
	r.Report.Render(text)
}
