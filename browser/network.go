package browser

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/proto"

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

// maxMessages is how many WebSocket messages a tab's Log keeps.
const maxMessages = 200

// SocketMessage is a WebSocket message; binary ones are given as their bytes.
type SocketMessage struct {
	URL  string
	Sent bool
	Data string
	At   time.Time
}

// exchange is a Request in the making.
type exchange struct {
	Request
	frame      *Frame
	session    *cdp.Session
	lastMethod string
	activeAt   time.Time // when the response last made progress
	fetching   int       // calls under way for its payload or body
	watched    bool
	cut        bool // the payload is not all there
	complete   bool // the whole response has come, whether or not the page reads it
}

func requestsOf(exchanges []*exchange) []Request {
	requests := make([]Request, len(exchanges))
	for i, x := range exchanges {
		if requests[i] = x.Request; x.Pending {
			requests[i].Duration = time.Since(x.Started)
		}
	}
	return requests
}

func (x *exchange) err() error {
	if x.Refused != nil {
		return x.Refused
	}
	return &NavigationError{URL: x.FinalURL, Reason: cmp.Or(x.Failure, "net::ERR_FAILED")}
}

func (x *exchange) scripted() bool { return x.Type == "XHR" || x.Type == "Fetch" }

func headerOf(headers proto.NetworkHeaders) http.Header {
	header := make(http.Header, len(headers))
	for name, value := range headers {
		header[http.CanonicalHeaderKey(name)] = strings.Split(value.Str(), "\n")
	}
	return header
}

func (t *Tab) onRequest(s *cdp.Session, e *proto.NetworkRequestWillBeSent) {
	url := e.Request.URL
	if x := t.open[e.RequestID]; x != nil {
		if e.RedirectResponse != nil {
			x.Redirects = append(slices.Clip(x.Redirects), Redirect{URL: x.FinalURL, Method: x.lastMethod, Status: e.RedirectResponse.Status})
			x.FinalURL, x.lastMethod = url, e.Request.Method
		}
		return
	}
	navigation := e.Type == proto.NetworkResourceTypeDocument && string(e.RequestID) == string(e.LoaderID)
	if !navigation && !strings.HasPrefix(url, "http") || e.Request.Method == http.MethodOptions && e.Initiator != nil && e.Initiator.Type == proto.NetworkInitiatorTypePreflight {
		return
	}
	if t.isOwn(e.Initiator) {
		return
	}
	if len(t.watches) == 0 {
		t.trimBodies()
	}
	t.seq++
	header := headerOf(e.Request.Headers)
	x := &exchange{frame: t.frame(e.FrameID), session: s, lastMethod: e.Request.Method, watched: len(t.watches) > 0, Request: Request{
		Seq: t.seq, ID: string(e.RequestID), Method: e.Request.Method, URL: url, FinalURL: url, Type: string(e.Type),
		MainFrame: e.FrameID == t.main.id, RequestHeader: header, ContentType: header.Get("Content-Type"),
		Payload: payloadOf(e.Request), Page: e.DocumentURL, Started: time.Now(), Pending: true,
	}}
	if e.WallTime > 0 && time.Since(e.WallTime.Time()).Abs() < time.Minute {
		x.Started = e.WallTime.Time() // the proxy may have refused it before this event came
	}
	x.cut = len(x.Payload) > maxBody-utf8.UTFMax
	x.Beacon = !navigation && looksLikeBeacon(x.Type, url)
	x.Caused = navigation || t.caused(x, e.Initiator)
	if navigation && x.frame != nil {
		x.frame.loading, x.frame.requested = x, time.Time{}
	}
	if e.Request.HasPostData && !x.Beacon && (x.Payload == "" || slices.ContainsFunc(e.Request.PostDataEntries, lacksBytes)) {
		t.fetchInto(x, func(ctx context.Context) func() {
			got, err := proto.NetworkGetRequestPostData{RequestID: e.RequestID}.Call(client{ctx: ctx, session: s})
			return func() {
				if err == nil && len(got.PostData) > len(x.Payload) {
					x.Payload, x.cut = clip(got.PostData, maxBody), len(got.PostData) > maxBody
				}
			}
		})
	}
	t.open[e.RequestID] = x
	if len(t.requests) == maxObserved {
		t.dropped++
		if oldest := t.requests[0]; len(t.open) > maxObserved && oldest.Pending {
			delete(t.open, proto.NetworkRequestID(oldest.ID))
		}
	}
	t.requests = appendBounded(t.requests, x)
	for _, w := range t.watches {
		// Pictures and the like must not crowd out a write.
		if len(w.requests) < maxObserved || x.Method != http.MethodGet && len(w.requests) < 2*maxObserved {
			w.requests = append(w.requests, x)
		}
	}
}

func lacksBytes(entry *proto.NetworkPostDataEntry) bool { return len(entry.Bytes) == 0 }

func payloadOf(request *proto.NetworkRequest) string {
	var payload []byte
	for _, entry := range request.PostDataEntries {
		payload = append(payload, entry.Bytes...)
	}
	return clip(cmp.Or(string(payload), request.PostData), maxBody)
}

// fetchInto asks Chrome for more about a request. The function that get returns runs under the lock.
func (t *Tab) fetchInto(x *exchange, get func(context.Context) func()) {
	x.fetching++
	background(func(ctx context.Context) {
		store := get(ctx)
		t.browser.update(func() {
			store()
			x.fetching--
		})
	})
}

func (t *Tab) onResponse(e *proto.NetworkResponseReceived) {
	if x := t.open[e.RequestID]; x != nil {
		x.Status, x.Header, x.MIME, x.activeAt = e.Response.Status, headerOf(e.Response.Headers), e.Response.MIMEType, time.Now()
		x.Answerer = answererOf(e.Response)
		t.noteMock(x)
		if x.Answered.IsZero() {
			x.Answered = x.activeAt
		}
		if x.Status == http.StatusNoContent || x.Header.Get("Content-Length") == "0" {
			x.keep("")
		}
	}
}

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

// keep stores the body of the response.
func (x *exchange) keep(body string) {
	x.Body, x.Whole = clip(body, maxBody), len(body) <= maxBody && !x.cut
}

func (t *Tab) onData(e *proto.NetworkDataReceived) {
	if x := t.open[e.RequestID]; x != nil {
		x.Size += e.DataLength
		x.activeAt = time.Now()
	}
}

func (x *exchange) end() {
	if x.Pending {
		x.Pending, x.Duration = false, time.Since(x.Started)
	}
}

// abandon ends a request whose document is gone: Chrome may never report on it again.
func (t *Tab) abandon(x *exchange) {
	if x.Pending && x.Status == 0 {
		x.Failure, x.Canceled = "net::ERR_ABORTED", true
	}
	x.end()
	delete(t.open, proto.NetworkRequestID(x.ID))
}

func (t *Tab) onFinished(s *cdp.Session, e *proto.NetworkLoadingFinished) {
	x := t.open[e.RequestID]
	if x == nil {
		return
	}
	delete(t.open, e.RequestID)
	x.end()
	x.session = s
	posted := x.Type == "Document" && x.lastMethod != http.MethodGet
	wanted := posted || x.scripted() && !x.Beacon && (x.watched || x.Method != http.MethodGet || x.Size < maxText)
	if wanted && !x.Whole && x.Size <= maxBody {
		t.fetchInto(x, func(ctx context.Context) func() {
			body, err := responseBody(client{ctx: ctx, session: s}, x.ID)
			return func() {
				if err == nil { // it is lost if the page has moved on
					x.keep(body)
				}
				t.noteAnswer(x, body, err)
			}
		})
	} else {
		t.fetchAnswer(x)
	}
}

func (t *Tab) onFailed(e *proto.NetworkLoadingFailed) {
	x := t.open[e.RequestID]
	if x == nil {
		return
	}
	delete(t.open, e.RequestID)
	t.noteMock(x)
	// Chrome also reports as aborted a 204, a download, and a body that the page did not read.
	answered := x.Status != 0 && (e.Canceled || e.ErrorText == "net::ERR_HTTP_RESPONSE_CODE_FAILURE")
	if x.Pending && !answered {
		x.Failure, x.Canceled = cmp.Or(e.ErrorText, "net::ERR_FAILED"), e.Canceled
		if e.CorsErrorStatus != nil {
			x.Failure += " (CORS)"
		}
		if explain := t.browser.options.Explain; explain != nil && !e.Canceled {
			x.Refused = explain(x.FinalURL, x.Started.Add(-time.Second))
		}
	}
	x.end()
	if f := x.frame; f != nil && f.loading == x && (e.Canceled || e.ErrorText == "net::ERR_ABORTED") {
		f.loading = nil
		t.stalls++
		if x.Header.Get("Content-Disposition") != "" || x.Status == http.StatusOK {
			t.expectDownload(x.Status == http.StatusOK && strings.HasPrefix(x.Header.Get("Content-Disposition"), "attachment"))
		}
	}
}

func (t *Tab) onSocketFrame(id proto.NetworkRequestID, frame *proto.NetworkWebSocketFrame, sent bool) {
	message := SocketMessage{URL: t.sockets[id], Sent: sent, Data: clip(decodeBody(frame.PayloadData, frame.Opcode != 1), maxKept), At: time.Now()}
	t.messages = append(t.messages[max(0, len(t.messages)+1-maxMessages):], message)
	for _, w := range t.watches {
		if len(w.messages) < maxObserved {
			w.messages = append(w.messages, message)
		}
		if !sent {
			w.askedAt = time.Time{}
		} else if time.Since(t.inputAt) < answerLimit {
			w.askedAt = message.At
		}
	}
}
