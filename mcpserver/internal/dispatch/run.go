package dispatch

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// run is one call under way, and the tabs that it has locked.
type run struct {
	dispatcher *Dispatcher
	request    Request
	tool       tool.Tool
	call       *tool.Call

	mu       sync.Mutex
	locked   map[string]*browser.Tab
	releases []func()
}

func newRun(d *Dispatcher, request Request) *run {
	r := &run{dispatcher: d, request: request, locked: map[string]*browser.Tab{}}
	r.call = &tool.Call{Dispatcher: r, Inner: request.inner}
	return r
}

// await runs the tool, and stops waiting for one that outlives ctx by more than
// the grace period. Such a tool keeps its tab locked until it does return.
func (r *run) await(ctx context.Context) (tool.Result, error) {
	var err error
	if r.tool, err = r.dispatcher.Find(r.request.Tool); err != nil {
		return nil, err
	}
	if len(r.request.Args) > maxArgBytes {
		return nil, tool.Errorf("too_large", "Send less in one call", "the arguments exceed %d MB", maxArgBytes>>20)
	}
	if r.request.depth > maxDepth {
		return nil, tool.Errorf("too_deep", "Call the tool directly", "tools are nested more than %d deep", maxDepth)
	}

	type outcome struct {
		result tool.Result
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		var out outcome
		defer func() {
			if value := recover(); value != nil {
				out.err = r.dispatcher.bug(value)
			}
			r.release()
			done <- out
		}()
		out.result, out.err = r.tool.Run(ctx, r.call, r.dispatcher.Secrets.Restore(r.request.Args))
		if _, relayed := out.result.(tool.Reply); out.err == nil && !relayed {
			for _, after := range r.dispatcher.After {
				after(ctx, r.call, r.tool.Spec)
			}
		}
	}()

	select {
	case out := <-done:
		return out.result, out.err
	case <-ctx.Done():
	}
	select {
	case out := <-done:
		return out.result, out.err
	case <-time.After(grace):
		return nil, ctx.Err()
	}
}

// Invoke implements [tool.Dispatcher].
func (r *run) Invoke(ctx context.Context, name string, args json.RawMessage) tool.Reply {
	request := Request{Tool: name, Args: args, Progress: r.request.Progress, depth: r.request.depth + 1, inner: true}
	if r.tool.Group == tool.Meta {
		request.Locked, request.inner = r.request.Locked, r.request.inner
	}
	return r.dispatcher.Call(ctx, request)
}

// Progress implements [tool.Dispatcher]. The message may name a page's URL, so
// it is quoted like any other page text.
func (r *run) Progress(done, total int, message string) {
	if r.request.Progress == nil {
		return
	}
	text := tool.NewText(r.dispatcher.Secrets.Scrub)
	text.Line("%s", message)
	r.request.Progress(done, total, text.String())
}

// LockTab implements [tool.Dispatcher].
func (r *run) LockTab(ctx context.Context, id string, use tool.TabUse) (*browser.Tab, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if tab := r.locked[id]; tab != nil {
		return tab, nil
	}
	tab, release, err := r.dispatcher.Tabs.Acquire(ctx, id, use, r.call.Note)
	if err != nil {
		return nil, err
	}
	r.locked[id], r.locked[tab.ID()] = tab, tab
	r.releases = append(r.releases, release)
	if r.request.Locked != nil {
		r.request.Locked()
	}
	return tab, nil
}

func (r *run) release() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, release := range r.releases {
		release()
	}
}
