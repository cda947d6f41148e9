package browser

import (
	"context"
	"encoding/base64"
	"net/http"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
)

// interceptResponses pauses the responses to a page's script, for onPaused. It pauses the requests too, since
// Chrome tells onAuthRequired of no others.
func interceptResponses() proto.FetchEnable {
	return proto.FetchEnable{HandleAuthRequests: true, Patterns: []*proto.FetchRequestPattern{
		{ResourceType: proto.NetworkResourceTypeXHR}, {ResourceType: proto.NetworkResourceTypeFetch},
		{ResourceType: proto.NetworkResourceTypeXHR, RequestStage: proto.FetchRequestStageResponse},
		{ResourceType: proto.NetworkResourceTypeFetch, RequestStage: proto.FetchRequestStageResponse},
	}}
}

// onPaused takes the body of a write's response before the page gets it. Once
// the page has it, it may navigate, and then Chrome has no body to give.
func (t *Tab) onPaused(s *cdp.Session, e *proto.FetchRequestPaused) {
	if e.ResponseStatusCode == nil && e.ResponseErrorReason == "" {
		if strings.HasSuffix(e.Request.URL, "/readback-storage") {
			answerStandIn(s, e.RequestID)
		} else {
			t.onOutgoing(s, e)
		}
		return
	}
	resume := func(ctx context.Context) { insist(ctx, s, proto.FetchContinueRequest{RequestID: e.RequestID}) }
	header := http.Header{}
	for _, entry := range e.ResponseHeaders {
		header.Add(entry.Name, entry.Value)
	}
	method := e.Request.Method
	if x := t.open[e.NetworkID]; x != nil {
		method = x.Method // a write may have been redirected
	}
	if method == http.MethodGet || method == http.MethodOptions || e.ResponseStatusCode == nil || !finite(*e.ResponseStatusCode, header) {
		background(resume)
		return
	}
	background(func(ctx context.Context) {
		defer resume(ctx)
		got, err := proto.FetchGetResponseBody{RequestID: e.RequestID}.Call(client{ctx: ctx, session: s})
		// The page's event for the request can come after this one.
		var x *exchange
		_ = t.browser.awaitFor(ctx, 2*time.Second, func() bool { x = t.open[e.NetworkID]; return x != nil })
		if err != nil || x == nil {
			return
		}
		t.browser.update(func() {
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

func decodeBody(body string, encoded bool) string {
	if encoded {
		raw, _ := base64.StdEncoding.DecodeString(body) // Chrome's own encoding
		body = string(raw)
	}
	return body
}

func responseBody(c client, id string) (string, error) {
	got, err := proto.NetworkGetResponseBody{RequestID: proto.NetworkRequestID(id)}.Call(c)
	if err != nil {
		return "", err
	}
	return decodeBody(got.Body, got.Base64Encoded), nil
}

// ResponseBody returns the response to a request in the Log.
// Chrome forgets bodies when the page is left.
func (t *Tab) ResponseBody(ctx context.Context, requestID string) (string, error) {
	c, body := t.client(ctx), ""
	t.browser.update(func() {
		for _, x := range t.requests {
			if x.ID == requestID {
				c.session, body = x.session, x.Body
			}
		}
	})
	if body != "" {
		return body, nil
	}
	return responseBody(c, requestID)
}
