package mcpserver

import (
	"context"

	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/mcpserver/internal/viewtools"
)

func (w *wiring) wireView() []tool.Tool {
	known := w.secrets
	// Other tools leave out a secret field's value where they read it. A script's result could hold it anywhere.
	w.dispatcher.After = append(w.dispatcher.After, func(ctx context.Context, call *tool.Call, spec tool.Spec) {
		if spec.Name != "eval" {
			return
		}
		if tab, err := call.Tab(ctx); err == nil {
			known.AddFields(ctx, tab)
		}
	})
	return viewtools.Tools(w.originals, known, output.Folder(w.config.OutputDir))
}
