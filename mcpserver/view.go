package mcpserver

import "github.com/readback-mcp/readback/mcpserver/internal/tool"

type viewParts struct{}

func (w *wiring) wireView() []tool.Tool {
	return nil
}
