// Package viewtools holds the tools that show a page without acting on it: snapshot, find, look, screenshot, pdf,
// viewport, emulate and diagnostics, and recover for what their replies leave out.
package viewtools

import (
	"sync"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Tools returns the tools of one session.
func Tools(store *originals.Store, known *secrets.Set, folder output.Folder) []tool.Tool {
	return []tool.Tool{
		snapshotTool(store, known),
		recoverTool(store),
		findTool(known),
		lookTool(known),
		screenshotTool(known, folder),
		pdfTool(folder),
		viewportTool(),
		emulateTool(),
		diagnosticsTool(store, known),
	}
}

// perTab holds what a tool remembers about each tab, by its id, which is never reused. The zero value is ready.
type perTab[T any] struct {
	mu     sync.Mutex
	values map[string]*T
}

// update runs change on the tab's value, with no other update running.
func (p *perTab[T]) update(tab *browser.Tab, change func(*T)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.values == nil {
		p.values = map[string]*T{}
	}
	if p.values[tab.ID()] == nil {
		p.values[tab.ID()] = new(T)
	}
	change(p.values[tab.ID()])
}
