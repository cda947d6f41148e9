package browser

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
)

// client sends rod's typed commands to a session. For a tab's session it also
// makes sure that no call hangs on a crashed or looping page.
type client struct {
	ctx     context.Context
	session *cdp.Session
	browser *Browser // set for a call to Chrome itself
	tab     *Tab
	// navigates marks the call that waits for a server on purpose.
	navigates bool
}

func (b *Browser) client(ctx context.Context) client {
	return client{ctx: ctx, session: b.root, browser: b}
}

func (t *Tab) client(ctx context.Context) client { return client{ctx: ctx, session: t.session, tab: t} }

func (f *Frame) client(ctx context.Context) client {
	return client{ctx: ctx, session: locked(f.tab.browser, func() *cdp.Session { return f.session }), tab: f.tab}
}

// Call implements proto.Client.
func (c client) Call(_ context.Context, _, method string, params any) (result []byte, err error) {
	if method == "Page.printToPDF" { // a long page is busy for a while, and not stuck
		result, err = c.session.Call(c.ctx, method, params)
		return result, c.translate(err)
	}
	err = c.supervise(func(ctx context.Context) error {
		if method == "Page.captureScreenshot" {
			go c.tab.keepInFront(ctx)
		}
		result, err = c.session.Call(ctx, method, params)
		return err
	})
	return result, err
}

func (c client) pipeline(commands ...proto.Request) error {
	return c.supervise(func(ctx context.Context) error { return c.session.Pipeline(ctx, commands...) })
}

func (c client) supervise(call func(context.Context) error) error {
	t := c.tab
	if t == nil {
		if c.browser != nil {
			defer time.AfterFunc(probeAfter, c.browser.checkPulse).Stop()
		}
		return c.translate(call(c.ctx))
	}
	if err := t.prepare(c.ctx); err != nil {
		return err
	}
	return c.guard(call)
}

// guard runs a call, and fails it when the tab dies or stops answering.
func (c client) guard(call func(context.Context) error) error {
	t := c.tab
	if t.life.Err() != nil {
		return context.Cause(t.life)
	}
	ctx, cancel := context.WithCancelCause(c.ctx)
	defer cancel(nil)
	defer context.AfterFunc(t.life, func() { cancel(context.Cause(t.life)) })()
	defer time.AfterFunc(probeAfter, func() { cancel(c.diagnose(ctx)) }).Stop()
	return c.translate(call(ctx))
}

// translate turns the protocol's ways of saying that something is gone into ours.
func (c client) translate(err error) error {
	switch {
	case err == nil:
		return nil
	case c.browser != nil && c.browser.stalled.Load(), c.tab != nil && c.tab.browser.stalled.Load():
		return ErrBrowserStalled
	case errors.Is(err, cdp.ErrClosed):
		return ErrBrowserGone
	case c.tab != nil && c.tab.life.Err() != nil:
		return context.Cause(c.tab.life)
	case mentions(err, "Target crashed"):
		if c.tab != nil && c.session == c.tab.session {
			c.tab.die(ErrCrashed) // the event may come later
		}
		return ErrCrashed
	case !errors.Is(err, cdp.ErrDetached) && !mentions(err, "Session with given id not found"):
		return err
	case c.tab == nil:
		return ErrBrowserGone
	case c.session == c.tab.session:
		return ErrTabClosed
	}
	return ErrNavigated
}

func mentions(err error, phrases ...string) bool {
	for _, phrase := range phrases {
		if err != nil && strings.Contains(err.Error(), phrase) {
			return true
		}
	}
	return false
}

// documentGone reports whether a call failed because its document was replaced.
func documentGone(err error) bool {
	return errors.Is(err, ErrNavigated) || neverStarted(err) ||
		mentions(err, "Execution context was destroyed", "Inspected target navigated or closed", "Promise was collected", "Not attached to an active page")
}

// neverStarted reports whether the document was gone before the call reached it.
func neverStarted(err error) bool {
	return mentions(err, "Cannot find context with specified id", "Could not find object with given id", "No frame for given id")
}
