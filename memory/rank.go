package memory

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/memory/internal/bert"
	"github.com/readback-mcp/readback/memory/internal/embed"
	"github.com/readback-mcp/readback/memory/internal/store"
)

// modelLimit is the longest that a query waits for a model. Texts that it has not got to by then go by words.
const modelLimit = 15 * time.Second

// Ranker returns the local models, to rank passages with, or nil if there are none.
// They are loaded on first use. Text is never sent to an endpoint for this.
func (m *Memory) Ranker() rank.Model {
	if m.options.Model.URL != "" || m.modelDir() == "" {
		return nil
	}
	return ranker{m}
}

// ranking is the state behind a [Memory.Ranker].
type ranking struct {
	embed.Ranker
	mu       sync.Mutex
	reranker *bert.Model
}

func (r *ranking) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reranker != nil {
		_ = r.reranker.Close() // the file was only read
	}
}

type ranker struct{ *Memory }

func (r ranker) Similarities(ctx context.Context, query string, texts []string) ([]float64, error) {
	model, err := r.model()
	if err != nil {
		return nil, err
	}
	ctx, cancel := withinLimit(ctx)
	defer cancel()
	return r.ranking.Similarities(ctx, model, query, texts)
}

func (r ranker) Relevances(ctx context.Context, query string, texts []string) ([]float64, error) {
	model, err := r.reranker()
	if model == nil {
		return nil, err
	}
	ctx, cancel := withinLimit(ctx)
	defer cancel()
	return embed.Relevances(ctx, model, query, texts)
}

// withinLimit also leaves the caller half of the time that it has.
func withinLimit(ctx context.Context) (context.Context, context.CancelFunc) {
	limit := modelLimit
	if deadline, ok := ctx.Deadline(); ok {
		limit = min(limit, time.Until(deadline)/2)
	}
	return context.WithTimeout(ctx, limit)
}

// reranker returns nil if none has been downloaded.
func (r ranker) reranker() (*bert.Model, error) {
	r.ranking.mu.Lock()
	defer r.ranking.mu.Unlock()
	if dir := r.options.Model.rerankerDir(); r.ranking.reranker == nil && embed.Present(dir) {
		model, err := bert.Load(dir)
		if err != nil {
			return nil, failure("model", "Run `readback memory model`", "the reranker cannot be loaded: %v", err)
		}
		r.ranking.reranker = model
	}
	return r.ranking.reranker, nil
}

func (m Model) rerankerDir() string {
	if m.Cache == "" {
		return ""
	}
	return filepath.Join(m.Cache, "models", embed.Reranker.Name)
}

// SourcesFor returns the addresses of the kept pages that best match a query, the best first.
func (m *Memory) SourcesFor(ctx context.Context, query string) (addresses []string, err error) {
	s, err := m.read(ctx)
	if s == nil {
		return nil, err
	}
	query = query[:min(len(query), maxQueryBytes)]
	q, fresh := store.Query{Terms: s.queryTerms(query), Limit: store.Candidates}, func(p Passage) bool { return !s.expired(p.Fetched) }
	passages, err := search(ctx, s, store.Passage, q, fresh)
	if len(passages) == 0 {
		return nil, err
	}
	// Only now is the model worth loading. One that fails leaves the order by words.
	if vectors, err := s.vectors(ctx, []string{query}); err == nil && vectors != nil && s.stamp.Model != "" {
		q.Dense = vectors[0]
		if passages, err = search(ctx, s, store.Passage, q, fresh); err != nil {
			return nil, err
		}
	}
	for _, p := range passages {
		if !slices.Contains(addresses, p.URL) {
			addresses = append(addresses, p.URL)
		}
	}
	return addresses, nil
}
