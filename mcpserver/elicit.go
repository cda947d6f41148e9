package mcpserver

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/mcpserver/internal/approval"
)

const (
	questionKey  = "approval"
	approveField = "approve"
	// suspendLimit is how long a client may take to come back with an answer.
	suspendLimit = 10 * time.Minute
)

// elicitor lets a call ask its client's user for approval.
//
// Older revisions have a request from server to client for this. In the newest,
// the call ends with the question and the client sends it again with the answer.
// The tool then runs on meanwhile, and the second request joins it: it never runs twice.
type elicitor struct {
	host      *Host
	route     router
	suspended sync.Map // *flight by request state
}

// flight is a call that may span several requests.
type flight struct {
	tool      string
	cancel    context.CancelFunc
	questions chan *question
	open      *question
	done      chan struct{}
	// Once done: the reply, and whether it was written while the question was open.
	reply   Reply
	awaited bool
}

type question struct {
	text      string
	answer    chan approval.Answer
	withdrawn <-chan struct{}
}

func (e *elicitor) handle(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	request := Request{Tool: call.Params.Name, Args: call.Params.Arguments, Progress: mcpProgress(ctx, call)}
	switch {
	case call.Params.RequestState != "":
		return e.resume(ctx, call), nil
	case e.host.office == nil || !canElicit(call.ClientCapabilities()):
	case call.ProtocolVersion() >= sessionless:
		return e.follow(ctx, e.start(ctx, call, request)), nil
	default:
		request.ask = func(life context.Context, text string) approval.Answer {
			// The call's context routes the question to its stream, but must not end it.
			asking, cancel := context.WithCancel(context.WithoutCancel(ctx))
			defer cancel()
			defer context.AfterFunc(life, cancel)()
			result, _ := call.Session.Elicit(asking, elicitation(text)) // a failure is no answer
			return answerOf(result)
		}
	}
	return e.host.mcpResult(e.route(ctx, call, request)), nil
}

func canElicit(client *mcp.ClientCapabilities) bool {
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

// elicitation has a required field without a default, since some clients accept a question that has none by themselves.
func elicitation(text string) *mcp.ElicitParams {
	return &mcp.ElicitParams{Mode: "form", Message: text, RequestedSchema: map[string]any{
		"type":       "object",
		"properties": map[string]any{approveField: map[string]any{"type": "boolean", "title": "Send it once"}},
		"required":   []string{approveField},
	}}
}

func answerOf(result *mcp.ElicitResult) approval.Answer {
	if result == nil {
		return approval.Unanswered
	}
	approved, answered := result.Content[approveField].(bool)
	switch {
	case result.Action == "decline":
		return approval.No
	case result.Action != "accept" || !answered:
		return approval.Unanswered
	case approved:
		return approval.Yes
	}
	return approval.No
}

func (e *elicitor) start(ctx context.Context, call *mcp.CallToolRequest, request Request) *flight {
	f := &flight{tool: request.Tool, questions: make(chan *question), done: make(chan struct{})}
	ctx, f.cancel = context.WithCancel(context.WithoutCancel(ctx))
	request.awaited = &f.awaited
	request.ask = func(life context.Context, text string) approval.Answer {
		q := &question{text: text, answer: make(chan approval.Answer), withdrawn: life.Done()}
		select {
		case f.questions <- q:
		case <-f.done:
			return approval.Unanswered
		case <-q.withdrawn:
			return approval.Unanswered
		}
		select {
		case answer := <-q.answer:
			return answer
		case <-q.withdrawn:
			return approval.Unanswered
		}
	}
	go func() {
		defer f.cancel()
		defer close(f.done)
		f.reply = e.route(ctx, call, request)
	}()
	return f
}

// follow waits for the call's reply, or for its next question.
func (e *elicitor) follow(ctx context.Context, f *flight) *mcp.CallToolResult {
	defer context.AfterFunc(ctx, f.cancel)()
	select {
	case <-f.done:
		return e.host.mcpResult(f.reply)
	case f.open = <-f.questions:
	}
	state := rand.Text()
	result := &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{questionKey: elicitation(f.open.text)}, RequestState: state}
	e.suspended.Store(state, f)
	time.AfterFunc(suspendLimit, func() { e.suspended.Delete(state) })
	return result
}

func (e *elicitor) resume(ctx context.Context, call *mcp.CallToolRequest) *mcp.CallToolResult {
	found, _ := e.suspended.LoadAndDelete(call.Params.RequestState)
	f, ok := found.(*flight)
	if !ok || f.tool != call.Params.Name {
		return e.host.mcpResult(ErrorReply(call.Params.Name, "stale_approval", "that question has expired or was answered already, and nothing was done now", "Check the page before repeating the call"))
	}
	result, _ := call.Params.InputResponses[questionKey].(*mcp.ElicitResult)
	answer := answerOf(result)
	select {
	case f.open.answer <- answer:
	case <-f.open.withdrawn:
		return e.follow(ctx, f)
	}
	final := e.follow(ctx, f)
	// An answer that took long finds the reply written, and the write aborted.
	if final.RequestState == "" && f.awaited && answer != approval.Unanswered {
		f.reply.Text += "\n" + answer.Advice()
		return e.host.mcpResult(f.reply)
	}
	return final
}
