// Package tabs owns Chrome's lifetime and a session's tabs: it starts Chrome on
// first use, keeps the current tab, and makes one tab's writers take turns.
package tabs

import (
	"context"
	"errors"

	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/research/netguard"
)

var errClosed = errors.New("the session is closed")

// Options say which Chrome to use.
type Options struct {
	Launch cdp.Options
	// CDPURL, if set, names a running Chrome to attach to.
	CDPURL      string
	DownloadDir string
	Guard       *netguard.Guard
}

// Chrome is the browser process that all sessions share, with the guard's proxy.
type Chrome struct {
	options Options

	turn    turn
	closed  bool
	proxy   *netguard.Proxy
	process *cdp.Chrome
}

// NewChrome returns a Chrome that has not been started.
func NewChrome(options Options) *Chrome {
	return &Chrome{options: options, turn: make(turn, 1)}
}

// get returns the running process, starting it if there is none.
func (c *Chrome) get(ctx context.Context) (*cdp.Chrome, *netguard.Proxy, error) {
	if err := c.turn.take(ctx); err != nil {
		return nil, nil, err
	}
	defer c.turn.give()
	if c.closed {
		return nil, nil, errClosed
	}
	if c.process != nil && alive(c.process) {
		return c.process, c.proxy, nil
	}
	if c.process != nil {
		_ = c.process.Close() // it is dead already; this removes its profile
	}

	var err error
	if c.proxy == nil {
		if c.proxy, err = c.options.Guard.Listen(); err != nil {
			return nil, nil, err
		}
	}
	launch := c.options.Launch
	launch.Proxy, launch.Args = c.proxy.URL(), c.proxy.ChromeArgs()
	if c.options.CDPURL != "" {
		c.process, err = cdp.Connect(ctx, c.options.CDPURL, launch)
	} else {
		c.process, err = cdp.Launch(ctx, launch)
	}
	return c.process, c.proxy, err
}

func alive(process *cdp.Chrome) bool {
	select {
	case <-process.Done():
		return false
	default:
		return true
	}
}

// Close ends a Chrome that was launched, and detaches from one that was not.
func (c *Chrome) Close() error {
	c.turn <- struct{}{}
	defer c.turn.give()
	c.closed = true
	var err error
	if c.process != nil {
		err = c.process.Close()
	}
	if c.proxy != nil {
		err = errors.Join(err, c.proxy.Close())
	}
	return err
}

// turn is a lock whose wait a context can end.
type turn chan struct{}

func (t turn) take(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t turn) give() { <-t }
