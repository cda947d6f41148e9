package tabs

import (
	"context"
	"errors"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Show makes sure that the session's tabs are in a Chrome with windows. From a
// headless one they move over with their ids and sign-ins, and stay there. The
// caller must hold no tab, since tabs are replaced.
func (s *Set) Show(ctx context.Context, note Note) error {
	return s.with(ctx, note, func(open *browser.Browser) error {
		options := s.chrome.options
		if options.Launch.Headed || options.CDPURL != "" {
			return nil
		}
		// A profile can be open in one Chrome only, so there the old one has to go first.
		shared := options.Launch.ProfileDir != ""
		if s.active.Load() > 0 || shared && len(s.chrome.users()) > 1 {
			return tool.Errorf("busy", "Try again when it is free, or restart with --headed", "Chrome must be reopened to show a window, and other calls or sessions are using it")
		}
		saved, err := open.Save(ctx)
		if err != nil {
			return err
		}
		options.Launch.Headed = true
		headed := NewChrome(options)
		if shared {
			if err := s.chrome.stop(ctx); err != nil {
				return err
			}
			s.process, s.saved = nil, saved
		}
		if _, _, err := headed.get(ctx, s); err != nil {
			_ = headed.Close() // only its proxy was started
			if launch, ok := errors.AsType[*cdp.Error](err); ok {
				return tool.Errorf("no_window", "Tell the user: the step needs a machine with a display, or their own Chrome through --cdp-url", "no window could be opened: %s", tool.Clip(launch.Cause, 200))
			}
			return err
		}
		_ = open.Close(ctx) // what it held is saved
		s.chrome.leave(s)
		s.chrome, s.private, s.process, s.saved = headed, true, nil, saved
		if saved.Partial {
			s.tell("What was entered in the pages did not move to the window: fill it in again.")
		}
		_, err = s.open(ctx)
		return err
	})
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
