package network

import (
	"context"
	"encoding/base64"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/cdp"
)

// Interception pauses the responses to a page's script, for OnResponsePaused. It pauses the requests too, since
// Chrome tells of no others that they need a password.
func Interception() proto.FetchEnable {
	return proto.FetchEnable{HandleAuthRequests: true, Patterns: []*proto.FetchRequestPattern{
		{ResourceType: proto.NetworkResourceTypeXHR}, {ResourceType: proto.NetworkResourceTypeFetch},
		{ResourceType: proto.NetworkResourceTypeXHR, RequestStage: proto.FetchRequestStageResponse},
		{ResourceType: proto.NetworkResourceTypeFetch, RequestStage: proto.FetchRequestStageResponse},
	}}
}

// OnResponsePaused takes the body of a write's response before the page gets it. Once
// the page has it, it may navigate, and then Chrome has no body to give.
func (o *Observer) OnResponsePaused(s *cdp.Session, e *proto.FetchRequestPaused) {
	resume := func(ctx context.Context) { monitor.Insist(ctx, s, proto.FetchContinueRequest{RequestID: e.RequestID}) }
	header := http.Header{}
	for _, entry := range e.ResponseHeaders {
		header.Add(entry.Name, entry.Value)
	}
	method := e.Request.Method
	if x := o.open[e.NetworkID]; x != nil {
		method = x.Method // a write may have been redirected
	}
	if method == http.MethodGet || method == http.MethodOptions || e.ResponseStatusCode == nil || !finite(*e.ResponseStatusCode, header) {
		monitor.Background(resume)
		return
	}
	monitor.Background(func(ctx context.Context) {
		defer resume(ctx)
		got, err := proto.FetchGetResponseBody{RequestID: e.RequestID}.Call(direct{ctx, s})
		// The page's event for the request can come after this one.
		var x *Exchange
		_ = o.shared.Monitor.AwaitFor(ctx, 2*time.Second, func() bool { x = o.open[e.NetworkID]; return x != nil })
		if err != nil || x == nil {
			return
		}
		o.shared.Monitor.Update(func() {
			x.Status, x.Header, x.activeAt, x.Answered = *e.ResponseStatusCode, header, time.Now(), time.Now()
			x.keep(decodeBody(got.Body, got.Base64Encoded))
			x.MIME, _, _ = strings.Cut(header.Get("Content-Type"), ";")
			x.complete = true
		})
	})
}

// finite reports whether a response can be read to its end without holding up a stream.
func finite(status int, header http.Header) bool {
	if status >= 300 && status < 400 {
		return false
	}
	if length := header.Get("Content-Length"); length != "" {
		return len(length) < 8
	}
	kind, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	document := strings.HasSuffix(kind, "/json") || strings.HasSuffix(kind, "+json") || strings.HasSuffix(kind, "xml") || kind == "text/html"
	return status >= 400 || document && !strings.Contains(kind, "stream")
}

// bodyIsWanted reports whether a finished request is a write, was watched, or is small.
func (x *Exchange) bodyIsWanted() bool {
	if x.Type == "Document" {
		return x.LastMethod != http.MethodGet
	}
	matters := x.watched || x.Method != http.MethodGet || x.Size < bound.Text
	return x.scripted() && !x.Beacon && matters
}

// fetchInto asks Chrome for more about a request. The function that get returns runs under the lock.
func (o *Observer) fetchInto(x *Exchange, get func(context.Context) func()) {
	x.fetching++
	monitor.Background(func(ctx context.Context) {
		store := get(ctx)
		o.shared.Monitor.Update(func() {
			store()
			x.fetching--
		})
	})
}

func (o *Observer) fetchPayload(x *Exchange) {
	s := x.session
	o.fetchInto(x, func(ctx context.Context) func() {
		got, err := proto.NetworkGetRequestPostData{RequestID: proto.NetworkRequestID(x.ID)}.Call(direct{ctx, s})
		return func() {
			if err == nil && len(got.PostData) > len(x.Payload) {
				x.Payload, x.cut = bound.Clip(got.PostData, bound.Body), len(got.PostData) > bound.Body
			}
		}
	})
}

// Body returns what is kept of a response, and the session to ask for it otherwise; nil for a request that is not in the log.
func (o *Observer) Body(id string) (string, *cdp.Session) {
	for _, x := range slices.Backward(o.requests) {
		if x.ID == id {
			return x.Body, x.session
		}
	}
	return "", nil
}

// FetchBody asks Chrome for the body of a response.
func FetchBody(c proto.Client, id string) (string, error) {
	got, err := proto.NetworkGetResponseBody{RequestID: proto.NetworkRequestID(id)}.Call(c)
	if err != nil {
		return "", err
	}
	return decodeBody(got.Body, got.Base64Encoded), nil
}

func decodeBody(body string, encoded bool) string {
	if encoded {
		raw, _ := base64.StdEncoding.DecodeString(body) // Chrome's own encoding
		body = string(raw)
	}
	return body
}

// direct is a proto.Client for calls that nobody waits on.
type direct struct {
	ctx     context.Context
	session *cdp.Session
}

func (d direct) Call(_ context.Context, _, method string, params any) ([]byte, error) {
	return d.session.Call(d.ctx, method, params)
}
