package cdp

import (
	"context"
	"errors"
	"sync"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// ErrDetached is the error of calls on a session whose target has gone.
var ErrDetached = errors.New("the target is gone")

// Bus hands a rod browser's events to the sessions they belong to. Unlike
// rod's EachEvent it enables and disables no domain, so it does not disturb
// other users of the same browser.
type Bus struct {
	browser *rod.Browser
	ctx     context.Context
	stop    context.CancelCauseFunc

	mu       sync.Mutex
	sessions map[proto.TargetSessionID]*Session
}

// Listen starts dispatching the events of a connected browser, until the
// connection ends or the bus is closed.
func Listen(browser *rod.Browser) *Bus {
	ctx, stop := context.WithCancelCause(context.Background())
	bus := &Bus{browser: browser, ctx: ctx, stop: stop, sessions: map[proto.TargetSessionID]*Session{}}
	events := browser.Context(ctx).Event()
	go func() {
		defer bus.Close()
		for message := range events {
			bus.dispatch(message)
		}
	}()
	return bus
}

// Close stops the dispatch and fails the calls of every session with ErrClosed.
// The browser stays connected.
func (b *Bus) Close() { b.stop(ErrClosed) }

// Done is closed when the bus was closed or the connection ended.
func (b *Bus) Done() <-chan struct{} { return b.ctx.Done() }

// Session registers an attached session; the empty id is the connection's own.
// Handlers of all sessions run on one goroutine, in the order of the events,
// and so must not wait for a call. The session ends with its parent, if it has one.
func (b *Bus) Session(id proto.TargetSessionID, parent *Session, handlers ...Handler) *Session {
	lifetime := b.ctx
	if parent != nil {
		lifetime = parent.ctx
	}
	s := &Session{id: id, browser: b.browser, handlers: make(map[string]func(*rod.Message), len(handlers))}
	s.ctx, s.end = context.WithCancelCause(lifetime)
	for _, handler := range handlers {
		s.handlers[handler.method] = handler.handle
	}
	b.mu.Lock()
	b.sessions[id] = s
	b.mu.Unlock()
	context.AfterFunc(s.ctx, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.sessions[id] == s {
			delete(b.sessions, id)
		}
	})
	return s
}

func (b *Bus) session(id proto.TargetSessionID) *Session {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.sessions[id]
}

func (b *Bus) dispatch(message *rod.Message) {
	if s := b.session(message.SessionID); s != nil {
		if handle := s.handlers[message.Method]; handle != nil {
			handle(message)
		}
	}
	if detached := (proto.TargetDetachedFromTarget{}); message.Method == detached.ProtoEvent() {
		load(message, &detached)
		if s := b.session(detached.SessionID); s != nil {
			s.end(ErrDetached)
		}
	}
}

// A Handler receives one kind of event.
type Handler struct {
	method string
	handle func(*rod.Message)
}

// On makes a handler for the event type of fn's argument, which must be one of
// rod's: rod decodes a message once and shares the value between all listeners.
func On[E proto.Event](fn func(*E)) Handler {
	var zero E
	return Handler{method: zero.ProtoEvent(), handle: func(message *rod.Message) {
		event := new(E)
		load(message, any(event).(proto.Event))
		fn(event)
	}}
}

// load decodes an event. rod panics when a newer Chrome has changed the type
// of a field; by then all the other fields are decoded, and they are kept.
func load(message *rod.Message, event proto.Event) {
	defer func() { _ = recover() }()
	message.Load(event)
}
