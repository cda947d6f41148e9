// Package researchtools holds the tools that read the web and account for what was read.
package researchtools

import (
	"context"

	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/ledger"
	"github.com/readback-mcp/readback/research/search"
)

// Env is the state of one session that the tools work on.
type Env struct {
	Reader *research.Reader
	Ledger *ledger.Ledger
	Search *search.Client
	// Restore puts a stored copy of a page into the ledger, if memory has one.
	Restore func(ctx context.Context, call *tool.Call, url string)
	// RestoreFor does so for the stored pages that best match a query, of those for which within is true.
	RestoreFor func(ctx context.Context, call *tool.Call, query string, within func(url string) bool)
	// Model returns the local model that ranks by meaning, or nil.
	Model func() rank.Model
	// Browsing reports whether the session has a browser, without starting one.
	Browsing func() bool
	// Home is the folder for state, such as exported bundles.
	Home string
	// Scrub removes known secrets from what is written there.
	Scrub func(string) string
	// Output is the folder for the file argument.
	Output output.Folder
}

// Tools returns the tools, bound to env.
func Tools(env *Env) []tool.Tool {
	return []tool.Tool{
		readTool(env),
		citeTool(env),
		evidenceTool(env),
		searchTool(env),
		openManyTool(env),
		crawlTool(env),
		extractTool(env),
		linksTool(env),
	}
}
