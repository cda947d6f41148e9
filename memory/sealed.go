package memory

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"time"

	"github.com/readback-mcp/readback/memory/internal/store"
	"github.com/readback-mcp/readback/memory/seal"
)

// format is the version of the records, of their ids and of their terms.
const format = 1

// A stamp is a tenant's first record. That it opens proves the key.
type stamp struct {
	Format int `json:"format"`
	// Model is the ID of the model that made the vectors, if there are any.
	Model     string `json:"model,omitempty"`
	ModelName string `json:"model_name,omitempty"`
	// Languages are those of the sources, which a query must be stemmed for.
	Languages []string `json:"languages,omitempty"`
}

// plainID is not keyed, so that a wrong key finds the stamp and fails on it,
// instead of finding an empty memory.
func plainID(use, tenant string) store.ID {
	sum := sha256.Sum256([]byte("readback " + use + "\x00" + tenant))
	return store.ID(sum[:16])
}

// A session is a memory whose key has been checked, for one operation.
type session struct {
	*Memory
	key   *seal.Key
	stamp stamp
}

func (m *Memory) stampID() store.ID { return plainID("stamp", m.options.Tenant) }

func (m *Memory) tenantKey(key *seal.Key) *seal.Key {
	return key.Derive("memory of " + m.options.Tenant)
}

// read returns nil if nothing has been saved.
func (m *Memory) read(ctx context.Context) (*session, error) {
	var s *session
	err := m.store.Scan(ctx, m.tenant, store.Filter{ID: m.stampID()}, func(r store.Record) error {
		const next = "Nothing was changed. Set READBACK_SEAL_KEY to the right key, use another --tenant, or give it up with `readback memory wipe`"
		key, err := m.options.Keys.Load(ctx)
		if errors.Is(err, seal.ErrNoKey) {
			return failure("wrong_key", next, "the memory in %s is sealed, and there is no key here", m.where)
		} else if err != nil {
			return err
		}
		s = &session{Memory: m, key: m.tenantKey(key)}
		if s.open(r, &s.stamp) != nil {
			return failure("wrong_key", next, "the memory in %s was sealed with another key than the one in %s", m.where, m.options.Keys.Where())
		}
		if s.stamp.Format != format {
			return failure("memory_version", "Upgrade Readback", "the memory in %s was written by a newer Readback", m.where)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// write makes the key and the stamp if need be. The first write also drops
// what has expired.
func (m *Memory) write(ctx context.Context) (*session, error) {
	s, err := m.read(ctx)
	if s != nil {
		m.sweep.Do(func() { _ = s.dropExpired(ctx) }) // what has expired is never shown, and Prune reports failures
	}
	if s != nil || err != nil {
		return s, err
	}
	key, err := m.options.Keys.Create(ctx)
	if err != nil {
		return nil, err
	}
	s = &session{Memory: m, key: m.tenantKey(key), stamp: stamp{Format: format}}
	dimensions, err := m.dimensions(ctx)
	if err != nil {
		return nil, err
	}
	if err := m.store.Insert(ctx, m.tenant, s.stampRecord(), dimensions); err != nil {
		return nil, err
	}
	// Another process may have been first, with another key.
	if s, err = m.read(ctx); s == nil && err == nil {
		err = failure("memory_unavailable", "Try again", "the memory was wiped while it was being written")
	}
	return s, err
}

func (s *session) stampRecord() store.Record {
	return s.record(store.Stamp, s.stampID(), s.now(), s.stamp)
}

// amend changes the stamp as it is now, not as it was when the session began.
func (s *session) amend(ctx context.Context, change func(*stamp)) error {
	s.stampMu.Lock()
	defer s.stampMu.Unlock()
	now, err := s.read(ctx)
	if now == nil {
		return err
	}
	change(&now.stamp)
	s.stamp = now.stamp
	return s.put(ctx, s.stampRecord())
}

func (s *session) put(ctx context.Context, records ...store.Record) error {
	return s.store.Put(ctx, s.tenant, records, store.ID{})
}

func (s *session) id(parts ...string) store.ID {
	sum := s.key.Hash(parts...)
	return store.ID(sum[:16])
}

func (s *session) siteID(site string) store.ID { return s.id("site", site) }

func place(r store.Record) []byte { return append(r.ID[:], byte(r.Kind)) }

func (s *session) record(kind store.Kind, id store.ID, at time.Time, value any) store.Record {
	r := store.Record{ID: id, Kind: kind, Time: at.Unix()}
	plain, _ := json.Marshal(value) // strings, numbers, and times that came from a clock or from JSON
	r.Payload = s.key.Seal(plain, place(r))
	return r
}

func (s *session) open(r store.Record, value any) error {
	plain, err := s.key.Open(r.Payload, place(r))
	if err != nil || json.Unmarshal(plain, value) != nil {
		return errUnreadable(s.where)
	}
	return nil
}

func errUnreadable(where string) error {
	return failure("memory_damaged", "Run `readback memory prune` to drop it", "a record in %s is damaged", where)
}

// each opens the records that a filter selects. A nil session has none.
func each[T any](ctx context.Context, s *session, filter store.Filter, visit func(T) error) error {
	if s == nil {
		return nil
	}
	return s.store.Scan(ctx, s.tenant, filter, func(r store.Record) error {
		var value T
		if err := s.open(r, &value); err != nil {
			return err
		}
		return visit(value)
	})
}

// collect returns the values that keep accepts.
func collect[T any](ctx context.Context, s *session, filter store.Filter, keep func(T) bool) (values []T, err error) {
	err = each(ctx, s, filter, func(value T) error {
		if keep(value) {
			values = append(values, value)
		}
		return nil
	})
	return values, err
}
