package mcpserver

import "github.com/readback-mcp/readback/mcpserver/internal/tool"

func (w *wiring) wireBrowse() []tool.Tool {
	return nil
}
