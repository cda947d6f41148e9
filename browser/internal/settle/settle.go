// Package settle decides how long to wait: for a page to come to rest after an action, and for an element.
// The caller gathers what is under way, and this package judges it.
package settle

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/readback-mcp/readback/browser/internal/monitor"
)

const (
	// defaultLimit is how long a page may take to come to rest.
	defaultLimit = 3 * time.Second
	// serverLimit is how long the server of a new page is given before that.
	serverLimit = 10 * time.Second
)

// Activity is what Chrome's events show to be under way in a tab since an action began.
type Activity struct {
	Dead       bool // the tab has crashed or is closed
	Loading    bool // its next page has been asked of a server
	Navigating bool // or the page has said that it will ask
	Request    bool // one that is worth the wait
	Frame      bool
	Message    bool // a WebSocket message has had no answer
	Download   bool
	Popup      bool
	// Arrivals changes whenever something has come that the page may yet react to.
	Arrivals int
}

// busy names the first thing that is under way, or is empty.
func (a Activity) busy() string {
	switch {
	case a.Navigating:
		return "the server has not answered yet"
	case a.Request:
		return "a request is still pending"
	case a.Frame:
		return "a frame is still loading"
	case a.Message:
		return "a WebSocket message has had no answer"
	case a.Download:
		return "a download is in progress"
	case a.Popup:
		return "a new tab is still loading"
	}
	return ""
}

// Tab is a tab that is being waited for.
type Tab struct {
	Monitor *monitor.Monitor
	// Activity runs under the Monitor's lock.
	Activity func() Activity
	// Ask waits in the tab's documents, up to the limit, for their timers and for so many frames to be drawn.
	// It returns what keeps one of them busy, if anything does.
	Ask func(ctx context.Context, limit time.Duration, frames int) (busy string, err error)
}

// ErrLeft is the error of Tab.Ask when a document went away before it answered. It is then asked again.
var ErrLeft = errors.New("the document was left")

// Wait returns when the tab has come to rest, or else says what is still going on at the limit.
// A limit of 0 means 3 s, after up to 10 s for the server of a new page.
func (t Tab) Wait(ctx context.Context, limit time.Duration) (unsettled string, err error) {
	deadline, serverDeadline := time.Now().Add(cmp.Or(limit, defaultLimit)), time.Now().Add(serverLimit)
	awaitsServer := func() bool { return limit == 0 && t.now().Loading && time.Now().Before(serverDeadline) }
	for frames := 2; ; frames = 1 {
		if awaitsServer() {
			if err := t.until(ctx, serverDeadline, func(a Activity) bool { return !a.Loading }); err != nil {
				return "", err
			}
			if time.Now().Before(serverDeadline) {
				deadline = time.Now().Add(defaultLimit)
			}
		}
		busy, err := t.round(ctx, deadline, frames)
		if err != nil || busy == "" {
			return "", err
		}
		if !time.Now().Before(deadline) && !awaitsServer() {
			return busy, nil
		}
	}
}

// round waits for the events to end and then for the documents. The tab is at rest if nothing came in between.
func (t Tab) round(ctx context.Context, deadline time.Time, frames int) (busy string, err error) {
	if err := t.until(ctx, deadline, func(a Activity) bool { return a.busy() == "" }); err != nil {
		return "", err
	}
	before := t.now()
	inPage, err := t.Ask(ctx, time.Until(deadline), frames)
	left := errors.Is(err, ErrLeft)
	if err != nil && !left {
		return "", err
	}
	after := t.now()
	if left || after.Arrivals != before.Arrivals {
		inPage = "the page is still changing"
	}
	return cmp.Or(after.busy(), inPage), nil
}

func (t Tab) now() Activity { return monitor.Read(t.Monitor, t.Activity) }

func (t Tab) until(ctx context.Context, deadline time.Time, done func(Activity) bool) error {
	return t.Monitor.AwaitFor(ctx, time.Until(deadline), func() bool {
		a := t.Activity()
		return a.Dead || done(a)
	})
}
