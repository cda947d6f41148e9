package memorytools

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// restoredPages is how many kept pages one search brings back.
const restoredPages = 5

// RestoreFor puts the kept pages that best match a query into the ledger, so that
// they are searched with those of this session.
func (e *Env) RestoreFor(ctx context.Context, call *tool.Call, query string, within func(address string) bool) {
	if e.Memory == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, sideLimit)
	defer cancel()
	addresses, err := e.Memory.SourcesFor(ctx, query)
	if err != nil {
		call.Note(func(text *tool.Text) { degraded(text, "kept pages were not searched", err.Error()) })
	}
	addresses = slices.DeleteFunc(addresses, func(address string) bool { return !within(address) })
	for _, address := range addresses[:min(len(addresses), restoredPages)] {
		e.Restore(ctx, call, address)
	}
}

// Model returns the local model that ranks passages by meaning, or nil.
func (e *Env) Model() rank.Model {
	if e.Memory == nil {
		return nil
	}
	return e.Memory.Ranker()
}
