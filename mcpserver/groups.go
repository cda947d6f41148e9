package mcpserver

import (
	"github.com/readback-mcp/readback/mcpserver/internal/browsetools"
	"github.com/readback-mcp/readback/mcpserver/internal/formtools"
	"github.com/readback-mcp/readback/mcpserver/internal/logintools"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/mcpserver/internal/viewtools"
	"github.com/readback-mcp/readback/memory/vault"
)

// These groups of tools have no settings of their own.

func (w *wiring) wireLogin() []tool.Tool {
	w.explain(logintools.Explain)
	w.login = &logintools.Env{Vault: vault.New(w.config.Home, w.keys), Secrets: w.secrets, Actor: w.actor}
	w.secrets.Load = w.login.Load
	return []tool.Tool{w.login.Tool()}
}

func (w *wiring) wireIdentity() []tool.Tool {
	return []tool.Tool{w.login.IdentityTool(w.tabs, w.config.UploadDirs), w.login.HeadersTool(w.tabs)}
}

func (w *wiring) wireForms() []tool.Tool {
	w.explain(formtools.Explain)
	env := &formtools.Env{Actor: w.actor, Secrets: w.secrets, UploadDirs: w.config.UploadDirs, Memory: w.memory, Vault: w.login.Expand}
	return env.Tools()
}

func (w *wiring) wireBrowse() []tool.Tool {
	w.explain(browsetools.Explain)
	env := &browsetools.Env{Tabs: w.tabs, Actor: w.actor, Secrets: w.secrets, UploadDirs: w.config.UploadDirs, Facts: w.memory.Expand, Vault: w.login.Expand}
	return env.Tools()
}

func (w *wiring) wireView() []tool.Tool {
	return viewtools.Tools(w.originals, w.secrets, output.Folder(w.config.OutputDir))
}

func (w *wiring) wireScript() []tool.Tool {
	return []tool.Tool{script.Tool(func() []tool.Tool { return w.dispatcher.Tools })}
}
