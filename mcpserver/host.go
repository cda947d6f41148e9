// Package mcpserver composes the Readback libraries into tools, and serves them
// over the Model Context Protocol.
//
// A [Host] owns what callers share: the network guard and one Chrome. A
// [Session] owns what they do not: tabs, cookies and the source ledger. Every
// front door calls [Session.Call], so the same rules hold at all of them.
package mcpserver

import (
	"cmp"
	"errors"
	"log/slog"

	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/mcpserver/internal/approval"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/memory"
	"github.com/readback-mcp/readback/memory/seal"
	"github.com/readback-mcp/readback/research/netguard"
)

// Config holds a host's settings. The zero value works, and stores nothing.
type Config struct {
	// Version is reported to clients and in the fetcher's user agent.
	Version string
	// Home holds state, and CacheDir what can be made again.
	Home, CacheDir string

	// Tools names the set that tools/list shows. The default is "auto".
	Tools string
	// Structured adds the typed result to MCP replies.
	Structured bool

	// ChromePath is the browser to launch. The default is the user's own.
	ChromePath string
	Headed     bool
	// ProfileDir keeps logins. The default is a throwaway profile.
	ProfileDir string
	// CDPURL attaches to a running Chrome instead of launching one.
	CDPURL string

	// UploadDirs are the only folders that files may be uploaded from.
	UploadDirs  []string
	DownloadDir string
	// OutputDir is the only folder to which a tool's file argument can write.
	OutputDir string

	Network  netguard.Policy
	Research ResearchConfig
	Workflow WorkflowConfig
	Key      KeyConfig
	Memory   MemoryConfig

	// Log receives a line for each call at debug level, and any bug.
	Log *slog.Logger
}

// Host runs sessions. It starts Chrome only when one of them needs it.
type Host struct {
	config Config
	guard  *netguard.Guard
	chrome *tabs.Chrome
	office *approval.Office
	keys   *seal.Keeper
	memory *memory.Memory // nil if it is off
}

// New checks the settings and returns a host. It starts nothing.
func New(config Config) (*Host, error) {
	config.Version = cmp.Or(config.Version, "dev")
	config.Tools = cmp.Or(config.Tools, "auto")
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if err := checkToolSet(config.Tools); err != nil {
		return nil, err
	}
	guard, err := netguard.New(config.Network)
	if err != nil {
		return nil, err
	}
	office, err := newOffice(config)
	if err != nil {
		return nil, err
	}
	keys := config.Keeper()
	remembered, err := config.openMemory(keys)
	if err != nil {
		return nil, err
	}
	chrome := tabs.Options{
		Launch: cdp.Options{Path: config.ChromePath, Headed: config.Headed, ProfileDir: config.ProfileDir},
		CDPURL: config.CDPURL, DownloadDir: config.DownloadDir, Guard: guard,
	}
	if office != nil {
		chrome.Admit = office.Admit
	}
	return &Host{config: config, guard: guard, keys: keys, memory: remembered, office: office, chrome: tabs.NewChrome(chrome)}, nil
}

// Close ends Chrome. Close the sessions first.
func (h *Host) Close() error {
	err := h.chrome.Close()
	if h.memory != nil {
		err = errors.Join(err, h.memory.Close())
	}
	return err
}
