// Package a2a offers Readback to other agents over the Agent2Agent protocol,
// versions 1.0 and 0.3, with two skills: filling a form and checking quotes.
//
// It runs no browser itself. Each A2A context gets a [Session] from the caller,
// and every step of a task is a tool call in that session.
package a2a

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"strings"
	"time"

	protocol "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

const maxRequestBytes = 1 << 20

// Session runs Readback's tools with cookies, tabs and sources of its own.
type Session interface {
	Call(ctx context.Context, tool string, args json.RawMessage) Reply
	Close()
}

// Reply is a tool's answer.
type Reply struct {
	// Verdict is the deciding one, such as ACCEPTED, or ERROR for a failed call.
	Verdict string `json:"verdict"`
	// OK is set for a success, and for a reply with nothing to judge.
	OK bool `json:"-"`
	// Code says why a call failed or was refused, as in bad_argument.
	Code string `json:"code,omitempty"`
	// Text is for a model, with page text fenced.
	Text string `json:"text"`
	// Result is the tool's typed result, if it gave one.
	Result json.RawMessage `json:"result,omitempty"`
}

// Options configure an [Agent]. Only NewSession is required.
type Options struct {
	// NewSession makes the session of a new context.
	NewSession func() Session
	// Version is given in the agent card.
	Version string
	// Bearer makes the card ask for a bearer token.
	Bearer bool
	// MaxContexts is how many contexts may hold a session. The default is 32.
	MaxContexts int
	// Idle ends a context's session after so long without work. The default is 30 minutes.
	Idle time.Duration
}

// Agent serves the agent card, and JSON-RPC at the root. It checks no Host,
// Origin or token: wrap it in a handler that does.
type Agent struct {
	mux      *http.ServeMux
	contexts *contexts
}

// New returns an agent. Call Drain when it is no longer needed.
func New(options Options) *Agent {
	agent := &Agent{mux: http.NewServeMux(), contexts: &contexts{
		newSession: options.NewSession, all: map[string]*conversation{},
		limit: cmp.Or(options.MaxContexts, 32), idle: cmp.Or(options.Idle, 30*time.Minute),
	}}
	handler := a2asrv.NewHandler(executor{agent.contexts},
		a2asrv.WithTaskStore(newStore(agent.contexts.holdsTask)),
		a2asrv.WithLogger(slog.New(slog.DiscardHandler)), // its lines can quote what callers sent
	)
	current, legacy := a2asrv.NewJSONRPCHandler(handler), a2av0.NewJSONRPCHandler(handler)
	agent.mux.HandleFunc("POST /{$}", func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > maxRequestBytes {
			http.Error(w, "A request may be 1 MB at most.", http.StatusRequestEntityTooLarge)
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxRequestBytes)
		// By the specification, a request that names no version is of 0.3.
		if version := cmp.Or(r.Header.Get(protocol.SvcParamVersion), r.URL.Query().Get(protocol.SvcParamVersion), "0.3"); strings.HasPrefix(version, "0.3") {
			legacy.ServeHTTP(w, r)
		} else {
			current.ServeHTTP(w, r)
		}
	})
	for _, path := range []string{a2asrv.WellKnownAgentCardPath, "/.well-known/agent.json"} {
		agent.mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			a2asrv.NewAgentCardHandler(a2av0.NewStaticAgentCardProducer(card(options, r))).ServeHTTP(w, r)
		})
	}
	return agent
}

func (a *Agent) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.mux.ServeHTTP(w, r) }

// Drain rejects new work, waits until the steps under way have finished or ctx
// ends, and then closes every session.
func (a *Agent) Drain(ctx context.Context) { a.contexts.drain(ctx) }
