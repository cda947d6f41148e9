package tool

import (
	"context"
	"encoding/json"
	"sync"
)

// Dispatcher is what a running tool may ask of the dispatch path.
type Dispatcher interface {
	// Invoke runs another tool through the whole dispatch path.
	Invoke(ctx context.Context, name string, args json.RawMessage) Reply
	// Progress tells the caller how far long work has come.
	Progress(done, total int, message string)
}

// Call is one run of a tool.
type Call struct {
	Dispatcher

	use   TabUse
	tabID string

	mu    sync.Mutex
	notes []func(*Text)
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
