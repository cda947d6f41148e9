package browser

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/cdp"
)

// MethodSocket is the Method of an [Outgoing] that is a WebSocket message.
const MethodSocket = "WS"

//go:embed mainworld/sockets.js
var socketsSource string

// socketHold puts the messages of every page, frame and worker to admit, over sessions of its own.
type socketHold struct {
	bus            *cdp.Bus
	admit          func(*Outgoing) bool
	binding, token string
}

// holdSockets attaches to the targets of a Chrome, and to later ones. It pauses none, since the first session to resume
// a target would do so for a Browser's too. A socket takes longer to open than its page to be reached.
func holdSockets(ctx context.Context, bus *cdp.Bus, admit func(*Outgoing) bool) error {
	attached, err := proto.TargetAttachToBrowserTarget{}.Call(client{ctx: ctx, session: bus.Session("", nil)})
	if err != nil {
		return err
	}
	h := &socketHold{bus: bus, admit: admit, binding: "readback" + rand.Text(), token: rand.Text()}
	root := bus.Session(attached.SessionID, nil, cdp.On(func(e *proto.TargetAttachedToTarget) { h.enter(e, e.TargetInfo) }))
	return attachTo("page", "shared_worker", "service_worker").Call(client{ctx: ctx, session: root})
}

func attachTo(kinds ...string) proto.TargetSetAutoAttach {
	request := proto.TargetSetAutoAttach{AutoAttach: true, Flatten: true}
	for _, kind := range kinds {
		request.Filter = append(request.Filter, &proto.TargetFilterEntry{Type: kind})
	}
	return request
}

// enter sets up a target. top is the page that it belongs to, or else a worker that pages share.
func (h *socketHold) enter(e *proto.TargetAttachedToTarget, top *proto.TargetTargetInfo) {
	var session *cdp.Session
	session = h.bus.Session(e.SessionID, nil,
		cdp.On(func(child *proto.TargetAttachedToTarget) { h.enter(child, top) }),
		cdp.On(func(call *proto.RuntimeBindingCalled) { go h.decide(session, call, top) }),
	)
	source := fmt.Sprintf("(() => {%s\nholdSockets(%q, %q)})()", socketsSource, h.binding, h.token)
	commands := []proto.Request{proto.RuntimeEnable{}, proto.RuntimeAddBinding{Name: h.binding}}
	switch e.TargetInfo.Type {
	case "page", "iframe":
		commands = append(commands, proto.PageEnable{}, proto.PageAddScriptToEvaluateOnNewDocument{Source: source, RunImmediately: true})
	case "worker":
		commands = append(commands, proto.RuntimeEvaluate{Expression: source})
	default: // Chrome pauses a shared worker for whoever attaches, even unasked
		commands = append(commands, proto.RuntimeEvaluate{Expression: source}, proto.RuntimeRunIfWaitingForDebugger{})
	}
	go func() { _ = session.Pipeline(context.Background(), append(commands, attachTo("iframe", "worker"))...) }() // it ends with the target
}

func (h *socketHold) decide(session *cdp.Session, call *proto.RuntimeBindingCalled, top *proto.TargetTargetInfo) {
	var message struct {
		ID   int
		URL  string
		Body []byte
	}
	if json.Unmarshal([]byte(call.Payload), &message) != nil {
		return
	}
	admitted := h.admit(&Outgoing{Method: MethodSocket, URL: message.URL, Body: message.Body, context: top.BrowserContextID, page: top.TargetID})
	answer := fmt.Sprintf("%sAnswer(%q, %d, %t)", h.binding, h.token, message.ID, admitted)
	monitor.Background(func(ctx context.Context) {
		monitor.Insist(ctx, session, proto.RuntimeEvaluate{Expression: answer, ContextID: call.ExecutionContextID})
	})
}

// FollowsInput reports whether b has given input to the page that sends a socket message, or run script in it. For
// a worker that pages share, any of b's pages counts.
func (o *Outgoing) FollowsInput(b *Browser) bool {
	return locked(b, func() bool {
		sender := b.tabOf(o.page)
		return slices.ContainsFunc(b.tabs, func(t *Tab) bool { return t.main.doc.touched && (sender == nil || t.family == sender.family) })
	})
}
