package tabs

import (
	"context"
	"errors"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Show makes sure that the session's tabs are in a Chrome with windows. From a
// headless one they move over with their ids and sign-ins, and stay there. If
// that would lose something, the first call only says so. The caller must hold
// no tab, since tabs are replaced.
//
// stopped reports whether a write has since been stopped for want of approval,
// which the person at the window cannot see.
func (s *Set) Show(ctx context.Context, note Note) (stopped func() bool, err error) {
	err = s.with(ctx, note, func(open *browser.Browser) error {
		if options := s.chrome.options; !options.Launch.Headed && options.CDPURL == "" {
			if err := s.moveToWindows(ctx, open); err != nil {
				return err
			}
		}
		a := s.chrome.attend(ctx, s)
		before := a.stops()
		stopped = func() bool { return a.stops() > before }
		return nil
	})
	return stopped, err
}

func (s *Set) moveToWindows(ctx context.Context, open *browser.Browser) error {
	options := s.chrome.options
	// A profile can be open in one Chrome only, so there the old one has to go first.
	shared := options.Launch.ProfileDir != ""
	if s.active.Load() > 0 || shared && len(s.chrome.users()) > 1 {
		return tool.Errorf("busy", "Try again when it is free, or restart with --headed", "Chrome must be reopened to show a window, and other calls or sessions are using it")
	}
	if len(s.parked) > 0 {
		return tool.Errorf("busy", "Drop the others with identity, or restart with --headed", "Chrome must be reopened to show a window, which only the current identity would outlast")
	}
	saved, err := open.Save(ctx)
	if err != nil {
		return err
	}
	if shared {
		if err := s.warnOnce(saved); err != nil {
			return err
		}
		if err := s.chrome.stop(ctx); err != nil {
			return err
		}
		s.process, s.saved = nil, saved
	}
	options.Launch.Headed = true
	headed := NewChrome(options)
	if _, _, err = headed.get(ctx, s); err == nil {
		err = s.warnOnce(saved) // only now, since without a display there is nothing to weigh
	}
	if err != nil {
		_ = headed.Close() // it has no tabs
		if launch, ok := errors.AsType[*cdp.Error](err); ok {
			return tool.Errorf("no_window", "Tell the user: the step needs a machine with a display, or their own Chrome through --cdp-url", "no window could be opened: %s", tool.Clip(launch.Cause, 200))
		}
		return err
	}
	_ = open.Close(ctx) // what it held is saved
	s.chrome.leave(s)
	s.chrome, s.private, s.process, s.saved = headed, true, nil, saved
	if saved.Partial {
		s.tell("Did not move to the window: %s.", saved.Losses)
	}
	_, err = s.open(ctx)
	return err
}

// warnOnce refuses a move that would lose something, unless the caller has been told of that very loss.
func (s *Set) warnOnce(saved *browser.Saved) error {
	c := s.chrome
	c.mu.Lock()
	defer c.mu.Unlock()
	if slices.Equal(c.warned[s], saved.Losses) || !saved.Partial {
		return nil
	}
	c.warned[s] = saved.Losses
	return tool.Refusal(tool.NeedsConfirmation, "Nothing was changed. Finish that first, or call wait_for_human again to go on without it",
		"showing a window reopens Chrome, which loses %s", saved.Losses)
}

// stop ends the process. The next use starts another.
func (c *Chrome) stop(ctx context.Context) error {
	if err := c.turn.take(ctx); err != nil {
		return err
	}
	defer c.turn.give()
	if c.process != nil {
		_ = c.end() // it is gone either way
		c.process = nil
	}
	return nil
}
