package browsetools

import (
	"context"

	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type hoverRequest struct {
	Target string `json:"target"`
}

func (e *Env) hover() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "hover", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Move the pointer onto an element; replies with what appeared.",
		Help:        "The pointer stays there, so a menu that it opened can be clicked next.",
		Positional:  []string{"target"}, Examples: []string{`{"target":"Products"}`},
	}, func(ctx context.Context, call *tool.Call, req hoverRequest) (actionResult, error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return actionResult{}, err
		}
		el, described, err := find(ctx, tab, req.Target)
		if err != nil {
			return actionResult{}, err
		}
		report, err := e.act(ctx, tab, acting.Action{Clicks: true}, el.Hover)
		return actionResult{verb: "Hovering over", Element: &described, Report: report}, err
	})
}
