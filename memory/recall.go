package memory

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/readback-mcp/readback/memory/internal/store"
)

const (
	maxQueryBytes = 2000
	// backlogWait is how long a search waits for the vectors of pages just kept.
	backlogWait = time.Second
)

// A Recollection is what a query found, the best of each kind first.
type Recollection struct {
	Facts    []Fact    `json:"facts,omitempty"`
	Passages []Passage `json:"passages,omitempty"`
	Episodes []Episode `json:"episodes,omitempty"`
	// Hybrid is set if vectors were searched as well as words.
	Hybrid bool `json:"hybrid"`
	// Degraded says what is wrong with the model, if something is.
	Degraded string `json:"degraded,omitempty"`
}

// Recall returns up to limit (1 to 50) facts, passages and episodes each.
func (m *Memory) Recall(ctx context.Context, query string, limit int) (Recollection, error) {
	if strings.TrimSpace(query) == "" || len(query) > maxQueryBytes {
		return Recollection{}, failure("bad_argument", "Give a few words", "a query has 1 to %d bytes", maxQueryBytes)
	}
	brief, cancel := context.WithTimeout(ctx, backlogWait)
	defer cancel()
	var found Recollection
	if err := m.backlog.wait(brief); err != nil {
		found.Degraded = "some sources have no vectors: " + err.Error()
	}
	s, err := m.read(ctx)
	if s == nil {
		return Recollection{Hybrid: m.hasModel()}, err
	}
	q := store.Query{Terms: s.queryTerms(query), Limit: max(1, min(limit, store.Candidates))}
	switch vectors, err := s.vectors(ctx, []string{query}); {
	case isCode(err, "model"):
		found.Degraded = err.Error()
	case err != nil:
		return Recollection{}, err
	case vectors != nil && s.stamp.Model == "":
		found.Degraded = "nothing has a vector yet. Run `readback memory reindex`"
	case vectors != nil:
		q.Dense, found.Hybrid = vectors[0], true
	}
	var errs [3]error
	found.Facts, errs[0] = search(ctx, s, store.Fact, q, s.current)
	found.Passages, errs[1] = search(ctx, s, store.Passage, q, func(p Passage) bool { return !s.expired(p.Fetched) })
	q.Dense = nil // episodes have none
	found.Episodes, errs[2] = search(ctx, s, store.Episode, q, s.recent)
	return found, errors.Join(errs[:]...)
}

func search[T any](ctx context.Context, s *session, kind store.Kind, query store.Query, keep func(T) bool) (values []T, err error) {
	limit := query.Limit
	query.Kind, query.Limit = kind, 2*limit+8 // some may have expired
	records, err := s.store.Search(ctx, s.tenant, query)
	for _, r := range records {
		var value T
		if err := s.open(r, &value); err != nil {
			return nil, err
		}
		if keep(value) && len(values) < limit {
			values = append(values, value)
		}
	}
	return values, err
}
