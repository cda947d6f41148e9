package browsetools

import (
	"context"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type dialogRequest struct {
	Accept bool   `json:"accept"`
	Text   string `json:"text,omitempty" desc:"for a prompt"`
}

type dialogResult struct {
	Accept bool `json:"accept"`
}

func dialog() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "dialog", Group: tool.Browse, Tab: tool.WritesTab, Local: true,
		Description: "Set the answer to the page's next confirm or prompt; they are otherwise dismissed.",
		Help:        "A dialog freezes its page, so none is left open. Call this first, then do what opens the dialog. The answer is used once, and dropped when the page is left.",
		Examples:    []string{`{"accept":true}`, `{"accept":true,"text":"Q3 report"}`},
	}, func(ctx context.Context, call *tool.Call, req dialogRequest) (dialogResult, error) {
		tab, err := call.Tab(ctx)
		if err == nil {
			tab.AnswerNextDialog(req.Accept, req.Text)
		}
		return dialogResult{Accept: req.Accept}, err
	})
}

func (r dialogResult) Render(text *tool.Text) {
	answer := tool.Own("dismissed")
	if r.Accept {
		answer = "accepted"
	}
	text.Line("This page's next dialog will be %s. Now do what opens it.", answer)
}
