package mcpserver

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"
)

var (
	errFull = errors.New("the server has as many sessions as it allows")
	errGone = errors.New("there is no such session, or it has expired")
)

// pool holds the sessions of HTTP clients, by key.
type pool struct {
	host  *Host
	limit int
	idle  time.Duration

	mu       sync.Mutex
	sessions map[string]*pooled
	calls    sync.WaitGroup
	drained  bool
	// expired holds the keys of the last sessions that ended for being idle.
	expired []string
}

type pooled struct {
	*Session
	calls  int
	expiry *time.Timer
	// unclaimed is when the session was made, until its handle is used. A client
	// that never sends handles must not fill the pool with its single calls.
	unclaimed time.Time
}

const maxExpired = 1024

// followsExpired reports, once, that an earlier session of key ended for being idle.
func (p *pool) followsExpired(key string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	at := slices.Index(p.expired, key)
	if at >= 0 {
		p.expired = slices.Delete(p.expired, at, at+1)
	}
	return at >= 0
}

// opening says what take does about a key that has no session.
type opening int

const (
	mustExist opening = iota
	openClaimed
	openUnclaimed
)

// take returns the session of key, which cannot expire until release is called.
func (p *pool) take(key string, how opening) (session *Session, release func(), err error) {
	var evicted *pooled
	defer func() {
		if evicted != nil {
			evicted.Close()
		}
	}()
	p.mu.Lock()
	defer p.mu.Unlock()

	entry := p.sessions[key]
	switch {
	case p.drained, entry == nil && how == mustExist:
		return nil, nil, errGone
	case entry != nil:
		entry.unclaimed = time.Time{}
	default:
		if len(p.sessions) >= p.limit {
			if evicted = p.evict(); evicted == nil {
				return nil, nil, errFull
			}
		}
		entry = &pooled{Session: p.host.NewSession()}
		entry.expiry = time.AfterFunc(p.idle, func() { p.remove(key, false) })
		if how == openUnclaimed {
			entry.unclaimed = time.Now()
		}
		p.sessions[key] = entry
	}
	entry.calls++
	entry.expiry.Stop()
	p.calls.Add(1)
	return entry.Session, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if entry.calls--; entry.calls == 0 && p.sessions[key] == entry {
			entry.expiry.Reset(p.idle)
		}
		p.calls.Done()
	}, nil
}

// evict takes out the oldest idle session whose handle was never used.
func (p *pool) evict() *pooled {
	var oldest *pooled
	var oldestKey string
	for key, entry := range p.sessions {
		if entry.calls == 0 && !entry.unclaimed.IsZero() && (oldest == nil || entry.unclaimed.Before(oldest.unclaimed)) {
			oldest, oldestKey = entry, key
		}
	}
	if oldest != nil {
		oldest.expiry.Stop()
		delete(p.sessions, oldestKey)
	}
	return oldest
}

// remove ends the session of key. Unless forced, it spares one that is in use.
func (p *pool) remove(key string, force bool) {
	p.mu.Lock()
	entry := p.sessions[key]
	if entry == nil || entry.calls > 0 && !force {
		p.mu.Unlock()
		return
	}
	entry.expiry.Stop()
	delete(p.sessions, key)
	if !force {
		p.expired = append(p.expired[max(0, len(p.expired)+1-maxExpired):], key)
	}
	p.mu.Unlock()
	entry.Close()
}

// drain refuses new calls, waits for those under way, and ends every session.
func (p *pool) drain(ctx context.Context) {
	p.mu.Lock()
	p.drained = true
	keys := slices.Collect(maps.Keys(p.sessions))
	p.mu.Unlock()

	finished := make(chan struct{})
	go func() {
		p.calls.Wait() // every call has a deadline
		close(finished)
	}()
	select {
	case <-finished:
	case <-ctx.Done():
	}
	for _, key := range keys {
		p.remove(key, true)
	}
}
