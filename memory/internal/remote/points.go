package remote

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qdrant/go-client/qdrant"

	"github.com/readback-mcp/readback/memory/internal/store"
)

const batchSize = 256

func pointID(id store.ID) *qdrant.PointId {
	return qdrant.NewID(fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]))
}

func keyword(id store.ID) string { return hex.EncodeToString(id[:]) }

func conditions(tenant store.ID, f store.Filter) *qdrant.Filter {
	must := []*qdrant.Condition{qdrant.NewMatch(tenantField, keyword(tenant))}
	if f.ID != (store.ID{}) {
		must = append(must, qdrant.NewHasID(pointID(f.ID)))
	}
	if f.Kind != 0 {
		must = append(must, qdrant.NewMatch(kindField, strconv.Itoa(int(f.Kind))))
	}
	if f.Site != (store.ID{}) {
		must = append(must, qdrant.NewMatch(siteField, keyword(f.Site)))
	}
	if f.Parent != (store.ID{}) {
		must = append(must, qdrant.NewMatch(parentField, keyword(f.Parent)))
	}
	if f.Before != 0 {
		must = append(must, qdrant.NewRange(timeField, &qdrant.Range{Lt: new(float64(f.Before))}))
	}
	return &qdrant.Filter{Must: must}
}

func toPoint(tenant store.ID, r store.Record) *qdrant.PointStruct {
	vectors := map[string]*qdrant.Vector{}
	if len(r.Dense) > 0 {
		vectors[denseVector] = qdrant.NewVectorDense(r.Dense)
	}
	if len(r.Terms) > 0 {
		hashes, weights := make([]uint32, len(r.Terms)), make([]float32, len(r.Terms))
		for i, t := range r.Terms {
			hashes[i], weights[i] = t.Hash, t.Weight
		}
		vectors[sparseVector] = qdrant.NewVectorSparse(hashes, weights)
	}
	return &qdrant.PointStruct{Id: pointID(r.ID), Vectors: qdrant.NewVectorsMap(vectors), Payload: qdrant.NewValueMap(map[string]any{
		tenantField: keyword(tenant), kindField: strconv.Itoa(int(r.Kind)), siteField: keyword(r.Site), parentField: keyword(r.Parent),
		timeField: r.Time, sealedField: base64.StdEncoding.EncodeToString(r.Payload),
	})}
}

type point interface {
	GetId() *qdrant.PointId
	GetPayload() map[string]*qdrant.Value
}

// toRecord leaves what is malformed empty: such a record then fails to open.
func toRecord(p point) store.Record {
	var r store.Record
	id, _ := hex.DecodeString(strings.ReplaceAll(p.GetId().GetUuid(), "-", ""))
	copy(r.ID[:], id)
	kind, _ := strconv.Atoi(p.GetPayload()[kindField].GetStringValue())
	r.Kind = store.Kind(kind)
	r.Payload, _ = base64.StdEncoding.DecodeString(p.GetPayload()[sealedField].GetStringValue())
	return r
}

func (s *Store) upsert(ctx context.Context, tenant store.ID, records []store.Record, dimensions int, mode *qdrant.UpdateMode) error {
	request := &qdrant.UpsertPoints{CollectionName: s.options.Collection, Wait: new(true), UpdateMode: mode}
	for _, r := range records {
		request.Points, dimensions = append(request.Points, toPoint(tenant, r)), max(dimensions, len(r.Dense))
	}
	return s.call(ctx, func(ctx context.Context, client server) error {
		for again := true; ; again = false {
			if err := s.prepare(ctx, client, dimensions); err != nil {
				return err
			}
			_, err := client.Upsert(ctx, request)
			if err == nil || s.orEmpty(err) != nil || !again {
				return err
			}
			s.mu.Lock()
			s.size = 0 // the collection was dropped meanwhile
			s.mu.Unlock()
		}
	})
}

// Insert implements [store.Store]. A server before 1.17 ignores the mode, so
// there two inserts in the same instant can both succeed.
func (s *Store) Insert(ctx context.Context, tenant store.ID, record store.Record, dimensions int) error {
	if taken, err := s.Count(ctx, tenant, store.Filter{ID: record.ID}); err != nil || taken > 0 {
		return err
	}
	return s.upsert(ctx, tenant, []store.Record{record}, dimensions, qdrant.UpdateMode_InsertOnly.Enum())
}

// Put implements [store.Store]. The old children go last, so an interruption loses nothing.
func (s *Store) Put(ctx context.Context, tenant store.ID, records []store.Record, parent store.ID) error {
	for batch := range slices.Chunk(records, batchSize) {
		if err := s.upsert(ctx, tenant, batch, 0, nil); err != nil {
			return err
		}
	}
	if parent == (store.ID{}) {
		return nil
	}
	old := conditions(tenant, store.Filter{Parent: parent})
	if len(records) > 0 {
		old.MustNot = []*qdrant.Condition{among(records)}
	}
	return s.remove(ctx, old)
}

func among(records []store.Record) *qdrant.Condition {
	ids := make([]*qdrant.PointId, len(records))
	for i, r := range records {
		ids[i] = pointID(r.ID)
	}
	return qdrant.NewHasID(ids...)
}

// SetVectors implements [store.Store].
func (s *Store) SetVectors(ctx context.Context, tenant store.ID, records []store.Record) error {
	for batch := range slices.Chunk(records, batchSize) {
		// The server fails the whole update for one point that has gone.
		filter, present := conditions(tenant, store.Filter{}), map[store.ID]bool{}
		filter.Must = append(filter.Must, among(batch))
		if err := s.scroll(ctx, filter, false, func(r store.Record) error { present[r.ID] = true; return nil }); err != nil {
			return err
		}
		request := &qdrant.UpdatePointVectors{CollectionName: s.options.Collection, Wait: new(true)}
		for _, r := range batch {
			if present[r.ID] {
				vectors := qdrant.NewVectorsMap(map[string]*qdrant.Vector{denseVector: qdrant.NewVectorDense(r.Dense)})
				request.Points = append(request.Points, &qdrant.PointVectors{Id: pointID(r.ID), Vectors: vectors})
			}
		}
		if len(request.Points) == 0 {
			continue
		}
		if err := s.call(ctx, func(ctx context.Context, client server) error {
			if err := s.prepare(ctx, client, len(batch[0].Dense)); err != nil {
				return err
			}
			_, err := client.UpdateVectors(ctx, request)
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// Delete implements [store.Store].
func (s *Store) Delete(ctx context.Context, tenant store.ID, filter store.Filter) error {
	return s.remove(ctx, conditions(tenant, filter))
}

func (s *Store) remove(ctx context.Context, filter *qdrant.Filter) error {
	return s.call(ctx, func(ctx context.Context, client server) error {
		_, err := client.Delete(ctx, &qdrant.DeletePoints{CollectionName: s.options.Collection, Wait: new(true), Points: qdrant.NewPointsSelectorFilter(filter)})
		return s.orEmpty(err)
	})
}

// Count implements [store.Store].
func (s *Store) Count(ctx context.Context, tenant store.ID, filter store.Filter) (int, error) {
	var count uint64
	err := s.call(ctx, func(ctx context.Context, client server) (err error) {
		count, err = client.Count(ctx, &qdrant.CountPoints{CollectionName: s.options.Collection, Filter: conditions(tenant, filter), Exact: new(true)})
		return s.orEmpty(err)
	})
	return int(count), err
}

// Scan implements [store.Store].
func (s *Store) Scan(ctx context.Context, tenant store.ID, filter store.Filter, visit func(store.Record) error) error {
	return s.scroll(ctx, conditions(tenant, filter), true, visit)
}

func (s *Store) scroll(ctx context.Context, filter *qdrant.Filter, payload bool, visit func(store.Record) error) error {
	// Sixty-four of the largest sources fit in one message.
	request := &qdrant.ScrollPoints{CollectionName: s.options.Collection, Filter: filter, Limit: new(uint32(64)), WithPayload: qdrant.NewWithPayload(payload)}
	for {
		var page *qdrant.ScrollResponse
		if err := s.call(ctx, func(ctx context.Context, client server) (err error) {
			page, err = client.GetPointsClient().Scroll(ctx, request)
			return s.orEmpty(err)
		}); err != nil {
			return err
		}
		for _, p := range page.GetResult() {
			if err := visit(toRecord(p)); err != nil {
				return err
			}
		}
		if request.Offset = page.GetNextPageOffset(); request.Offset == nil {
			return nil
		}
	}
}
