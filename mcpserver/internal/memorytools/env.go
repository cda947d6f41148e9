// Package memorytools holds the memory tools, and what memory adds to filling
// forms and reading pages.
package memorytools

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
	"github.com/readback-mcp/readback/memory/seal"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/ledger"
)

// sideLimit bounds what memory may add to a call that is about something else.
const sideLimit = 5 * time.Second

// Env is one session's use of memory. It is safe for concurrent use.
type Env struct {
	// Memory is nil if memory is off.
	Memory             *memory.Memory
	Ledger             *ledger.Ledger
	Reader             *research.Reader
	Secrets            *secrets.Set
	Learn, KeepSources bool

	mu     sync.Mutex
	tabs   map[string]*tabState
	events []event           // submits that are yet to be learned from
	kept   map[string]string // the hash of the text that was kept, by URL
}

// Tools declares the memory tools.
func (e *Env) Tools() []tool.Tool {
	return []tool.Tool{e.remember(), e.recall(), e.list(), e.forget()}
}

func (e *Env) need() error {
	if e.Memory == nil {
		return tool.Errorf("memory_off", "Start Readback with --memory local", "memory is off")
	}
	return nil
}

// Explain words the errors of memory and of the key, and returns nil for others.
func Explain(err error) error {
	if known, ok := errors.AsType[*memory.Error](err); ok {
		if known.Code == "memory_unavailable" {
			return tool.Errorf(known.Code, known.Next, "memory is degraded: %s", known.Cause) // it may quote a server
		}
		return tool.Errorf(known.Code, known.Next, "%s", tool.Own(known.Cause))
	}
	if known, ok := errors.AsType[*seal.KeyError](err); ok {
		return tool.Errorf("key", known.Next, "%s", tool.Own(known.Cause))
	}
	return nil
}

func degraded(text *tool.Text, loss, cause string) {
	text.Line("Memory is degraded, so %s: %s", tool.Own(loss), tool.Clip(cause, 400))
}

// After does memory's part once a tool has succeeded. Its failures are notes.
func (e *Env) After(ctx context.Context, call *tool.Call, spec tool.Spec) {
	if e.Memory == nil {
		return
	}
	if spec.Group == tool.Research && !spec.Local {
		e.keepSources(ctx, call)
		return
	}
	ctx, cancel := context.WithTimeout(ctx, sideLimit)
	defer cancel()
	switch {
	case spec.Name == "navigate" || spec.Name == "form_inspect":
		e.arrive(ctx, call, spec.Name == "navigate")
	case spec.Tab == tool.WritesTab:
		e.learn(ctx, call)
	}
}

func day(t time.Time) tool.Own { return tool.Own(t.Format(time.DateOnly)) }
