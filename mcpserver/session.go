package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/readback-mcp/readback/mcpserver/internal/approval"
	"github.com/readback-mcp/readback/mcpserver/internal/dispatch"
	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Reply is the answer to a call: text for a model, and the same as typed JSON.
type Reply = tool.Reply

// Outcome sorts a reply's verdict for callers that only branch.
type Outcome = tool.Outcome

// The outcomes of a call.
const (
	// OutcomeOK is a success, or a reply with nothing to judge.
	OutcomeOK = tool.OutcomeOK
	// OutcomeNo is a definite no, such as NOT VERIFIED, MISMATCH or FAILED.
	OutcomeNo = tool.OutcomeNo
	// OutcomeUncertain means that it may have happened.
	OutcomeUncertain = tool.OutcomeUncertain
	// OutcomeError means that the call itself failed.
	OutcomeError = tool.OutcomeError
)

// ErrorReply is the reply of a front door that could not hand a call to a
// session. Cause and next are printed as they are, on one line.
func ErrorReply(name, code, cause, next string) Reply {
	text := tool.NewText(nil)
	failure, _ := errors.AsType[*tool.Error](tool.Errorf(code, next, "%s", tool.Own(cause)))
	failure.Render(text)
	return text.Reply(name, new(originals.Store).Put)
}

// Request is a call of one tool.
type Request struct {
	Tool string
	// Args is a JSON object, or empty.
	Args json.RawMessage
	// Progress, if set, hears how far long work has come.
	Progress func(done, total int, message string)

	ask     approval.Ask // set by a door that can ask a person
	awaited *bool        // if not nil, learns whether the reply says that their answer is still to come
	place   *place       // set by a door that saw the call arrive earlier
}

// Session is one caller's tabs, cookies and source ledger. It is safe for
// concurrent use.
type Session struct {
	dispatcher *dispatch.Dispatcher
	desk       *approval.Desk
	queue      queue
	close      func()
}

// NewSession returns an empty session. It starts nothing.
func (h *Host) NewSession() *Session { return wire(h).session() }

func (w *wiring) session() *Session {
	return &Session{dispatcher: w.dispatcher, desk: w.desk, close: sync.OnceFunc(func() {
		for _, closer := range slices.Backward(w.closers) {
			closer()
		}
	})}
}

// Call runs a tool, listed or not. It returns within 50 s; a failure is a reply
// like any other. Calls to one tab run in the order in which they were made.
func (s *Session) Call(ctx context.Context, request Request) Reply {
	if request.place == nil {
		request.place = s.arrive(request.Tool, request.Args)
	}
	defer request.place.leave()
	limited, cancel := context.WithTimeout(ctx, dispatch.CallLimit) // counted from its arrival
	defer cancel()
	if request.place.await(limited) != nil {
		return ErrorReply(request.Tool, "timeout", "earlier calls were still waiting for their tab, and nothing was done", "Send it again once they have answered")
	}
	return s.holding(ctx, request, func() Reply {
		return s.dispatcher.Call(limited, dispatch.Request{Tool: request.Tool, Args: request.Args, Progress: request.Progress, Locked: request.place.leave})
	})
}

// Close closes the session's tabs and forgets its ledger.
func (s *Session) Close() { s.close() }
