package mcpserver

import (
	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

func (w *wiring) wireScript() []tool.Tool {
	dispatcher := w.dispatcher
	return []tool.Tool{script.Tool(func() []tool.Tool { return dispatcher.Tools })}
}
