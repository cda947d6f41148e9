// Package cdp finds, launches or attaches to a Chromium-based browser and
// hands it over as a connected rod browser.
//
// A launched browser is driven over a pipe, so it opens no port, and it exits
// when this process does, however that happens. The package downloads nothing
// and writes nothing to standard output.
package cdp

import (
	"context"
	"sync"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/utils"
)

// Options configure [Launch] and [Connect]. The zero value is a headless
// browser on a throwaway profile.
type Options struct {
	// Path is the browser's executable. Empty means the one that [Find] picks.
	Path string
	// Headed shows the browser's windows. Under X11, a click leaves the desktop's focus where it is.
	Headed bool
	// ProfileDir is a user-data folder that outlives the browser. Empty means
	// a throwaway one.
	ProfileDir string
	// Proxy is the URL of a proxy for all of the browser's traffic, loopback
	// included. WebRTC is then kept from sending UDP around it.
	Proxy string
	// Args are more command-line switches. Lists of features to enable or
	// disable are merged with the built-in ones.
	Args []string
	// Intercept, if set, runs before each protocol call once the browser is
	// connected, possibly from several goroutines. If it returns an error, the
	// call is not sent and fails with that error. It is for fault tests.
	Intercept func(ctx context.Context, method string) error
}

// Chrome is a connected browser. Its methods are safe for concurrent use.
type Chrome struct {
	client  *client
	browser *rod.Browser
	process *process // nil when attached
	profile *profile // nil when attached

	closeOnce sync.Once
	closeErr  error
}

// Browser returns the connected browser. It emulates no device and logs nothing.
func (c *Chrome) Browser() *rod.Browser { return c.browser }

// Done is closed when the connection has ended, for whatever reason. From then
// on every call, waiting or new, fails with [ErrClosed]. Close must still be
// called.
func (c *Chrome) Done() <-chan struct{} { return c.client.done }

// attached reports whether the browser came from [Connect].
func (c *Chrome) attached() bool { return c.process == nil }

// PID returns the id of the launched process, or 0 for an attached browser.
func (c *Chrome) PID() int {
	if c.attached() {
		return 0
	}
	return c.process.pid
}

// Close ends a launched browser and removes its throwaway profile. An attached
// browser is left running. Close may be called more than once.
func (c *Chrome) Close() error {
	c.closeOnce.Do(func() {
		if c.attached() {
			c.client.close()
			return
		}
		if !c.profile.throwaway {
			c.quit()
		}
		c.process.kill()
		c.client.close()
		c.closeErr = c.profile.release()
	})
	return c.closeErr
}

// handshake waits for the browser's first answer and connects rod to it.
func (c *Chrome) handshake(ctx context.Context, opts Options) error {
	// rod's own calls take no context, so ctx ends them through the connection.
	stop := context.AfterFunc(ctx, c.client.close)
	c.browser = rod.New().ControlURL("").Monitor("").Trace(false).SlowMotion(0).
		Logger(utils.LoggerQuiet).NoDefaultDevice().Client(c.client)
	err := c.browser.Connect()
	if err == nil {
		_, err = c.browser.Version()
	}
	if !stop() {
		return ctx.Err()
	}
	c.client.intercept = opts.Intercept
	return err
}
