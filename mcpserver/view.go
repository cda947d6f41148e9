package mcpserver

import (
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/mcpserver/internal/viewtools"
)

func (w *wiring) wireView() []tool.Tool {
	return viewtools.Tools(w.originals, w.secrets, output.Folder(w.config.OutputDir))
}
