package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/browser/internal/network"
	"github.com/readback-mcp/readback/cdp"
)

//go:embed hold.js
var holdSource string

// Outgoing is a request or a WebSocket message that is about to leave Chrome, and that could write.
type Outgoing struct {
	Method, URL string
	Header      http.Header
	Body        []byte
	// Partial is true if Body lacks something: a file's content, or a stream.
	Partial bool
	// Document is true for a navigation, and Form for that of a GET form.
	Document, Form bool
	// Beacon is true for a ping, or a request that is named like analytics.
	Beacon bool

	context proto.BrowserBrowserContextID
	opener  *proto.TargetSessionID
	page    proto.TargetTargetID // of a socket message
}

// From reports whether the request comes from b's pages or workers. All that use
// the default context of one Chrome share their requests.
func (o *Outgoing) From(b *Browser) bool {
	return b != nil && (b.options.DefaultContext || locked(b, func() bool { return b.contextID == o.context }))
}

// hold is the interception of one Chrome. Its maps belong to the goroutine that
// reads the events, which keeps a form's announcement ahead of its request.
type hold struct {
	bus     *cdp.Bus
	session *cdp.Session
	admit   func(*Outgoing) bool

	contexts recent[proto.BrowserBrowserContextID] // by the id of a session, target or frame
	forms    recent[bool]                          // by context and address
	openers  recent[*proto.TargetSessionID]        // by context and address
	hops     recent[string]                        // the origins of requests that were put to admit
}

// Hold makes every request of a Chrome that could write wait for admit, and
// aborts those that it refuses. They are the requests with a method other than
// GET or HEAD, and those for a document, data or a script that have a query.
// A redirect that stays within the origin is not asked about again. Each WebSocket
// message waits too, as [MethodSocket], and is dropped if it is refused.
//
// It covers all contexts, workers included, for as long as the connection lasts,
// but not pages that were open before. admit is called concurrently and may block.
func Hold(ctx context.Context, rb *rod.Browser, admit func(*Outgoing) bool) error {
	bus := cdp.Listen(rb)
	attached, err := proto.TargetAttachToBrowserTarget{}.Call(client{ctx: ctx, session: bus.Session("", nil)})
	if err != nil {
		bus.Close()
		return err
	}
	h := &hold{bus: bus, session: bus.Session(attached.SessionID, nil), admit: admit}
	events := rb.Context(context.WithoutCancel(ctx)).Event()
	go func() {
		for message := range events {
			h.onEvent(message)
		}
	}()
	if err := holdSockets(ctx, bus, admit); err != nil {
		return err
	}
	return proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{{URLPattern: "*"}}}.Call(client{ctx: ctx, session: h.session})
}

func (h *hold) onEvent(message *rod.Message) {
	session := string(message.SessionID)
	switch message.Method {
	case "Target.attachedToTarget":
		if e := decode[proto.TargetAttachedToTarget](message); e.TargetInfo != nil {
			h.contexts.put(string(e.SessionID), e.TargetInfo.BrowserContextID)
			h.contexts.put(string(e.TargetInfo.TargetID), e.TargetInfo.BrowserContextID)
		}
	case "Page.frameAttached":
		h.contexts.put(string(decode[proto.PageFrameAttached](message).FrameID), h.contexts.get(session))
	case "Page.frameRequestedNavigation":
		e := decode[proto.PageFrameRequestedNavigation](message)
		address, _, _ := strings.Cut(e.URL, "#")
		h.forms.put(string(h.contexts.get(session))+address, e.Reason == proto.PageClientNavigationReasonFormSubmissionGet)
	case "Page.windowOpen":
		// A window without an opener is navigated by Chrome itself, which does not say if a form asked for it.
		if e := decode[proto.PageWindowOpen](message); slices.Contains(e.WindowFeatures, "noopener") && strings.Contains(e.URL, "?") {
			address, _, _ := strings.Cut(e.URL, "#")
			h.openers.put(string(h.contexts.get(session))+address, &message.SessionID)
		}
	case "Fetch.requestPaused":
		if e := decode[proto.FetchRequestPaused](message); message.SessionID == h.session.ID() && e.Request != nil {
			h.onPaused(e)
		}
	}
}

// decode keeps the fields that it can: rod panics when a newer Chrome has changed the type of one.
func decode[E proto.Event](message *rod.Message) (event *E) {
	event = new(E)
	defer func() { _ = recover() }()
	message.Load(any(event).(proto.Event))
	return event
}

func (h *hold) onPaused(e *proto.FetchRequestPaused) {
	o := h.outgoing(e)
	if o != nil {
		origin := originOf(o.URL)
		if h.hops.put(string(e.RequestID), origin); e.RedirectedRequestID != "" && origin != "" && h.hops.get(string(e.RedirectedRequestID)) == origin {
			o = nil
		}
	}
	go func() {
		// Of the reasons, only this one leaves a page in place of its navigation.
		var answer proto.Request = proto.FetchFailRequest{RequestID: e.RequestID, ErrorReason: proto.NetworkErrorReasonAborted}
		if o != nil && o.opener != nil {
			o.Form = o.Form || !h.hasLink(*o.opener, o.URL+e.Request.URLFragment)
		}
		if o == nil || h.admit(h.locate(o, e.FrameID)) {
			answer = proto.FetchContinueRequest{RequestID: e.RequestID}
		}
		monitor.Background(func(ctx context.Context) { monitor.Insist(ctx, h.session, answer) })
	}()
}

// outgoing describes a request, or returns nil for one that only reads.
func (h *hold) outgoing(e *proto.FetchRequestPaused) *Outgoing {
	r := e.Request
	o := &Outgoing{
		Method: r.Method, URL: r.URL, Header: network.HeaderOf(r.Headers), context: h.contexts.get(string(e.FrameID)),
		Document: e.ResourceType == proto.NetworkResourceTypeDocument,
	}
	switch r.Method {
	case http.MethodHead:
		return nil
	case http.MethodOptions:
		if o.Header.Get("Access-Control-Request-Method") != "" { // a preflight: no script can set this header
			return nil
		}
	case http.MethodGet:
		// Not by frame or type: a service worker may make the form's request in its stead.
		if o.Form = h.forms.get(string(o.context) + r.URL); o.Form {
			h.forms.put(string(o.context)+r.URL, false)
		}
		if o.opener = h.openers.get(string(o.context) + r.URL); o.opener != nil {
			h.openers.put(string(o.context)+r.URL, nil)
		}
		data := e.ResourceType == proto.NetworkResourceTypeXHR || e.ResourceType == proto.NetworkResourceTypeFetch || e.ResourceType == proto.NetworkResourceTypeScript
		if !o.Form && (!strings.Contains(r.URL, "?") || !o.Document && !data) {
			return nil
		}
	}
	o.Beacon = !o.Document && !o.Form && (e.ResourceType == proto.NetworkResourceTypeCSPViolationReport || network.LooksLikeBeacon(string(e.ResourceType), r.URL))
	o.Partial = r.HasPostData && len(r.PostDataEntries) == 0
	for _, entry := range r.PostDataEntries {
		o.Body, o.Partial = append(o.Body, entry.Bytes...), o.Partial || entry.Bytes == nil
	}
	return o
}

// hasLink asks a page if it has a link to the address. If it has none, or does
// not say, the window that it opened there counts as a form's.
func (h *hold) hasLink(page proto.TargetSessionID, address string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	quoted, _ := json.Marshal(address) // a string always encodes
	got, err := proto.RuntimeEvaluate{Expression: fmt.Sprintf("(%s)(document, %s)", holdSource, quoted), ReturnByValue: true}.
		Call(client{ctx: ctx, session: h.bus.Session(page, nil)})
	return err == nil && got.Result != nil && got.Result.Value.Bool()
}

// locate finds the context of a worker that no page has reported.
func (h *hold) locate(o *Outgoing, id proto.PageFrameID) *Outgoing {
	if o.context == "" && id != "" {
		ctx, cancel := context.WithTimeout(context.Background(), monitor.BackgroundLimit)
		defer cancel()
		if got, err := (proto.TargetGetTargetInfo{TargetID: proto.TargetTargetID(id)}).Call(client{ctx: ctx, session: h.session}); err == nil {
			o.context = got.TargetInfo.BrowserContextID
		}
	}
	return o
}
