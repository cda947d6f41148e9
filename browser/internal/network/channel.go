package network

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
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
	// settleLimit is how long settling waits by default. A request that outlasts it may be a long poll.
	settleLimit = 3 * time.Second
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

func (x *Exchange) path() string {
	path, _, _ := strings.Cut(x.URL, "?")
	return bound.Clip(path, 200)
}

func (o *Observer) endpointOf(x *Exchange) endpoint {
	path := x.path()
	return endpoint{method: x.Method, path: path, renewal: slices.ContainsFunc(o.requests, func(earlier *Exchange) bool {
		justAnswered := earlier.Seq < x.Seq && earlier.Status != 0 && x.Started.Sub(earlier.activeAt).Abs() < renewalGap
		return justAnswered && earlier.Started.After(o.tab.Page().Began) && earlier.path() == path
	})}
}

// saysItIsAChannel reports whether a request names itself a long poll or a stream.
func (x *Exchange) saysItIsAChannel() bool {
	polls := pollAddress().MatchString(x.URL) || strings.Contains(x.RequestHeader.Get("Prefer"), "wait=")
	streams := streamType().MatchString(x.MIME) || x.Status == 0 && x.RequestHeader.Get("Accept") == "text/event-stream"
	return polls || streams
}

// unprompted reports whether the page made a request as it loaded, before any input.
func (o *Observer) unprompted(x *Exchange) bool {
	return x.Started.After(o.tab.Page().Began) && !o.tab.Page().Touched
}

// suspicionAfter is how long a request must stay open for its endpoint to pass for a long poll.
func (o *Observer) suspicionAfter(x *Exchange) time.Duration {
	if o.unprompted(x) {
		return loadGrace
	}
	return settleLimit
}

// mayBeChannel reports whether a request is of a kind that can be a long poll. A write that follows an input never is.
func (o *Observer) mayBeChannel(x *Exchange) bool {
	return x.scripted() && x.Awaited() && (x.Method == http.MethodGet || o.unprompted(x))
}

func (o *Observer) isChannel(x *Exchange) bool {
	return x.saysItIsAChannel() || o.shared.heldOpen[o.endpointOf(x)] >= o.suspicionAfter(x)
}

// NoteHeldOpen remembers the endpoints whose requests have stayed open for long.
func (o *Observer) NoteHeldOpen() {
	held := o.shared.heldOpen
	if len(held) > bound.Entries {
		clear(held)
	}
	for _, x := range o.open {
		if age := time.Since(x.Started); age >= loadGrace && o.mayBeChannel(x) {
			key := o.endpointOf(x)
			held[key] = max(held[key], age)
		}
	}
}

// noteAnswered clears an endpoint that has turned out to be merely slow. An input may be what ends a long poll.
func (o *Observer) noteAnswered(e *proto.NetworkLoadingFinished) {
	x := o.open[e.RequestID]
	if x == nil || !x.scripted() || len(o.shared.heldOpen) == 0 {
		return
	}
	if time.Since(x.Started) < pollLength && x.Started.After(o.tab.Page().InputAt.Add(-inputWindow)) {
		delete(o.shared.heldOpen, o.endpointOf(x))
	}
}

// noteWorkerScript keeps a worker's script from being waited for. Chrome tells
// of its end only to the worker, and a shared worker belongs to no tab.
func (o *Observer) noteWorkerScript(e *proto.NetworkRequestWillBeSent) {
	if x := o.open[e.RequestID]; x != nil && e.Type == proto.NetworkResourceTypeScript && e.LoaderID == "" {
		x.Caused = false
	}
}

// ExpectsAnswer reports whether the tab waits for a server that may yet change the page.
func (o *Observer) ExpectsAnswer() bool {
	for _, x := range o.open {
		wanted := x.scripted() || x.Type == "Script" && x.Caused
		brings := x.Awaited() && wanted && !x.Beacon
		channel := o.mayBeChannel(x) && o.isChannel(x)
		if brings && !channel && time.Since(x.Started) < pollLength {
			return true
		}
	}
	return false
}
