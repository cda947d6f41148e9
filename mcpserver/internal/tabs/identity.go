package tabs

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// FirstIdentity names the identity with which a session begins.
const FirstIdentity = "default"

const maxIdentities = 10

// identity is one user of a session: a browser context, and the state of its tabs.
type identity struct {
	name    string
	process *cdp.Chrome
	saved   *browser.Saved // to be restored in the next Chrome
	current string
	trail   []string                // earlier current tabs, to fall back on
	lost    map[string]*browser.Tab // tabs of a Chrome that died
	locks   map[string]*semaphore.Weighted
	// fresh is true until it has a browser of its own.
	fresh bool
}

func newIdentity(name string) identity {
	return identity{name: name, fresh: true, lost: map[string]*browser.Tab{}, locks: map[string]*semaphore.Weighted{}}
}

// parked is an identity that is not in use. Its pages stay open.
type parked struct {
	identity
	browser *browser.Browser
}

// Identity describes one identity of a session.
type Identity struct {
	Name    string   `json:"name"`
	Tabs    []string `json:"tabs,omitempty"`
	Current bool     `json:"current,omitempty"`
}

// Identities lists them, the current one first. It starts no Chrome.
func (s *Set) Identities(ctx context.Context) ([]Identity, error) {
	if err := s.turn.take(ctx); err != nil {
		return nil, err
	}
	defer s.turn.give()
	list := []Identity{{Name: s.name, Tabs: tabIDs(s.Running()), Current: true}}
	for _, name := range slices.Sorted(maps.Keys(s.parked)) {
		list = append(list, Identity{Name: name, Tabs: tabIDs(s.parked[name].browser)})
	}
	return list, nil
}

func tabIDs(b *browser.Browser) (ids []string) {
	if b != nil {
		for _, tab := range b.Tabs() {
			ids = append(ids, tab.ID())
		}
	}
	return ids
}

// Become makes the named identity the one whose tabs and cookies all calls use, and reports whether it is new.
func (s *Set) Become(ctx context.Context, name string, note Note) (created bool, err error) {
	if options := s.chrome.options; options.CDPURL != "" || options.Launch.ProfileDir != "" {
		return false, tool.Errorf("one_identity", "Start Readback without --profile-dir and --cdp-url", "a kept profile is one identity, and its sign-ins are the user's")
	}
	err = s.with(ctx, note, func(open *browser.Browser) error {
		if name == s.name {
			return nil
		}
		next, known := s.parked[name]
		if created = !known; created {
			if len(s.parked)+1 >= maxIdentities {
				return tool.Errorf("too_many_identities", "Drop one with identity", "a session has at most %d identities", maxIdentities)
			}
			next = parked{newIdentity(name), open}
		}
		left := parked{s.identity, open}
		s.use(next)
		now, err := s.open(ctx)
		if err == nil {
			err = now.SetMocking(ctx, open.Mocking()) // mocks are the session's
		}
		if err != nil {
			s.use(left)
			return err
		}
		delete(s.parked, name)
		s.parked[left.name] = left
		return nil
	})
	return created, err
}

func (s *Set) use(p parked) {
	s.identity = p.identity
	s.running.Store(p.browser)
}

// Drop discards an identity that is not in use, with its tabs and cookies.
func (s *Set) Drop(ctx context.Context, name string) error {
	if err := s.turn.take(ctx); err != nil {
		return err
	}
	defer s.turn.give()
	p, known := s.parked[name]
	switch {
	case name == s.name:
		return tool.Errorf("in_use", "Switch to another first", "%s is the current identity", name)
	case !known:
		return tool.Errorf("no_identity", "Call identity {} to list them", "there is no identity %s", name)
	}
	delete(s.parked, name)
	return p.browser.Close(ctx)
}

// missing words the lack of a tab, which may be another identity's.
func (s *Set) missing(id string) error {
	for name, p := range s.parked {
		if p.browser.Tab(id) != nil {
			return tool.Errorf("no_tab", "Switch to it with identity", "%s is a tab of the identity %s", tool.Own(id), name)
		}
	}
	return tool.Errorf("no_tab", "Call tabs to list them", "there is no tab %s", id)
}
