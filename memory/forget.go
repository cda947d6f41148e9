package memory

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/memory/internal/store"
)

// Counts says how many there are of each kind.
type Counts struct {
	Facts    int `json:"facts"`
	Mappings int `json:"mappings"`
	Episodes int `json:"episodes"`
	Sources  int `json:"sources"`
}

func (c *Counts) of() map[store.Kind]*int {
	return map[store.Kind]*int{store.Fact: &c.Facts, store.Mapping: &c.Mappings, store.Episode: &c.Episodes, store.Source: &c.Sources}
}

// String lists the counts that are not zero, or is "nothing".
func (c Counts) String() string {
	var parts []string
	for i, n := range []int{c.Facts, c.Mappings, c.Episodes, c.Sources} {
		if noun := [...]string{"fact", "playbook line", "episode", "source"}[i]; n == 1 {
			parts = append(parts, "1 "+noun)
		} else if n > 1 {
			parts = append(parts, strconv.Itoa(n)+" "+noun+"s")
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}

func (m *Memory) count(ctx context.Context, filter store.Filter, counts *Counts) error {
	for kind, total := range counts.of() {
		if filter.Kind != 0 && filter.Kind != kind {
			continue
		}
		one := filter
		one.Kind = kind
		n, err := m.store.Count(ctx, m.tenant, one)
		if err != nil {
			return err
		}
		*total += n
	}
	return nil
}

func (m *Memory) remove(ctx context.Context, gone *Counts, filters ...store.Filter) error {
	for _, filter := range filters {
		if err := m.count(ctx, filter, gone); err != nil {
			return err
		}
		if err := m.store.Delete(ctx, m.tenant, filter); err != nil {
			return err
		}
	}
	return nil
}

// family selects what depends on a record, and then the record.
func family(id store.ID) []store.Filter { return []store.Filter{{Parent: id}, {ID: id}} }

// Forget removes what name stands for, and what depends on it: a fact's key,
// with the mappings that use it; the URL of a source, with its passages; or a
// host, with all that was learned or kept there.
func (m *Memory) Forget(ctx context.Context, name string) (gone Counts, err error) {
	s, err := m.read(ctx)
	if s == nil {
		return gone, err
	}
	if strings.Contains(name, "://") {
		err = m.remove(ctx, &gone, family(s.sourceID(name))...)
		return gone, err
	}
	if err := m.remove(ctx, &gone, family(s.factID(name))...); err != nil || gone != (Counts{}) {
		return gone, err
	}
	site := store.Filter{Site: s.siteID(strings.ToLower(strings.TrimSpace(name)))}
	err = s.store.Scan(ctx, s.tenant, store.Filter{Kind: store.Fact, Site: site.Site}, func(r store.Record) error {
		return m.remove(ctx, &gone, family(r.ID)...)
	})
	if err == nil {
		err = m.remove(ctx, &gone, site)
	}
	return gone, err
}

// Wipe removes everything of the tenant's. It needs no key, so that a memory
// whose key is lost can be given up.
func (m *Memory) Wipe(ctx context.Context) (gone Counts, err error) {
	err = m.remove(ctx, &gone, store.Filter{})
	return gone, err
}

// Prune removes what is older than the retention, and any damaged record.
func (m *Memory) Prune(ctx context.Context) (gone Counts, err error) {
	s, err := m.read(ctx)
	if s == nil {
		return gone, err
	}
	if err := m.remove(ctx, &gone, s.expiredRecords()...); err != nil {
		return gone, err
	}
	err = s.store.Scan(ctx, s.tenant, store.Filter{}, func(r store.Record) error {
		var fact Fact
		if _, err := s.key.Open(r.Payload, place(r)); err != nil || r.Kind == store.Fact && s.open(r, &fact) == nil && !s.current(fact) {
			return m.remove(ctx, &gone, family(r.ID)...)
		}
		return nil
	})
	return gone, err
}

func (s *session) expiredRecords() (filters []store.Filter) {
	if s.options.Retention > 0 {
		for _, kind := range []store.Kind{store.Passage, store.Source, store.Mapping, store.Episode} {
			filters = append(filters, store.Filter{Kind: kind, Before: max(1, s.now().Add(-s.options.Retention).Unix())})
		}
	}
	return filters
}

func (s *session) dropExpired(ctx context.Context) error {
	var gone Counts
	if err := s.remove(ctx, &gone, s.expiredRecords()...); err != nil || s.options.Retention == 0 {
		return err
	}
	return each(ctx, s, store.Filter{Kind: store.Fact}, func(f Fact) error {
		if s.current(f) {
			return nil
		}
		return s.remove(ctx, &gone, family(s.factID(f.Key))...)
	})
}
