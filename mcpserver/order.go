package mcpserver

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// queue keeps a session's calls in their order of arrival, up to the tab lock. A
// call starts once every earlier one holds its tab or has ended, so a submit that
// was sent straight after a fill cannot pass it, and other tabs still run beside them.
type queue struct {
	mu   sync.Mutex
	last <-chan struct{}
}

// place is one call's position in a queue.
type place struct {
	// turn is closed when no earlier call is left, and is nil if there was none.
	turn <-chan struct{}
	// leave lets the next call start. It may be called more than once.
	leave func()
}

func (q *queue) join() *place {
	q.mu.Lock()
	defer q.mu.Unlock()
	passed := make(chan struct{})
	p := &place{turn: q.last}
	p.leave = sync.OnceFunc(func() {
		go func() {
			_ = p.await(context.Background()) // a call that gives up lets nobody pass those before it
			close(passed)
		}()
	})
	q.last = passed
	return p
}

func (p *place) await(ctx context.Context) error {
	if p.turn == nil {
		return nil
	}
	select {
	case <-p.turn:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// arrive gives a call its place. One that uses no tab waits for nothing.
func (s *Session) arrive(name string, args json.RawMessage) *place {
	if !s.usesTabs(name, args) {
		return &place{leave: func() {}}
	}
	return s.queue.join()
}

func (s *Session) usesTabs(name string, args json.RawMessage) bool {
	t, err := s.dispatcher.Find(name)
	if err != nil {
		return false
	}
	var given struct {
		URL, Name string
		Args      json.RawMessage
	}
	_ = json.Unmarshal(args, &given) // the dispatcher words what is wrong with them
	switch t.Group {
	case tool.Meta:
		var quoted string
		if json.Unmarshal(given.Args, &quoted) == nil {
			given.Args = json.RawMessage(quoted)
		}
		return given.Name != t.Name && s.usesTabs(given.Name, given.Args)
	case tool.Research:
		return t.Tab != tool.NoTab && given.URL == ""
	case tool.Memory:
		return false
	}
	// Tools that choose the tab, and scripts, declare none.
	return t.Tab != tool.NoTab || !t.ReadOnly
}
