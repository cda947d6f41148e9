package acting

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/workflow"
)

// Veiled returns facts without the vault's secrets, which checks could otherwise
// find out letter by letter.
func Veiled(ctx context.Context, facts workflow.Facts) workflow.Facts {
	facts.URL, facts.Title = secrets.Veil(ctx, facts.URL), secrets.Veil(ctx, facts.Title)
	facts.Lines, facts.Requests = slices.Clone(facts.Lines), slices.Clone(facts.Requests)
	for i, line := range facts.Lines {
		facts.Lines[i] = secrets.Veil(ctx, line)
	}
	for i, request := range facts.Requests {
		facts.Requests[i].URL = secrets.Veil(ctx, request.URL)
	}
	return facts
}
