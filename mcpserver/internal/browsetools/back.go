package browsetools

import (
	"context"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

func (e *Env) back() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "back", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Go back one page.",
		Help:        "A form is never sent again by going back to the page that answered it.",
		Examples:    []string{`{}`},
	}, func(ctx context.Context, call *tool.Call, _ struct{}) (Report, error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return Report{}, err
		}
		return e.travel(ctx, tab, nil, tab.Back)
	})
}
