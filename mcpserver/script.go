package mcpserver

import "github.com/readback-mcp/readback/mcpserver/internal/tool"

func (w *wiring) wireScript() []tool.Tool {
	return nil
}
