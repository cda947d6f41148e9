package browser

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/console"
	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/internal/network"
)

// What is observed of a tab's console and traffic.
type (
	// ConsoleEntry is a console message, an uncaught exception, or a complaint of Chrome's about the page.
	ConsoleEntry = console.Entry
	// Request is a request of a page and what came of it.
	Request = network.Request
	// Redirect is a hop that was answered with a redirect.
	Redirect = network.Redirect
	// SocketMessage is a WebSocket message.
	SocketMessage = network.SocketMessage
	// Answer is the last good response to a GET by which a page got its document or its data.
	Answer = network.Answer
	// Answerer is something that answers requests in the server's place.
	Answerer = network.Answerer
)

// The answerers.
const (
	ByServer        = network.ByServer
	ByServiceWorker = network.ByServiceWorker
	ByCache         = network.ByCache
	ByMock          = network.ByMock
)

// Log is the recent past of a tab: its last 500 console entries and 500 requests.
// Seq rises across both lists.
type Log struct {
	Console  []ConsoleEntry
	Requests []Request
	Messages []SocketMessage
	Dropped  int // older entries that are no longer kept
}

// Log returns the tab's log.
func (t *Tab) Log() (log Log) {
	t.browser.state.View(func() {
		var entries int
		log.Console, entries = t.console.Entries()
		log.Requests, log.Messages, log.Dropped = t.network.Log()
		log.Dropped += entries
	})
	return log
}

// ResponseBody returns the response to a request in the Log.
// Chrome forgets bodies when the page is left.
func (t *Tab) ResponseBody(ctx context.Context, requestID string) (body string, err error) {
	c := t.client(ctx)
	t.browser.state.View(func() {
		body, c.session = t.network.Body(requestID)
		c.session = cmp.Or(c.session, t.session)
	})
	if body != "" {
		return body, nil
	}
	return network.FetchBody(c, requestID)
}

// Answers returns the tab's last 40 answers, of up to 2 MB each and 8 MB together, oldest first.
func (t *Tab) Answers(ctx context.Context) []Answer { return t.network.Answers(ctx) }

// Reread makes the GET of an answer again, with the page's cookies and headers
// and past its caches and service worker. The page is not told, and the Log does
// not show it. A redirect is not followed: its status is given as 302.
func (t *Tab) Reread(ctx context.Context, a Answer) (status int, body string, err error) {
	id, header := network.Source(a)
	frame := locked(t.browser, func() *Frame { return cmp.Or(t.frames.find(id), t.main) })
	bypass := func(ctx context.Context, on bool) error {
		return proto.NetworkSetBypassServiceWorker{Bypass: on}.Call(frame.client(ctx))
	}
	if err := bypass(ctx, true); err != nil {
		return 0, "", err
	}
	defer func() { _ = bypass(context.WithoutCancel(ctx), false) }() // it fails only with the tab
	limit := time.Minute
	if deadline, ok := ctx.Deadline(); ok {
		limit = time.Until(deadline)
	}
	var got struct {
		Status int
		Body   string
	}
	if err := frame.Call(context.WithoutCancel(ctx), js.RereadFetch(a.URL, header, max(limit, 0).Milliseconds(), network.MaxAnswerBytes), &got); err != nil {
		return 0, "", err
	}
	if got.Status == http.StatusOK {
		t.browser.update(func() { t.network.Renew(a, got.Body) })
	}
	return got.Status, got.Body, nil
}

// startLogs connects the tab to the observers of its console and its traffic.
func (t *Tab) startLogs() {
	seq := 0
	next := func() int { seq++; return seq }
	t.console = &console.Log{Next: next, Own: t.browser.secret, OnError: func(entry ConsoleEntry) {
		for _, w := range t.watches {
			w.errors = bound.Append(w.errors, entry)
		}
	}}
	t.network = t.browser.traffic.Observe(network.Tab{
		Main: proto.PageFrameID(t.target), Next: next, Departs: t.frames.onDeparture, Aborted: t.frames.onAborted,
		Page: func() network.Page {
			return network.Page{Began: t.main.doc.began, Touched: t.main.doc.touched, InputAt: t.inputAt, Side: t.number.Load() == 0}
		},
	})
}
