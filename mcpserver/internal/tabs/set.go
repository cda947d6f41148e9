package tabs

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// A reader takes one share of a tab and a writer all of them.
const shares = 1 << 20

// Set is one session's browser context and its tabs.
type Set struct {
	chrome  *Chrome
	running atomic.Pointer[browser.Browser]

	turn    turn
	closed  bool
	process *cdp.Chrome
	current string
	locks   map[string]*semaphore.Weighted
}

// NewSet returns a set with no tab. It starts nothing.
func NewSet(chrome *Chrome) *Set {
	return &Set{chrome: chrome, turn: make(turn, 1), locks: map[string]*semaphore.Weighted{}}
}

// Running returns the session's browser, or nil if it has not needed one.
func (s *Set) Running() *browser.Browser { return s.running.Load() }

// Browser returns the session's browser, starting Chrome if need be.
func (s *Set) Browser(ctx context.Context) (*browser.Browser, error) {
	if err := s.turn.take(ctx); err != nil {
		return nil, err
	}
	defer s.turn.give()
	return s.open(ctx)
}

func (s *Set) open(ctx context.Context) (*browser.Browser, error) {
	if s.closed {
		return nil, errClosed
	}
	if s.process != nil && alive(s.process) {
		return s.Running(), nil
	}
	process, proxy, err := s.chrome.get(ctx)
	if err != nil {
		return nil, err
	}
	options := s.chrome.options
	opened, err := browser.New(ctx, process.Browser(), browser.Options{
		Proxy: proxy.URL(), DownloadDir: options.DownloadDir, After: s.Running(),
		DefaultContext: options.CDPURL != "" || options.Launch.ProfileDir != "",
		CheckURL:       options.Guard.CheckURL, Explain: proxy.Failure,
	})
	if err != nil {
		return nil, err
	}
	s.process = process
	s.running.Store(opened)
	return opened, nil
}

// Acquire returns the tab with the given id, or the current one, and locks it
// until release is called. What the caller should know is passed to note.
func (s *Set) Acquire(ctx context.Context, id string, write bool, note func(func(*tool.Text))) (tab *browser.Tab, release func(), err error) {
	tab, lock, err := s.find(ctx, id, note)
	if err != nil {
		return nil, nil, err
	}
	var weight int64 = 1
	if write {
		weight = shares
	}
	if err := lock.Acquire(ctx, weight); err != nil {
		return nil, nil, err
	}
	return tab, func() { lock.Release(weight) }, nil
}

func (s *Set) find(ctx context.Context, id string, note func(func(*tool.Text))) (*browser.Tab, *semaphore.Weighted, error) {
	if err := s.turn.take(ctx); err != nil {
		return nil, nil, err
	}
	defer s.turn.give()
	if s.process != nil && !alive(s.process) {
		note(func(text *tool.Text) { text.Line("Chrome had exited and was restarted: its tabs are gone.") })
	}
	open, err := s.open(ctx)
	if err != nil {
		return nil, nil, err
	}
	tab := open.Tab(id)
	if id == "" {
		if tab = open.Tab(s.current); tab == nil {
			if tab, err = open.NewTab(ctx); err != nil {
				return nil, nil, err
			}
			s.current = tab.ID()
		}
	}
	if tab == nil {
		return nil, nil, tool.Errorf("no_tab", "Call tabs to list them", "there is no tab %s", id)
	}
	if s.locks[tab.ID()] == nil {
		s.locks[tab.ID()] = semaphore.NewWeighted(shares)
	}
	return tab, s.locks[tab.ID()], nil
}

// Close closes the session's tabs. Chrome stays for the other sessions.
func (s *Set) Close() {
	s.turn <- struct{}{}
	defer s.turn.give()
	s.closed = true
	if open := s.running.Swap(nil); open != nil {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		_ = open.Close(ctx) // fails only when Chrome is gone, and the tabs with it
	}
}
