package network

import (
	"net/http"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser/internal/monitor"
)

// Window holds the requests and messages of a tab from its opening until it is closed. Windows may overlap.
type Window struct {
	// Unfinished is set while the page looks as if its content were still to come.
	Unfinished bool

	observer *Observer
	began    time.Time
	requests []*Exchange
	messages []SocketMessage
	askedAt  time.Time // when a WebSocket message went out that has had no answer
}

// Open begins a Window.
func (o *Observer) Open() *Window {
	w := &Window{observer: o, began: time.Now()}
	o.windows = append(o.windows, w)
	o.NoteHeldOpen()
	return w
}

// Close ends the Window.
func (w *Window) Close() {
	o := w.observer
	if o.windows = slices.DeleteFunc(o.windows, func(other *Window) bool { return other == w }); len(o.windows) == 0 {
		o.trimBodies()
	}
}

// Seen returns the requests and messages so far.
func (w *Window) Seen() ([]Request, []SocketMessage) {
	requests := requestsOf(w.requests)
	for i, x := range w.requests {
		requests[i].Pending = x.Awaited()
	}
	return requests, slices.Clone(w.messages)
}

// Find returns the first request that matches, or nil.
func (w *Window) Find(matches func(*Exchange) bool) *Exchange {
	if i := slices.IndexFunc(w.requests, matches); i >= 0 {
		return w.requests[i]
	}
	return nil
}

// AwaitsRequest reports whether a request is under way that settling should wait for.
func (w *Window) AwaitsRequest() bool { return slices.ContainsFunc(w.requests, w.awaits) }

// AwaitsMessage reports whether an input has just sent a WebSocket message that has had no answer.
func (w *Window) AwaitsMessage() bool {
	return time.Since(w.askedAt) < socketLimit && w.observer.tab.Page().Touched
}

// InDoubt reports whether Unfinished decides if some request is waited for.
func (w *Window) InDoubt() bool {
	o := w.observer
	return slices.ContainsFunc(w.requests, func(x *Exchange) bool { return x.holds() && o.mayBeChannel(x) && o.unprompted(x) && !o.isChannel(x) })
}

// Arrivals counts what has come that the page may yet react to.
func (w *Window) Arrivals() (count int) {
	for _, x := range w.requests {
		runs := x.scripted() || x.Type == "Script"
		if runs && x.Caused && !x.Beacon && !x.Pending {
			count++
		}
	}
	if slices.ContainsFunc(w.messages, func(m SocketMessage) bool { return m.Sent }) && w.askedAt.IsZero() {
		count++
	}
	return count
}

// awaits reports whether settling waits for a request.
func (w *Window) awaits(x *Exchange) bool {
	o, age := w.observer, time.Since(x.Started)
	switch {
	case !x.holds():
		return false
	case !o.mayBeChannel(x):
		return true
	case o.isChannel(x):
		return age < channelGrace
	}
	// A side tab is rendered once, so nobody could come back for what is late.
	return age < loadGrace || !o.unprompted(x) || w.Unfinished || o.tab.Page().Side
}

// holds reports whether settling should wait for the request.
func (x *Exchange) holds() bool {
	age := time.Since(x.Started)
	switch {
	case x.fetching > 0 && age < monitor.BackgroundLimit && x.Caused:
		return true
	case !x.Pending || !x.Caused || x.Type == "Ping":
		return false
	case x.Beacon:
		return age < 300*time.Millisecond
	case x.complete:
		return time.Since(x.activeAt) < 100*time.Millisecond
	case x.Status != 0:
		// What has gone quiet is a stream, or a body that the page does not read.
		return x.shapesPage() && x.MIME != "text/event-stream" && time.Since(x.activeAt) < 500*time.Millisecond
	case x.Method != http.MethodGet:
		return true
	case !x.MainFrame:
		return age < 2*time.Second && (x.scripted() || x.Type == "Document" || x.Type == "Script")
	}
	return x.shapesPage()
}

func (x *Exchange) shapesPage() bool {
	return x.scripted() || x.Type == "Script" || x.Type == "Stylesheet"
}
