package mcpserver

import (
	"github.com/readback-mcp/readback/mcpserver/internal/formtools"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

func (w *wiring) wireForms() []tool.Tool {
	w.explain(formtools.Explain)
	env := &formtools.Env{Actor: w.workflow.actor, Secrets: w.secrets, UploadDirs: w.config.UploadDirs, Memory: w.memory}
	env.Vault = w.login.Expand
	return env.Tools()
}
