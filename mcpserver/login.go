package mcpserver

import (
	"github.com/readback-mcp/readback/mcpserver/internal/logintools"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/vault"
)

func (w *wiring) wireLogin() []tool.Tool {
	w.explain(logintools.Explain)
	w.login = &logintools.Env{Vault: vault.New(w.config.Home, w.keys), Secrets: w.secrets, Actor: w.workflow.actor}
	w.secrets.Load = w.login.Load
	return []tool.Tool{w.login.Tool()}
}

func (w *wiring) wireIdentity() []tool.Tool {
	return []tool.Tool{w.login.IdentityTool(w.tabs, w.config.UploadDirs), w.login.HeadersTool(w.tabs)}
}
