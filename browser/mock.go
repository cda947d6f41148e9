package browser

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/browser/internal/network"
	"github.com/readback-mcp/readback/cdp"
)

// Mock is what is done with a request in the server's place. With neither Status nor Failure, it is sent on after Delay.
type Mock struct {
	Delay             time.Duration
	Status            int
	ContentType, Body string
	Failure           Failure
}

// Failure is a way in which a request gets no answer.
type Failure string

// The failures of a [Mock].
const (
	Dropped      Failure = "ConnectionReset"
	TimedOut     Failure = "TimedOut"
	Disconnected Failure = "InternetDisconnected"
)

// Mocking says how a browser's requests are mocked. The zero value mocks none.
type Mocking struct {
	// Answer is asked about each request of the listed tabs, concurrently. It returns nil to let one pass.
	Answer func(*Outgoing) *Mock
	// Offline tells the pages that there is no network.
	Offline bool
}

// SetMocking applies to all tabs, present and future. While requests are mocked they pass by service workers, which
// would otherwise send them unseen. WebSocket messages are not mocked.
func (b *Browser) SetMocking(ctx context.Context, m Mocking) (err error) {
	b.mocking.Store(&m)
	commands := b.intercepting()
	for _, t := range b.Tabs() {
		for _, s := range t.sessions() {
			if failure := (client{ctx: ctx, session: s}).pipeline(commands...); s == t.session && t.Err() == nil {
				err = errors.Join(err, failure)
			}
		}
	}
	return err
}

// sessions returns those of the tab and of its frames in other processes, once it is prepared.
func (t *Tab) sessions() (sessions []*cdp.Session) {
	t.browser.update(func() {
		for _, f := range t.frames.all {
			if t.prepared && !slices.Contains(sessions, f.session) {
				sessions = append(sessions, f.session)
			}
		}
	})
	return sessions
}

// pausesRequests reports whether requests must be seen before they are sent.
func (b *Browser) pausesRequests() bool { return b.Mocking().Answer != nil || len(b.Headers()) > 0 }

func (b *Browser) intercepting() []proto.Request {
	fetch := network.Interception()
	if b.pausesRequests() {
		fetch.Patterns = append(fetch.Patterns, &proto.FetchRequestPattern{URLPattern: "*"})
	}
	return []proto.Request{
		fetch, proto.NetworkSetBypassServiceWorker{Bypass: b.pausesRequests()},
		proto.NetworkEmulateNetworkConditions{Offline: b.Mocking().Offline, DownloadThroughput: -1, UploadThroughput: -1},
	}
}

// interception returns the commands by which a new page's requests reach onPaused.
func (b *Browser) interception() []proto.Request {
	if b.pausesRequests() {
		return append([]proto.Request{proto.NetworkEnable{}}, b.intercepting()...)
	}
	return []proto.Request{network.Interception()}
}

func (m *Mock) answer(b *Browser, id proto.FetchRequestID, o *Outgoing) proto.Request {
	switch {
	case m.Failure != "":
		return proto.FetchFailRequest{RequestID: id, ErrorReason: proto.NetworkErrorReason(m.Failure)}
	case m.Status == 0:
		return b.sendOn(id, o)
	}
	answer := proto.FetchFulfillRequest{RequestID: id, ResponseCode: m.Status, ResponsePhrase: cmp.Or(http.StatusText(m.Status), "Mocked"), Body: []byte(m.Body)}
	for name, value := range map[string]string{
		"Content-Type": m.ContentType, "Cache-Control": "no-store",
		"Access-Control-Allow-Origin": o.Header.Get("Origin"), "Access-Control-Allow-Credentials": "true",
		"Access-Control-Allow-Methods": o.Header.Get("Access-Control-Request-Method"),
		"Access-Control-Allow-Headers": o.Header.Get("Access-Control-Request-Headers"), "Access-Control-Max-Age": "0",
	} {
		if value != "" {
			answer.ResponseHeaders = append(answer.ResponseHeaders, &proto.FetchHeaderEntry{Name: name, Value: value})
		}
	}
	return answer
}

// mockedBody returns what a mock answered a request with, if one answered or failed it. It runs under the lock.
func (b *Browser) mockedBody(id string) (body string, ok bool) {
	if mock := b.mocked.get(id); mock != nil {
		return mock.Body, true
	}
	return "", false
}

// An interceptor answers for the requests of a tab that Chrome has paused.
type interceptor struct{ tab *Tab }

// onPaused hands on a request that Chrome has paused, before it is sent or before the page gets its response.
func (i interceptor) onPaused(s *cdp.Session, e *proto.FetchRequestPaused) {
	switch {
	case e.ResponseStatusCode != nil || e.ResponseErrorReason != "":
		i.tab.network.OnResponsePaused(s, e)
	case strings.HasSuffix(e.Request.URL, "/readback-storage"):
		answerStandIn(s, e.RequestID)
	default:
		i.onOutgoing(s, e)
	}
}

// onOutgoing decides on a request that is paused before it was sent.
func (i interceptor) onOutgoing(s *cdp.Session, e *proto.FetchRequestPaused) {
	t := i.tab
	r, mocking := e.Request, t.browser.mocking.Load()
	o := &Outgoing{Method: r.Method, URL: r.URL, Header: network.HeaderOf(r.Headers), Body: []byte(network.PayloadOf(r)), Document: e.ResourceType == proto.NetworkResourceTypeDocument}
	o.Beacon = !o.Document && network.LooksLikeBeacon(string(e.ResourceType), r.URL)
	go func() {
		var mock *Mock
		if mocking != nil && mocking.Answer != nil && t.number.Load() != 0 {
			mock = mocking.Answer(o)
		}
		mock = cmp.Or(mock, &Mock{})
		if mock.Status != 0 || mock.Failure != "" {
			t.browser.update(func() { t.browser.mocked.put(string(e.NetworkID), mock) })
		}
		if monitor.Pause(t.life, mock.Delay) == nil {
			monitor.Background(func(ctx context.Context) { monitor.Insist(ctx, s, mock.answer(t.browser, e.RequestID, o)) })
		}
	}()
}

// onAuthRequired lets a page have its 401. Chrome would hold the request for a prompt, which only a person can answer.
func (i interceptor) onAuthRequired(s *cdp.Session, e *proto.FetchAuthRequired) {
	answer := &proto.FetchAuthChallengeResponse{Response: proto.FetchAuthChallengeResponseResponseCancelAuth}
	if i.tab.attended {
		answer.Response = proto.FetchAuthChallengeResponseResponseDefault
	}
	monitor.Background(func(ctx context.Context) {
		monitor.Insist(ctx, s, proto.FetchContinueWithAuth{RequestID: e.RequestID, AuthChallengeResponse: answer})
	})
}
