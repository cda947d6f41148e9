package mcpserver

import (
	"time"

	"github.com/readback-mcp/readback/mcpserver/internal/logintools"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/researchtools"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/ledger"
	"github.com/readback-mcp/readback/research/search"
)

// ResearchConfig holds the settings of the research tools. Zero means the default.
type ResearchConfig struct {
	// SearXNG is the address of an instance.
	SearXNG string
	// BraveKey is a Brave Search API key, and BraveURL replaces the API's address.
	BraveKey, BraveURL string
	// PageBudget and SearchBudget bound one session, loopback aside.
	PageBudget, SearchBudget int
	// Spacing is the least time between new requests to one host.
	Spacing      time.Duration
	IgnoreRobots bool
}

func (w *wiring) wireResearch() []tool.Tool {
	config, chrome := w.config.Research, researchtools.Chrome{Tabs: w.tabs}
	sources := ledger.New(ledger.Options{})
	w.reportTyping(sources)
	reader := research.New(research.Options{
		Transport: w.guard.Transport(), Ledger: sources, Renderer: chrome,
		Credentials: logintools.Signer{Env: w.login, Browser: chrome}, Scrub: w.secrets.ScrubKnown,
		SavedLogins: w.config.ProfileDir != "" || w.config.CDPURL != "",
		Version:     w.config.Version, CacheDir: w.config.CacheDir,
		MaxPages: config.PageBudget, Spacing: config.Spacing, IgnoreRobots: config.IgnoreRobots,
	})
	w.memory.Ledger, w.memory.Reader = sources, reader
	if config.BraveKey != "" {
		w.secrets.Add(config.BraveKey)
	}
	return researchtools.Tools(&researchtools.Env{
		Reader: reader, Ledger: sources, Restore: w.memory.Restore, RestoreFor: w.memory.RestoreFor, Model: w.memory.Model,
		Home: w.config.Home, Scrub: w.secrets.Scrub, Output: output.Folder(w.config.OutputDir),
		Browsing: func() bool {
			return w.tabs.Running() != nil || w.config.CDPURL != ""
		},
		Search: search.New(search.Options{
			SearXNG: config.SearXNG, BraveKey: config.BraveKey, BraveURL: config.BraveURL,
			Transport: w.guard.Transport(), UserAgent: reader.UserAgent(), MaxSearches: config.SearchBudget,
		}),
	})
}
