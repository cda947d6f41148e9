package browser

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// A long poll and a slow answer look alike until one of them ends. They are told
// apart by what a request says of itself, by how its endpoint behaved before,
// and by whether the page looks as if it were waiting.
const (
	// loadGrace is how long a new page that looks finished is given for a request of its own.
	loadGrace = time.Second
	// channelGrace is how long a known long poll or stream is given, since its first answer often comes at once.
	channelGrace = 40 * time.Millisecond
	// renewalGap is how soon after an answer the same request counts as its renewal.
	renewalGap = 150 * time.Millisecond
	// pollLength is the time beyond which an answer does not show an endpoint to be an ordinary one.
	pollLength = 10 * time.Second
)

var (
	pollAddress = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)long[-_]?poll|/poll(ing)?/?($|\?)|[?&](transport=polling|watch=(1|true)|wait=\d)`)
	})
	streamType = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`event-stream|ndjson|json-seq|stream\+json|x-mixed-replace`)
	})
)

// endpoint names the requests that are expected to behave alike. The first
// request of a poll is often answered at once, and only its renewals are held.
type endpoint struct {
	method, path string
	renewal      bool
}

func (x *exchange) path() string {
	path, _, _ := strings.Cut(x.URL, "?")
	return clip(path, 200)
}

func (t *Tab) endpointOf(x *exchange) endpoint {
	path := x.path()
	return endpoint{method: x.Method, path: path, renewal: slices.ContainsFunc(t.requests, func(earlier *exchange) bool {
		justAnswered := earlier.Seq < x.Seq && earlier.Status != 0 && x.Started.Sub(earlier.activeAt).Abs() < renewalGap
		return justAnswered && earlier.Started.After(t.main.doc.began) && earlier.path() == path
	})}
}

// saysItIsAChannel reports whether a request names itself a long poll or a stream.
func (x *exchange) saysItIsAChannel() bool {
	return pollAddress().MatchString(x.URL) || strings.Contains(x.RequestHeader.Get("Prefer"), "wait=") ||
		streamType().MatchString(x.MIME) || x.Status == 0 && x.RequestHeader.Get("Accept") == "text/event-stream"
}

// unprompted reports whether the page made a request as it loaded, before any input.
func (t *Tab) unprompted(x *exchange) bool {
	return x.Started.After(t.main.doc.began) && !t.main.doc.touched
}

// suspicionAfter is how long a request must stay open for its endpoint to pass for a long poll.
func (t *Tab) suspicionAfter(x *exchange) time.Duration {
	if t.unprompted(x) {
		return loadGrace
	}
	return defaultSettleLimit
}

// mayBeChannel reports whether a request is of a kind that can be a long poll. A write that follows an input never is.
func (t *Tab) mayBeChannel(x *exchange) bool {
	return x.scripted() && x.Pending && !x.complete && (x.Method == http.MethodGet || t.unprompted(x))
}

func (t *Tab) isChannel(x *exchange) bool {
	return x.saysItIsAChannel() || t.browser.heldOpen[t.endpointOf(x)] >= t.suspicionAfter(x)
}

// awaits reports whether settling waits for a request. It runs under the lock.
func (w *Watch) awaits(x *exchange) bool {
	t, age := w.tab, time.Since(x.Started)
	switch {
	case !x.holds():
		return false
	case !t.mayBeChannel(x):
		return true
	case t.isChannel(x):
		return age < channelGrace
	}
	// A side tab is rendered once, so nobody could come back for what is late.
	return age < loadGrace || !t.unprompted(x) || w.unfinished || t.number.Load() == 0
}

// inDoubt reports whether the look of the page decides if a request is waited for.
func (w *Watch) inDoubt(x *exchange) bool {
	return x.holds() && w.tab.mayBeChannel(x) && w.tab.unprompted(x) && !w.tab.isChannel(x)
}

// noteHeldOpen remembers the endpoints whose requests have stayed open for long.
func (t *Tab) noteHeldOpen() {
	held := t.browser.heldOpen
	if len(held) > maxObserved {
		clear(held)
	}
	for _, x := range t.open {
		if age := time.Since(x.Started); age >= loadGrace && t.mayBeChannel(x) {
			key := t.endpointOf(x)
			held[key] = max(held[key], age)
		}
	}
}

// noteAnswered clears an endpoint that has turned out to be merely slow. An input may be what ends a long poll.
func (t *Tab) noteAnswered(e *proto.NetworkLoadingFinished) {
	x := t.open[e.RequestID]
	if x == nil || !x.scripted() || len(t.browser.heldOpen) == 0 {
		return
	}
	if time.Since(x.Started) < pollLength && x.Started.After(t.inputAt.Add(-inputWindow)) {
		delete(t.browser.heldOpen, t.endpointOf(x))
	}
}

// noteWorkerScript keeps a worker's script from being waited for. Chrome tells
// of its end only to the worker, and a shared worker belongs to no tab.
func (t *Tab) noteWorkerScript(e *proto.NetworkRequestWillBeSent) {
	if x := t.open[e.RequestID]; x != nil && e.Type == proto.NetworkResourceTypeScript && e.LoaderID == "" {
		x.Caused = false
	}
}

// expectsAnswer reports whether the tab waits for a server that may yet change the page.
func (t *Tab) expectsAnswer() bool {
	for _, x := range t.open {
		open, wanted := x.Pending && !x.complete, x.scripted() || x.Type == "Script" && x.Caused
		brings := open && wanted && !x.Beacon
		channel := t.mayBeChannel(x) && t.isChannel(x)
		if brings && !channel && time.Since(x.Started) < pollLength {
			return true
		}
	}
	return slices.ContainsFunc(t.frames, (*Frame).navigating)
}
