package formtools

import (
	"context"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type fillFieldRequest struct {
	Target string   `json:"target" help:"A label, \"Section / Label\", a ref, css=… or xpath=…."`
	Value  Value    `json:"value" help:"As for form_fill."`
	Form   string   `json:"form,omitempty" rare:"true" help:"As for form_fill."`
	Expect []string `json:"expect,omitempty" help:"Checks on the outcome, as for click."`
}

func (e *Env) fillField() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "fill_field", Group: tool.Forms, Tab: tool.WritesTab,
		Description: "Fill one field of any kind and read it back.",
		Help:        "It answers as form_fill does.",
		Positional:  []string{"target", "value"}, Examples: []string{`{"target":"Country","value":"Canada"}`},
	}, func(ctx context.Context, call *tool.Call, req fillFieldRequest) (*fillResult, error) {
		if value.IsSecretName(req.Target) {
			e.hide(req.Value)
		}
		tab, err := call.Tab(ctx)
		if err != nil {
			return nil, err
		}
		r, err := e.fillTab(ctx, tab, []forms.Entry{{Key: req.Target, Values: req.Value}}, fillRequest{Form: req.Form, Expect: req.Expect})
		if err == nil {
			r.Missing = nil // it was asked about one field
		}
		return r, err
	})
}
