package mcpserver

import (
	"context"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/mcpserver/internal/approval"
)

func TestAnAnswerAfterTheReplyWasWrittenIsAddedToIt(t *testing.T) {
	for awaited, want := range map[bool]string{true: "written\n" + approval.Yes.Advice(), false: "written"} {
		e := &elicitor{host: new(Host), route: func(_ context.Context, _ *mcp.CallToolRequest, request Request) Reply {
			request.ask(t.Context(), "Send it?")
			*request.awaited = awaited
			return Reply{Text: "written"}
		}}
		question := e.follow(t.Context(), e.start(t.Context(), nil, Request{Tool: "click"}))
		result := e.resume(t.Context(), &mcp.CallToolRequest{Params: &mcp.CallToolParamsRaw{
			Name: "click", RequestState: question.RequestState,
			InputResponses: mcp.InputResponseMap{questionKey: &mcp.ElicitResult{Action: "accept", Content: map[string]any{approveField: true}}},
		}})
		if got := result.Content[0].(*mcp.TextContent).Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
