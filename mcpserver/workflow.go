package mcpserver

import "github.com/readback-mcp/readback/mcpserver/internal/tool"

// WorkflowConfig holds the settings of the workflow tools.
type WorkflowConfig struct{}

type workflowParts struct{}

func (w *wiring) wireWorkflow() []tool.Tool {
	return nil
}
