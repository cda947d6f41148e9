package tabs

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// maxTabs bounds the tabs that a session may ask for.
const maxTabs = 50

// List returns the open tabs and the current one's id. It starts no Chrome for
// a session that has had none, unless there is one to attach to.
func (s *Set) List(ctx context.Context, note Note) (list []*browser.Tab, current string, err error) {
	if s.Running() == nil && !s.attaches {
		return nil, "", nil
	}
	err = s.with(ctx, note, func(open *browser.Browser) error {
		if open.Tab(s.current) == nil && s.lost[s.current] == nil {
			s.fallBack(open)
		}
		list, current = open.Tabs(), s.current
		return nil
	})
	return list, current, err
}

// Add opens an empty tab and makes it the current one.
func (s *Set) Add(ctx context.Context, note Note) (id string, err error) {
	err = s.with(ctx, note, func(open *browser.Browser) error {
		if len(open.Tabs()) >= maxTabs && !s.attaches {
			return tool.Errorf("too_many_tabs", "Close some with tabs", "%d tabs are open", maxTabs)
		}
		tab, err := open.NewTab(ctx)
		if err == nil {
			id = tab.ID()
			s.makeCurrent(id)
		}
		return err
	})
	return id, err
}

// Select makes a tab the current one.
func (s *Set) Select(ctx context.Context, id string, note Note) error {
	return s.with(ctx, note, func(open *browser.Browser) error {
		if open.Tab(id) == nil && s.lost[id] == nil {
			return s.missing(id)
		}
		s.makeCurrent(id)
		return nil
	})
}

func (s *Set) makeCurrent(id string) {
	if s.current != "" && s.current != id {
		s.trail = append(slices.DeleteFunc(s.trail, func(earlier string) bool { return earlier == s.current }), s.current)
		s.trail = s.trail[max(0, len(s.trail)-maxTabs):]
	}
	s.current = id
}

// Remove closes a tab at once, even one that a call is waiting on.
func (s *Set) Remove(ctx context.Context, id string, note Note) error {
	return s.with(ctx, note, func(open *browser.Browser) error {
		if tab := open.Tab(id); tab != nil {
			if err := tab.Close(ctx); err != nil {
				return err
			}
		} else if s.lost[id] == nil {
			return s.missing(id)
		}
		delete(s.lost, id)
		if id == s.current && !s.fallBack(open) && !s.attaches && len(open.Tabs()) > 0 {
			s.current = open.Tabs()[0].ID()
		}
		return nil
	})
}
