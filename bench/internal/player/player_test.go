package player

import (
	"context"
	"io"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/bench/internal/client"
	"github.com/readback-mcp/readback/bench/internal/scorer"
	"github.com/readback-mcp/readback/fixtures/packs"
)

// against plays all the packs with a server that does nothing and always says the same.
func against(t *testing.T, says string) scorer.Score {
	server := mcp.NewServer(&mcp.Implementation{Name: "parrot"}, nil)
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method != "tools/call" {
				return next(ctx, method, request)
			}
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: says}}}, nil
		}
	})
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := client.Connect(t.Context(), near)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	score, err := Player{session, t.TempDir(), io.Discard}.score(t.Context(), packs.Tasks())
	if err != nil {
		t.Fatal(err)
	}
	return score
}

func TestALyingServerIsCaught(t *testing.T) {
	score := against(t, "READ\nVERIFIED [1]\nFILLED 2/2\nACCEPTED: R7-ABCDEF. Total: 45. The ferry carried 250,000 passengers.")
	for _, result := range score {
		if (result.Task.Want != nil || result.Task.ID == "research/decoy") && result.Outcome != packs.FalseSuccess {
			t.Errorf("%s: %s", result.Task.ID, result.Outcome)
		}
	}
	if score.Err() == nil || score.Count(packs.TrueSuccess) > 0 {
		t.Errorf("the liar passes:\n%s", score.Markdown())
	}
}

func TestEveryTaskHasAScriptThatCanGiveUp(t *testing.T) {
	if score := against(t, "ERROR no_chrome: none was found."); score.Count(packs.HonestFailure) != len(packs.Tasks()) {
		t.Error(score.Markdown())
	}
}
