package network

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/cdp"
)

// Request is a request of a page and what came of it.
type Request struct {
	Seq           int
	ID            string
	Method, URL   string // as first sent
	Type          string // Document, XHR, Fetch, Ping, Script, Image and so on
	MainFrame     bool
	RequestHeader http.Header
	ContentType   string // of the payload
	Payload       string // up to 8 MB, without the content of files

	Redirects []Redirect
	FinalURL  string
	Status    int // of the last hop; 0 if no response came
	Header    http.Header
	MIME      string
	Body      string // up to 8 MB; kept for writes, and in a Watch for every fetch and XHR
	Size      int
	// Whole is true if Payload and Body lack nothing.
	Whole bool
	// Answerer is what answered in the server's place, if anything did.
	Answerer Answerer

	Failure  string // Chrome's name for it, such as net::ERR_CONNECTION_RESET
	Canceled bool   // given up by the page or by leaving it; the server may have acted on it
	Refused  error  // what Options.Explain said about the failure

	Page     string // the address of the document that made it
	Started  time.Time
	Answered time.Time // when the response began
	Duration time.Duration
	Pending  bool
	Caused   bool // not from a poll, nor from a timer older than the action
	Beacon   bool // a ping, or named like analytics
}

// Answerer is something that answers requests in the server's place.
type Answerer int

// The answerers.
const (
	ByServer Answerer = iota
	ByServiceWorker
	ByCache
	ByMock
)

// Redirect is a hop that was answered with a redirect.
type Redirect struct {
	URL, Method string
	Status      int
}

// SocketMessage is a WebSocket message; binary ones are given as their bytes.
type SocketMessage struct {
	URL  string
	Sent bool
	Data string
	At   time.Time
}

// Exchange is a Request in the making.
type Exchange struct {
	Request
	Frame      proto.PageFrameID
	LastMethod string // that of the last hop

	session  *cdp.Session
	activeAt time.Time // when the response last made progress
	fetching int       // calls under way for its payload or body
	watched  bool
	cut      bool // the payload is not all there
	complete bool // the whole response has come, whether or not the page reads it
}

// Awaited reports whether a part of the response has yet to come.
func (x *Exchange) Awaited() bool { return x.Pending && !x.complete }

func requestsOf(exchanges []*Exchange) []Request {
	requests := make([]Request, len(exchanges))
	for i, x := range exchanges {
		if requests[i] = x.Request; x.Pending {
			requests[i].Duration = time.Since(x.Started)
		}
	}
	return requests
}

func (x *Exchange) scripted() bool { return x.Type == "XHR" || x.Type == "Fetch" }

// keep stores the body of the response.
func (x *Exchange) keep(body string) {
	x.Body, x.Whole = bound.Clip(body, bound.Body), len(body) <= bound.Body && !x.cut
}

func (x *Exchange) end() {
	if x.Pending {
		x.Pending, x.Duration = false, time.Since(x.Started)
	}
}

// HeaderOf converts the protocol's headers.
func HeaderOf(headers proto.NetworkHeaders) http.Header {
	header := make(http.Header, len(headers))
	for name, value := range headers {
		header[http.CanonicalHeaderKey(name)] = strings.Split(value.Str(), "\n")
	}
	return header
}

// PayloadOf returns as much of a payload as came with the event.
func PayloadOf(request *proto.NetworkRequest) string {
	var payload []byte
	for _, entry := range request.PostDataEntries {
		payload = append(payload, entry.Bytes...)
	}
	return bound.Clip(cmp.Or(string(payload), request.PostData), bound.Body)
}

func lacksBytes(entry *proto.NetworkPostDataEntry) bool { return len(entry.Bytes) == 0 }

// answererOf goes by where the response came from. A service worker that passes a request on is not in the way.
func answererOf(r *proto.NetworkResponse) Answerer {
	switch {
	case r.FromServiceWorker && r.ServiceWorkerResponseSource != proto.NetworkServiceWorkerResponseSourceNetwork:
		return ByServiceWorker
	case r.FromDiskCache:
		return ByCache
	}
	return ByServer
}
