// Package network observes what a tab's pages send and receive. It tells the requests that an
// action caused from a page's routine, and so knows which of them are worth waiting for.
package network

import (
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/cdp"
)

// Shared is what the tabs of a browser context have in common.
type Shared struct {
	// Monitor guards every Observer and Window. Their methods that take no context run under its lock.
	Monitor *monitor.Monitor
	// Own is the address of our own scripts, whose requests are left out.
	Own string
	// Explain gives the proxy's reason why a request made since then failed. It may be nil.
	Explain func(url string, since time.Time) error
	// Mocked returns the body with which a mock answered a request, if one did.
	Mocked func(id string) (body string, ok bool)

	heldOpen map[endpoint]time.Duration // the longest that each was seen to keep a request open
}

// Tab is what an Observer knows of its tab, and tells it.
type Tab struct {
	Main proto.PageFrameID
	Page func() Page
	// Next gives the Seq of each request.
	Next func() int
	// Departs is told of a request for a frame's next document, and Aborted of any request that was given up.
	Departs, Aborted func(*Exchange)
}

// Page is the present state of a tab's page.
type Page struct {
	Began   time.Time // when its document came
	Touched bool      // the document has had input or an evaluation
	InputAt time.Time // the tab's last input
	Side    bool      // the tab is opened only to be read
}

// Observer follows the requests and WebSocket messages of one tab.
type Observer struct {
	shared *Shared
	tab    Tab

	windows   []*Window
	requests  []*Exchange
	dropped   int
	open      map[proto.NetworkRequestID]*Exchange
	polled    map[string]poll
	sockets   map[proto.NetworkRequestID]string
	messages  []SocketMessage
	answers   []Answer
	answering int // fetches of answers that are under way
}

// Observe returns an Observer, which learns of a session's events through its Handlers.
func (s *Shared) Observe(tab Tab) *Observer {
	if s.heldOpen == nil {
		s.heldOpen = map[endpoint]time.Duration{}
	}
	return &Observer{
		shared: s, tab: tab,
		open: map[proto.NetworkRequestID]*Exchange{}, polled: map[string]poll{}, sockets: map[proto.NetworkRequestID]string{},
	}
}

// Handlers returns the handlers for a session of the tab, which exists by the time that they run.
func (o *Observer) Handlers(session func() *cdp.Session) []cdp.Handler {
	m := o.shared.Monitor
	return []cdp.Handler{
		monitor.On(m, func(e *proto.NetworkRequestWillBeSent) { o.onRequest(session(), e); o.noteWorkerScript(e) }),
		monitor.On(m, o.onResponse),
		monitor.On(m, o.onData),
		monitor.On(m, func(e *proto.NetworkLoadingFinished) { o.noteAnswered(e); o.onFinished(session(), e) }),
		monitor.On(m, o.onFailed),
		monitor.On(m, func(e *proto.NetworkWebSocketCreated) { o.sockets[e.RequestID] = e.URL }),
		monitor.On(m, func(e *proto.NetworkWebSocketClosed) { delete(o.sockets, e.RequestID) }),
		monitor.On(m, func(e *proto.NetworkWebSocketFrameSent) { o.onSocketFrame(e.RequestID, e.Response, true) }),
		monitor.On(m, func(e *proto.NetworkWebSocketFrameReceived) { o.onSocketFrame(e.RequestID, e.Response, false) }),
	}
}

// Log returns the last requests and messages, and how many older requests are no longer kept.
func (o *Observer) Log() (requests []Request, messages []SocketMessage, dropped int) {
	return requestsOf(o.requests), slices.Clone(o.messages), o.dropped
}

// Abandon ends the requests of a frame's document that is gone, but for the one that brings the next.
// Chrome may never report on them again.
func (o *Observer) Abandon(frame proto.PageFrameID, next *Exchange) {
	for id, x := range o.open {
		if x.Frame != frame || x == next {
			continue
		}
		if x.Pending && x.Status == 0 {
			x.Failure, x.Canceled = "net::ERR_ABORTED", true
		}
		x.end()
		delete(o.open, id)
	}
}

// ForgetPolls is for a new page, whose habits have yet to be learnt.
func (o *Observer) ForgetPolls() { clear(o.polled) }

// trimBodies keeps whole payloads and bodies for the last requests only.
func (o *Observer) trimBodies() {
	for i, x := range o.requests {
		limit := bound.Kept
		if i < len(o.requests)-50 {
			limit = bound.Text
		}
		if len(x.Payload) > limit {
			x.Payload, x.Whole, x.cut = bound.Clip(x.Payload, limit), false, true
		}
		if len(x.Body) > limit {
			x.Body, x.Whole = "", false
		}
	}
}
