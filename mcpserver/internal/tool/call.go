package tool

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/readback-mcp/readback/browser"
)

// Dispatcher is what a running tool may ask of the dispatch path.
type Dispatcher interface {
	// Invoke runs another tool through the whole dispatch path.
	Invoke(ctx context.Context, name string, args json.RawMessage) Reply
	// Progress tells the caller how far long work has come.
	Progress(done, total int, message string)
	// LockTab returns a tab, locked until the call ends. Tools use [Call.Tab].
	LockTab(ctx context.Context, id string, use TabUse) (*browser.Tab, error)
}

// Call is one run of a tool.
type Call struct {
	Dispatcher
	// Inner is set if another tool made the call, and gets its reply.
	Inner bool

	use   TabUse
	tabID string

	mu    sync.Mutex
	notes []func(*Text)
}

// Tab returns the tab that the call names, or else the current one, starting
// Chrome if need be. It is locked as the tool declared, until the call ends.
func (c *Call) Tab(ctx context.Context) (*browser.Tab, error) {
	return c.LockTab(ctx, c.tabID, c.use)
}

// TabID is the tab argument, or empty for the current tab.
func (c *Call) TabID() string { return c.tabID }

// Note adds lines to the reply, after the result or the error.
func (c *Call) Note(write func(*Text)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.notes = append(c.notes, write)
}

// Render writes the call's notes.
func (c *Call) Render(text *Text) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, write := range c.notes {
		write(text)
	}
}
