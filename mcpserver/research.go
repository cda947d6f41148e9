package mcpserver

import "github.com/readback-mcp/readback/mcpserver/internal/tool"

// ResearchConfig holds the settings of the research tools.
type ResearchConfig struct{}

type researchParts struct{}

func (w *wiring) wireResearch() []tool.Tool {
	return nil
}
