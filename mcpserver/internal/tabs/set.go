package tabs

import (
	"context"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// A reader takes one share of a tab and a writer all of them.
const shares = 1 << 20

// Note adds a line to the reply of the call under way.
type Note = func(func(*tool.Text))

// Set is one session's browser context and its tabs.
type Set struct {
	// HangLimit is browser.Options.HangLimit. It is set before the first call.
	HangLimit time.Duration

	secrecy  browser.Secrecy
	attaches bool // to a Chrome of the user's
	running  atomic.Pointer[browser.Browser]
	active   atomic.Int64 // calls that hold or await a tab
	stalled  atomic.Bool  // Chrome was ended for not answering, and no reply has told of its loss

	turn    turn
	chrome  *Chrome
	private bool // chrome was started for this session alone
	closed  bool
	news    []func(*tool.Text)
	parked  map[string]parked
	identity
}

// NewSet returns a set with no tab. It starts nothing.
func NewSet(chrome *Chrome, known *secrets.Set) *Set {
	return &Set{
		secrecy: browser.Secrecy{All: known, Guarded: known.Guarded()},
		chrome:  chrome, attaches: chrome.options.CDPURL != "", turn: make(turn, 1),
		identity: newIdentity(FirstIdentity), parked: map[string]parked{},
	}
}

// Running returns the session's browser, or nil if it has not needed one. Its Chrome may be gone.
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
	defer s.chrome.touch()
	if s.process != nil && alive(s.process) {
		return s.Running(), nil
	}
	if s.process != nil {
		s.mourn()
	}
	process, proxy, err := s.chrome.get(ctx, s)
	if err != nil {
		return nil, err
	}
	options := s.chrome.options
	if options.DownloadDir != "" {
		// Chrome would make the folder readable by all. If this fails, downloads are reported as cancelled.
		_ = os.MkdirAll(options.DownloadDir, 0o700)
	}
	opened, err := browser.New(ctx, process.Browser(), browser.Options{
		Proxy: proxy.URL(), DownloadDir: options.DownloadDir, After: s.Running(), Beside: s.fresh, HangLimit: s.HangLimit,
		Stalled: func() {
			s.stalled.Store(true)
			_ = process.Close() // the next call starts another
		},
		DefaultContext: options.CDPURL != "" || options.Launch.ProfileDir != "",
		CheckURL:       options.Guard.CheckURL, Explain: proxy.Failure, Secrecy: s.secrecy,
	})
	if err != nil {
		return nil, err
	}
	s.process, s.fresh = process, false
	s.running.Store(opened)
	if options.CDPURL != "" {
		s.tell("Attached to the user's Chrome. The network guard checks only the addresses given to navigate: not redirects, links or the pages' own requests.")
	}
	return opened, s.restore(ctx, opened)
}

// Acquire returns the tab with the given id, or the current one, and locks it
// until release is called. What the caller should know is passed to note.
func (s *Set) Acquire(ctx context.Context, id string, use tool.TabUse, note Note) (tab *browser.Tab, release func(), err error) {
	s.active.Add(1)
	var weight int64 = 1
	if use != tool.ReadsTab {
		weight = shares
	}
	tab, lock, chrome, err := s.find(ctx, id, use, note)
	if err == nil {
		err = lock.Acquire(ctx, weight)
	}
	if err != nil {
		s.active.Add(-1)
		return nil, nil, err
	}
	release = func() {
		lock.Release(weight)
		s.active.Add(-1)
		chrome.touch()
	}
	if tab.Err() != nil { // it may have been replaced during the wait
		if tab, _, _, err = s.find(ctx, tab.ID(), use, note); err != nil {
			release()
			return nil, nil, err
		}
	}
	return tab, release, nil
}

func (s *Set) find(ctx context.Context, id string, use tool.TabUse, note Note) (tab *browser.Tab, lock *semaphore.Weighted, chrome *Chrome, err error) {
	err = s.with(ctx, note, func(open *browser.Browser) error {
		if id == "" {
			if id, err = s.currentID(ctx, open); err != nil {
				return err
			}
		}
		if tab, err = s.usable(ctx, open, id, use); err != nil {
			return err
		}
		if s.locks[id] == nil {
			s.forgetClosed(open)
			s.locks[id] = semaphore.NewWeighted(shares)
		}
		lock, chrome = s.locks[id], s.chrome
		return nil
	})
	return tab, lock, chrome, err
}

// with runs use in the set's turn, and passes on the news.
func (s *Set) with(ctx context.Context, note Note, use func(*browser.Browser) error) error {
	if err := s.turn.take(ctx); err != nil {
		return err
	}
	defer s.turn.give()
	open, err := s.open(ctx)
	if err == nil {
		err = use(open)
	}
	for _, line := range s.news {
		note(line)
	}
	s.news = nil
	return err
}

func (s *Set) tell(format string, args ...any) {
	s.news = append(s.news, func(text *tool.Text) { text.Line(format, args...) })
}

func (s *Set) forgetClosed(open *browser.Browser) {
	for id := range s.locks {
		if open.Tab(id) == nil && s.lost[id] == nil {
			delete(s.locks, id)
		}
	}
}

// currentID returns the current tab's id. When that tab has closed, the one that
// was current before takes over, and failing that a new one.
func (s *Set) currentID(ctx context.Context, open *browser.Browser) (string, error) {
	if open.Tab(s.current) != nil || s.lost[s.current] != nil {
		return s.current, nil
	}
	if closed := s.current; s.fallBack(open) {
		s.tell("Tab %s is closed; this was done in %s.", tool.Own(closed), tool.Own(s.current))
		return s.current, nil
	}
	tab, err := open.NewTab(ctx)
	if err != nil {
		return "", err
	}
	s.current = tab.ID()
	return s.current, nil
}

func (s *Set) fallBack(open *browser.Browser) bool {
	for s.current = ""; s.current == "" && len(s.trail) > 0; s.trail = s.trail[:len(s.trail)-1] {
		if last := s.trail[len(s.trail)-1]; open.Tab(last) != nil {
			s.current = last
		}
	}
	return s.current != ""
}

// Close closes the session's tabs. Chrome stays for the other sessions.
func (s *Set) Close() {
	s.turn <- struct{}{}
	defer s.turn.give()
	s.closed = true
	s.chrome.leave(s)
	if open := s.running.Swap(nil); open != nil {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		_ = open.Close(ctx) // fails only when Chrome is gone, and the tabs with it
		for _, other := range s.parked {
			_ = other.browser.Close(ctx)
		}
	}
	if s.private {
		_ = s.chrome.Close() // a profile left behind is swept at the next launch
	}
}
