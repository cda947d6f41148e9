package mcpserver

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// sessionless is the first protocol revision that has no HTTP sessions.
	sessionless = "2026-07-28"
	// In it, a client names its session by a header of its own choosing, or by
	// an argument that holds a handle from an earlier reply.
	sessionHeader   = "Readback-Session"
	sessionArgument = "session"

	// A protocol session that calls no tool is cheap, but not free.
	connectionsPerSession = 16
	// replyLimit is how long a drain gives finished calls to send their replies.
	replyLimit = 5 * time.Second
)

// HTTPOptions limit what clients may hold.
type HTTPOptions struct {
	// MaxSessions is how many clients may have tabs and a ledger. The default is 32.
	MaxSessions int
	// Idle ends a session that has had no call for so long. The default is 30 minutes.
	Idle time.Duration
}

// HTTPHandler serves MCP over Streamable HTTP at /mcp, with a [Session] for each
// client. It checks no Host, Origin or token: wrap it in a handler that does.
type HTTPHandler struct {
	pool *pool

	server              *mcp.Server
	stateful, stateless http.Handler
	watched             sync.Map
	posts               sync.Map // a channel for each POST in a protocol session, closed when it is answered
	cancelled           sync.Map // the callKey of each cancelled call whose reply is still to be dropped
}

// NewHTTPHandler returns a handler for every protocol revision. Call Drain before
// closing the host.
func (h *Host) NewHTTPHandler(options HTTPOptions) *HTTPHandler {
	handler := &HTTPHandler{pool: &pool{
		host: h, sessions: map[string]*pooled{},
		limit: cmp.Or(options.MaxSessions, 32), idle: cmp.Or(options.Idle, 30*time.Minute),
	}}
	// One stateless handler could serve all revisions, but older clients would
	// lose their sessions, cancellation and elicitation on it.
	tools := h.declared()
	handler.server = h.mcpServer(tools, handler.callInProtocolSession, "")
	handler.stateful = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return handler.server },
		&mcp.StreamableHTTPOptions{SessionTimeout: handler.pool.idle, DisableLocalhostProtection: true})
	newest := h.mcpServer(tools, handler.callByHandle, sessionArgument)
	handler.stateless = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return newest },
		&mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true, DisableLocalhostProtection: true})
	return handler
}

func (h *HTTPHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.URL.Path != "/mcp" && r.URL.Path != "/mcp/" && r.URL.Path != "/":
		http.Error(w, "MCP is served at /mcp.", http.StatusNotFound)
	case r.Header.Get("Mcp-Protocol-Version") >= sessionless:
		h.stateless.ServeHTTP(w, r)
	case r.Header.Get("Mcp-Session-Id") == "" && h.connections() >= h.pool.limit*connectionsPerSession:
		w.Header().Set("Retry-After", "30")
		http.Error(w, "Too many clients are connected. Try again later.", http.StatusServiceUnavailable)
	default:
		if r.Method == http.MethodPost {
			answered := make(chan struct{})
			h.posts.Store(answered, true)
			defer h.posts.Delete(answered)
			defer close(answered)
			w = &replyFilter{ResponseWriter: w, session: r.Header.Get("Mcp-Session-Id"), cancelled: &h.cancelled}
		}
		h.stateful.ServeHTTP(w, r)
	}
}

func (h *HTTPHandler) connections() (n int) {
	for range h.server.Sessions() {
		n++
	}
	return n
}

// Drain refuses new calls, waits until those under way have finished or ctx
// ends, and then ends every session.
func (h *HTTPHandler) Drain(ctx context.Context) {
	h.pool.drain(ctx)
	// A reply is sent after its call has finished, and closing its session would drop it.
	ctx, cancel := context.WithTimeout(ctx, replyLimit)
	defer cancel()
	for post := range h.posts.Range {
		if answered, ok := post.(chan struct{}); ok {
			select {
			case <-answered:
			case <-ctx.Done():
			}
		}
	}
	for connection := range h.server.Sessions() {
		_ = connection.Close() // the client learns of it when its stream ends
	}
}

func (h *HTTPHandler) callInProtocolSession(ctx context.Context, call *mcp.CallToolRequest, request Request) Reply {
	key := "protocol " + call.Session.ID()
	if _, watched := h.watched.LoadOrStore(key, true); !watched {
		go func() {
			_ = call.Session.Wait() // however it ended, its tabs go
			h.pool.remove(key, true)
			h.watched.Delete(key)
		}()
	}
	reply, _ := h.call(ctx, key, openClaimed, request)
	if ctx.Err() != nil {
		cancelled := callKey{call.Session.ID(), call.ID}
		h.cancelled.Store(cancelled, true)
		time.AfterFunc(replyLimit, func() { h.cancelled.Delete(cancelled) }) // its stream may be gone
	}
	return reply
}

func (h *HTTPHandler) callByHandle(ctx context.Context, call *mcp.CallToolRequest, request Request) Reply {
	var handle string
	var args map[string]json.RawMessage
	if json.Unmarshal(request.Args, &args) == nil && args[sessionArgument] != nil {
		if json.Unmarshal(args[sessionArgument], &handle) != nil {
			return ErrorReply(request.Tool, "bad_argument", "session must be a string", "Pass the handle that an earlier reply gave")
		}
		delete(args, sessionArgument)
		request.Args, _ = json.Marshal(args) // it was just decoded
	}
	if name := call.Extra.Header.Get(sessionHeader); name != "" {
		reply, _ := h.call(ctx, "named "+name, openClaimed, request)
		return reply
	}
	if handle != "" {
		reply, _ := h.call(ctx, "handle "+handle, mustExist, request)
		return reply
	}
	handle = rand.Text()
	reply, ran := h.call(ctx, "handle "+handle, openUnclaimed, request)
	if ran {
		reply.Text += "\nNew session. To keep its tabs and sources, add \"session\":\"" + handle + "\" to every later call."
	}
	return reply
}

func (h *HTTPHandler) call(ctx context.Context, key string, how opening, request Request) (reply Reply, ran bool) {
	session, release, err := h.pool.take(key, how)
	if errors.Is(err, errFull) {
		return ErrorReply(request.Tool, "too_many_sessions", err.Error(), "Try again later, or have the server started with a higher --max-sessions"), false
	} else if err != nil {
		return ErrorReply(request.Tool, "no_session", err.Error(), "Call again without session to start a new one"), false
	}
	defer release()
	followsExpired := h.pool.followsExpired(key)
	reply = session.Call(ctx, request)
	if followsExpired {
		reply.Text += "\nThis is a new session: the last one ended for being idle, and its tabs, sign-ins, entered values and sources are gone."
	}
	return reply, true
}
