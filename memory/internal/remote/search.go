package remote

import (
	"context"
	"slices"

	"github.com/qdrant/go-client/qdrant"
	"golang.org/x/mod/semver"

	"github.com/readback-mcp/readback/memory/internal/store"
)

// Search implements [store.Store] with one call. A server that cannot weigh
// the two rankings returns both, and they are fused here.
func (s *Store) Search(ctx context.Context, tenant store.ID, query store.Query) (records []store.Record, err error) {
	filter := conditions(tenant, store.Filter{Kind: query.Kind})
	var rankings []*qdrant.PrefetchQuery
	if len(query.Terms) > 0 {
		rankings = append(rankings, &qdrant.PrefetchQuery{
			Query: qdrant.NewQuerySparse(query.Terms, slices.Repeat([]float32{1}, len(query.Terms))),
			Using: new(sparseVector), Filter: filter, Limit: new(uint64(store.Candidates)),
		})
	}
	if len(query.Dense) > 0 {
		rankings = append(rankings, &qdrant.PrefetchQuery{
			Query: qdrant.NewQueryDense(query.Dense), ScoreThreshold: new(float32(store.MinSimilarity)),
			Using: new(denseVector), Filter: filter, Limit: new(uint64(store.Candidates)),
		})
	}
	if len(rankings) == 0 {
		return nil, nil
	}
	err = s.call(ctx, func(ctx context.Context, client server) (err error) {
		if len(rankings) == 2 && semver.Compare(client.version, sinceWeightedRRF) < 0 {
			records, err = s.fuseHere(ctx, client, rankings, query.Limit)
			return s.orEmpty(err)
		}
		request := s.alone(rankings[0])
		if len(rankings) == 2 {
			request.Prefetch, request.Using = rankings, nil
			request.Query = qdrant.NewQueryRRF(&qdrant.Rrf{K: new(uint32(store.RankOffset)), Weights: []float32{store.LexicalWeight, store.DenseWeight}})
		}
		request.Limit = new(uint64(query.Limit))
		points, err := client.Query(ctx, request)
		for _, p := range points {
			records = append(records, toRecord(p))
		}
		return s.orEmpty(err)
	})
	return records, err
}

func (s *Store) alone(r *qdrant.PrefetchQuery) *qdrant.QueryPoints {
	return &qdrant.QueryPoints{
		CollectionName: s.options.Collection, WithPayload: qdrant.NewWithPayload(true),
		Query: r.Query, Using: r.Using, Filter: r.Filter, Limit: r.Limit, ScoreThreshold: r.ScoreThreshold,
	}
}

func (s *Store) fuseHere(ctx context.Context, client server, rankings []*qdrant.PrefetchQuery, limit int) (records []store.Record, err error) {
	results, err := client.QueryBatch(ctx, &qdrant.QueryBatchPoints{
		CollectionName: s.options.Collection, QueryPoints: []*qdrant.QueryPoints{s.alone(rankings[0]), s.alone(rankings[1])},
	})
	var ids [2][]store.ID
	byID := map[store.ID]store.Record{}
	for i, result := range results[:min(len(results), len(ids))] {
		for _, p := range result.GetResult() {
			r := toRecord(p)
			ids[i], byID[r.ID] = append(ids[i], r.ID), r
		}
	}
	for _, id := range store.Fuse(ids[0], ids[1], limit) {
		records = append(records, byID[id])
	}
	return records, err
}
