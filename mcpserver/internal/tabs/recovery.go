package tabs

import (
	"context"
	"errors"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// maxNamed is how many lost tabs a reply names.
const maxNamed = 5

// mourn notes what went with a Chrome that has died.
func (s *Set) mourn() {
	s.process = nil
	gone := s.Running().Tabs()
	lost := "its tabs and cookies, and whatever was typed"
	if s.chrome.options.Launch.ProfileDir != "" || s.chrome.options.CDPURL != "" {
		lost = "its tabs and whatever was typed"
	}
	fate := "exited"
	if s.stalled.Swap(false) {
		fate = "stopped answering"
	}
	s.tell("Chrome had %s and was restarted. Lost: %s.", tool.Own(fate), tool.Own(lost))
	for i, tab := range gone {
		if s.lost[tab.ID()] = tab; i < maxNamed {
			s.tell("%s was at %s", tool.Own(tab.ID()), tab.URL())
		}
	}
}

// restore brings back what was saved when the last Chrome was closed on purpose.
func (s *Set) restore(ctx context.Context, open *browser.Browser) error {
	saved := s.saved
	if saved == nil {
		return nil
	}
	if err := open.Restore(ctx, saved); err != nil {
		// The next call starts over, with what was saved.
		_ = open.Close(context.WithoutCancel(ctx))
		s.process = nil
		return err
	}
	s.saved = nil
	if len(open.Tabs()) > 0 {
		s.tell("Chrome was reopened with its sign-ins, and its pages loaded again: earlier refs are stale.")
	}
	return nil
}

// usable returns the tab with an id, replacing a broken one if the call is about to load a page.
func (s *Set) usable(ctx context.Context, open *browser.Browser, id string, use tool.TabUse) (*browser.Tab, error) {
	tab := open.Tab(id)
	if tab == nil {
		if tab = s.lost[id]; tab == nil {
			return nil, s.missing(id)
		}
	}
	fault := tab.Err()
	switch {
	case fault == nil:
		return tab, nil
	case use == tool.OpensPage:
	case errors.Is(fault, browser.ErrUnresponsive):
		return tab, nil // its script was stopped, and the page may be worth keeping
	case errors.Is(fault, browser.ErrBrowserGone):
		return nil, tool.Errorf("tab_lost", "Call navigate to open the page again", "%s was lost when Chrome exited; it was at %s", tool.Own(id), tab.URL())
	default:
		return nil, fault
	}
	fresh, err := open.Reopen(ctx, tab)
	if err != nil {
		s.lost[id] = tab
		return nil, err
	}
	delete(s.lost, id)
	return fresh, nil
}
