package tabs

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser"
)

// saveLimit bounds saving one session's state.
const saveLimit = 30 * time.Second

func (c *Chrome) join(s *Set) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sets[s] = nil
}

func (c *Chrome) leave(s *Set) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.sets, s)
	delete(c.warned, s)
}

func (c *Chrome) users() []*Set {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Keys(c.sets))
}

// touch starts the idle time afresh. A Chrome that a person can see is never closed for idleness.
func (c *Chrome) touch() {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.options.Launch.Headed || c.options.CDPURL != "":
	case c.idle == nil:
		c.idle = time.AfterFunc(c.options.IdleAfter, c.closeIdle)
	default:
		c.idle.Reset(c.options.IdleAfter)
	}
}

func (c *Chrome) stopIdleTimer() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.idle != nil {
		c.idle.Stop()
	}
}

// closeIdle ends Chrome if every session can be brought back whole. Otherwise
// Chrome stays, and the question comes up again after its next use.
func (c *Chrome) closeIdle() {
	sets := c.users()
	saved := make([]*browser.Saved, len(sets))
	for i, s := range sets {
		if !s.turn.try() {
			return
		}
		defer s.turn.give()
		if s.active.Load() > 0 || len(s.parked) > 0 {
			return
		}
		if s.process == nil || !alive(s.process) {
			continue
		}
		ctx, cancel := context.WithTimeout(context.Background(), saveLimit)
		state, err := s.Running().Save(ctx)
		cancel()
		if err != nil || state.Partial {
			return
		}
		saved[i] = state
	}
	if !c.turn.try() {
		return
	}
	defer c.turn.give()
	if c.process == nil || len(c.users()) != len(sets) {
		return // a session has come meanwhile
	}
	for i, s := range sets {
		if saved[i] != nil {
			s.process, s.saved = nil, saved[i]
		}
		c.leave(s)
	}
	_ = c.end() // a profile left behind is swept at the next launch
	c.process = nil
}
