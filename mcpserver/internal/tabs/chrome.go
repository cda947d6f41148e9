// Package tabs owns Chrome's lifetime and a session's tabs: it starts Chrome on
// first use, keeps the current tab, makes one tab's writers take turns, replaces
// what has crashed, and closes a Chrome that nobody uses.
package tabs

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/readback-mcp/readback/browser"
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
	// Admit, if set, is asked about every write of a launched Chrome, as by [browser.Hold].
	Admit func(*browser.Outgoing) bool
	// IdleAfter is how long Chrome may go unused before it is closed. The default is 10 minutes.
	IdleAfter time.Duration
}

// Chrome is the browser process that all sessions share, with the guard's proxy.
type Chrome struct {
	options Options

	turn    turn
	closed  bool
	proxy   *netguard.Proxy
	process *cdp.Chrome

	mu     sync.Mutex
	sets   map[*Set]*attendance // those with a browser context in the process; nil unless a person was called in
	warned map[*Set][]string    // what each was told that a hand-over would lose
	idle   *time.Timer
}

// NewChrome returns a Chrome that has not been started.
func NewChrome(options Options) *Chrome {
	options.IdleAfter = cmp.Or(options.IdleAfter, 10*time.Minute)
	return &Chrome{options: options, turn: make(turn, 1), sets: map[*Set]*attendance{}, warned: map[*Set][]string{}}
}

// get returns the running process for a set to use, starting it if there is none.
func (c *Chrome) get(ctx context.Context, user *Set) (*cdp.Chrome, *netguard.Proxy, error) {
	if err := c.turn.take(ctx); err != nil {
		return nil, nil, err
	}
	defer c.turn.give()
	if c.closed {
		return nil, nil, errClosed
	}
	c.join(user)
	if c.process != nil && alive(c.process) {
		return c.process, c.proxy, nil
	}
	if c.process != nil {
		_ = c.end() // it is dead already; this removes its profile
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
		c.process, err = c.launch(ctx, launch)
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
	c.stopIdleTimer()
	var err error
	if c.process != nil {
		err = c.end()
	}
	if c.proxy != nil {
		err = errors.Join(err, c.proxy.Close())
	}
	return err
}
