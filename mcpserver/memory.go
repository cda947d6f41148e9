package mcpserver

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/readback-mcp/readback/mcpserver/internal/memorytools"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
	"github.com/readback-mcp/readback/memory/seal"
)

// MemoryConfig holds the settings of memory.
type MemoryConfig struct {
	// Store is "local", "qdrant" or "off". The default is "qdrant" if that has a
	// URL, and otherwise "local", in Config.Home.
	Store  string
	Tenant string
	// Learn keeps playbooks and episodes, and KeepSources the pages that are read.
	Learn, KeepSources bool
	// RetentionDays is how long all but the user's facts are kept. Zero is for ever.
	RetentionDays int
	// Qdrant's CAFile defaults to the network's, and Model's Cache to Config.CacheDir.
	Qdrant memory.Qdrant
	Model  memory.Model
}

// OpenMemory returns the memory that these settings name, or nil if it is off.
// It does no I/O.
func (c Config) OpenMemory() (*memory.Memory, error) { return c.openMemory(c.Keeper()) }

func (c Config) openMemory(keys *seal.Keeper) (*memory.Memory, error) {
	const maxDays = 100 * 365
	settings := c.Memory
	options := memory.Options{
		Dir: c.Home, Keys: keys, Tenant: settings.Tenant, Qdrant: settings.Qdrant, Model: settings.Model,
		Retention: time.Duration(min(settings.RetentionDays, maxDays)) * 24 * time.Hour,
	}
	options.Qdrant.CAFile = cmp.Or(options.Qdrant.CAFile, c.Network.CAFile)
	options.Model.Cache = cmp.Or(options.Model.Cache, c.CacheDir)
	switch settings.Store {
	case "off":
		return nil, nil
	case "local":
		options.Qdrant.URL = ""
	case "qdrant":
		if options.Qdrant.URL == "" {
			return nil, errors.New("--memory qdrant needs --qdrant-url, such as http://localhost:6334")
		}
	case "":
	default:
		return nil, fmt.Errorf("there is no memory store %q: give --memory one of local, qdrant, off", settings.Store)
	}
	if c.Home == "" && options.Qdrant.URL == "" {
		return nil, nil
	}
	return memory.New(options)
}

func (w *wiring) wireMemory() []tool.Tool {
	config, env := w.config.Memory, w.memory
	env.Secrets, env.Learn, env.KeepSources = w.secrets, config.Learn, config.KeepSources
	for _, key := range []string{config.Qdrant.APIKey, config.Model.APIKey, w.config.Key.Value} {
		if key != "" {
			w.secrets.Add(key)
		}
	}
	w.explain(memorytools.Explain)
	w.actor.Observe(env.Observe)
	w.dispatcher.After = append(w.dispatcher.After, env.After)
	return env.Tools()
}
