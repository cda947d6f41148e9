package mcpserver

import "github.com/readback-mcp/readback/mcpserver/internal/tool"

type formsParts struct{}

func (w *wiring) wireForms() []tool.Tool {
	return nil
}
