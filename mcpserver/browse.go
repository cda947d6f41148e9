package mcpserver

import (
	"github.com/readback-mcp/readback/mcpserver/internal/browsetools"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

func (w *wiring) wireBrowse() []tool.Tool {
	w.explain(browsetools.Explain)
	env := &browsetools.Env{Tabs: w.tabs, Actor: w.workflow.actor, Secrets: w.secrets, UploadDirs: w.config.UploadDirs, Facts: w.memory.Expand}
	env.Vault = w.login.Expand
	return env.Tools()
}
