// Package memory keeps what an agent should know in a later run: facts that the
// user saved, playbooks of which fact fills which field, episodes of what went
// wrong on a form, and sources that were read.
//
// Everything is sealed before it reaches a store, which is a SQLite file or a
// Qdrant server. Nothing is created until something is saved.
package memory

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/readback-mcp/readback/memory/internal/embed"
	"github.com/readback-mcp/readback/memory/internal/local"
	"github.com/readback-mcp/readback/memory/internal/remote"
	"github.com/readback-mcp/readback/memory/internal/store"
	"github.com/readback-mcp/readback/memory/seal"
)

// An Error is a failure that the user can do something about. Its Code is one
// of bad_argument, secret, wrong_key, model_changed, model, bad_export,
// disk_full, memory_damaged, memory_version and memory_unavailable.
type Error = store.Error

func failure(code, next, format string, args ...any) error {
	return &Error{Code: code, Cause: fmt.Sprintf(format, args...), Next: next}
}

// Options configure a [Memory].
type Options struct {
	// Dir is the folder of the embedded store.
	Dir string
	// Keys defaults to a key file in Dir.
	Keys *seal.Keeper
	// Tenant names whose memory it is. Tenants share nothing.
	Tenant string
	// Qdrant is used instead of the embedded store if it has a URL.
	Qdrant Qdrant
	Model  Model
	// Retention is how long all but the user's own facts are kept. Zero is for ever.
	Retention time.Duration
	// Now defaults to [time.Now].
	Now func() time.Time
}

// Qdrant names a server. Shards and Replicas apply when the collection is created.
type Qdrant struct {
	// URL is that of the gRPC port; https means TLS.
	URL, APIKey string
	// CAFile holds further certificate authorities to trust.
	CAFile string
	// Collection defaults to "readback".
	Collection       string
	Shards, Replicas int
}

// A Memory is one tenant's. It is safe for concurrent use, and several
// processes may use the same store.
type Memory struct {
	options Options
	store   store.Store
	where   string
	tenant  store.ID

	sweep    sync.Once
	stampMu  sync.Mutex
	modelMu  sync.Mutex
	embedder embed.Embedder
	backlog  backlog
	ranking  ranking
}

// New checks the options. It opens nothing.
func New(options Options) (*Memory, error) {
	options.Tenant = cmp.Or(options.Tenant, "default")
	options.Keys = cmp.Or(options.Keys, &seal.Keeper{Dir: options.Dir})
	if options.Now == nil {
		options.Now = time.Now
	}
	m := &Memory{options: options, tenant: plainID("tenant", options.Tenant)}
	if model := options.Model; model.URL != "" {
		var err error
		if m.embedder, err = embed.Endpoint(model.URL, model.Name, model.APIKey); err != nil {
			return nil, err
		}
	}
	switch {
	case options.Qdrant.URL != "":
		server, err := remote.New(remote.Options(options.Qdrant))
		if err != nil {
			return nil, err
		}
		m.store, m.where = server, server.Address()
	case options.Dir == "":
		return nil, errors.New("memory needs a folder or a Qdrant server")
	default:
		m.where = filepath.Join(options.Dir, "memory.db")
		m.store = local.New(m.where)
	}
	return m, nil
}

// Close gives sources that still lack vectors a few seconds to get them, and
// releases the store and the model.
func (m *Memory) Close() error {
	m.backlog.close()
	m.ranking.close()
	m.modelMu.Lock()
	defer m.modelMu.Unlock()
	if m.embedder != nil {
		return errors.Join(m.embedder.Close(), m.store.Close())
	}
	return m.store.Close()
}

func (m *Memory) now() time.Time { return m.options.Now().UTC() }

func (m *Memory) expired(t time.Time) bool {
	return m.options.Retention > 0 && m.now().Sub(t) > m.options.Retention
}
