package network

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/cdp"
)

func (o *Observer) onRequest(s *cdp.Session, e *proto.NetworkRequestWillBeSent) {
	if x := o.open[e.RequestID]; x != nil {
		if e.RedirectResponse != nil {
			x.Redirects = append(slices.Clip(x.Redirects), Redirect{URL: x.FinalURL, Method: x.LastMethod, Status: e.RedirectResponse.Status})
			x.FinalURL, x.LastMethod = e.Request.URL, e.Request.Method
		}
		return
	}
	navigation := e.Type == proto.NetworkResourceTypeDocument && string(e.RequestID) == string(e.LoaderID)
	reachesServer := navigation || strings.HasPrefix(e.Request.URL, "http")
	if !reachesServer || isPreflight(e) || o.isOwn(e.Initiator) {
		return
	}
	if len(o.windows) == 0 {
		o.trimBodies()
	}
	x := o.newExchange(s, e)
	x.Beacon = !navigation && LooksLikeBeacon(x.Type, x.URL)
	x.Caused = navigation || o.caused(x, e.Initiator)
	if navigation {
		o.tab.Departs(x)
	}
	if e.Request.HasPostData && !x.Beacon && (x.Payload == "" || slices.ContainsFunc(e.Request.PostDataEntries, lacksBytes)) {
		o.fetchPayload(x)
	}
	o.add(x)
}

func isPreflight(e *proto.NetworkRequestWillBeSent) bool {
	return e.Request.Method == http.MethodOptions && e.Initiator != nil && e.Initiator.Type == proto.NetworkInitiatorTypePreflight
}

// isOwn reports whether our own scripts made a request.
func (o *Observer) isOwn(initiator *proto.NetworkInitiator) bool {
	if initiator == nil || initiator.Stack == nil || len(initiator.Stack.CallFrames) == 0 {
		return false
	}
	return initiator.Stack.CallFrames[0].URL == o.shared.Own
}

func (o *Observer) newExchange(s *cdp.Session, e *proto.NetworkRequestWillBeSent) *Exchange {
	url, header := e.Request.URL, HeaderOf(e.Request.Headers)
	x := &Exchange{Frame: e.FrameID, session: s, LastMethod: e.Request.Method, watched: len(o.windows) > 0, Request: Request{
		Seq: o.tab.Next(), ID: string(e.RequestID), Method: e.Request.Method, URL: url, FinalURL: url, Type: string(e.Type),
		MainFrame: e.FrameID == o.tab.Main, RequestHeader: header, ContentType: header.Get("Content-Type"),
		Payload: PayloadOf(e.Request), Page: e.DocumentURL, Started: time.Now(), Pending: true,
	}}
	if e.WallTime > 0 && time.Since(e.WallTime.Time()).Abs() < time.Minute {
		x.Started = e.WallTime.Time() // the proxy may have refused it before this event came
	}
	x.cut = len(x.Payload) > bound.Body-utf8.UTFMax
	return x
}

func (o *Observer) add(x *Exchange) {
	o.open[proto.NetworkRequestID(x.ID)] = x
	if len(o.requests) == bound.Entries {
		o.dropped++
		if oldest := o.requests[0]; len(o.open) > bound.Entries && oldest.Pending {
			delete(o.open, proto.NetworkRequestID(oldest.ID))
		}
	}
	o.requests = bound.Append(o.requests, x)
	for _, w := range o.windows {
		// Pictures and the like must not crowd out a write.
		if len(w.requests) < bound.Entries || x.Method != http.MethodGet && len(w.requests) < 2*bound.Entries {
			w.requests = append(w.requests, x)
		}
	}
}

func (o *Observer) onResponse(e *proto.NetworkResponseReceived) {
	if x := o.open[e.RequestID]; x != nil {
		x.Status, x.Header, x.MIME, x.activeAt = e.Response.Status, HeaderOf(e.Response.Headers), e.Response.MIMEType, time.Now()
		x.Answerer = answererOf(e.Response)
		o.noteMock(x)
		if x.Answered.IsZero() {
			x.Answered = x.activeAt
		}
		if x.Status == http.StatusNoContent || x.Header.Get("Content-Length") == "0" {
			x.keep("")
		}
	}
}

func (o *Observer) onData(e *proto.NetworkDataReceived) {
	if x := o.open[e.RequestID]; x != nil {
		x.Size += e.DataLength
		x.activeAt = time.Now()
	}
}

func (o *Observer) onFinished(s *cdp.Session, e *proto.NetworkLoadingFinished) {
	x := o.open[e.RequestID]
	if x == nil {
		return
	}
	delete(o.open, e.RequestID)
	x.end()
	x.session = s
	if x.bodyIsWanted() && !x.Whole && x.Size <= bound.Body {
		o.fetchInto(x, func(ctx context.Context) func() {
			body, err := FetchBody(direct{ctx, s}, x.ID)
			return func() {
				if err == nil { // it is lost if the page has moved on
					x.keep(body)
				}
				o.noteAnswer(x, body, err)
			}
		})
	} else {
		o.fetchAnswer(x)
	}
}

func (o *Observer) onFailed(e *proto.NetworkLoadingFailed) {
	x := o.open[e.RequestID]
	if x == nil {
		return
	}
	delete(o.open, e.RequestID)
	o.noteMock(x)
	// Chrome also reports as aborted a 204, a download, and a body that the page did not read.
	answered := x.Status != 0 && (e.Canceled || e.ErrorText == "net::ERR_HTTP_RESPONSE_CODE_FAILURE")
	if x.Pending && !answered {
		x.Failure, x.Canceled = cmp.Or(e.ErrorText, "net::ERR_FAILED"), e.Canceled
		if e.CorsErrorStatus != nil {
			x.Failure += " (CORS)"
		}
		if explain := o.shared.Explain; explain != nil && !e.Canceled {
			x.Refused = explain(x.FinalURL, x.Started.Add(-time.Second))
		}
	}
	x.end()
	if e.Canceled || e.ErrorText == "net::ERR_ABORTED" {
		o.tab.Aborted(x)
	}
}

// noteMock marks a request that a mock has answered or failed.
func (o *Observer) noteMock(x *Exchange) {
	if body, mocked := o.shared.Mocked(x.ID); mocked {
		x.Answerer = ByMock
		x.keep(body)
	}
}
