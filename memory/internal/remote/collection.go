package remote

import (
	"cmp"
	"context"
	"fmt"

	"github.com/qdrant/go-client/qdrant"

	"github.com/readback-mcp/readback/memory/internal/store"
)

// The names of the vectors and of the payload's fields.
const (
	denseVector, sparseVector = "dense", "bm25"

	tenantField, kindField, siteField, parentField = "tenant", "kind", "site", "parent"
	timeField, sealedField                         = "time", "sealed"
)

// defaultSize leaves room for the default model in a collection that is made without one.
const defaultSize = 384

// prepare makes the collection and its indexes if they are missing, and checks
// that vectors of the given size, if any, fit.
func (s *Store) prepare(ctx context.Context, client server, dimensions int) error {
	s.mu.Lock()
	size := s.size
	s.mu.Unlock()
	if size == 0 {
		info, err := s.describe(ctx, client, cmp.Or(dimensions, defaultSize))
		if err != nil {
			return err
		}
		params := info.GetConfig().GetParams()
		size = int(params.GetVectorsConfig().GetParamsMap().GetMap()[denseVector].GetSize())
		if size == 0 || params.GetSparseVectorsConfig().GetMap()[sparseVector] == nil {
			return &store.Error{Code: "memory_unavailable", Cause: s.Address() + " was not made by Readback", Next: "Name another with --qdrant-collection"}
		}
		if err := s.index(ctx, client, info); err != nil {
			return err
		}
		s.mu.Lock()
		s.size = size
		s.mu.Unlock()
	}
	if dimensions != 0 && dimensions != size {
		return &store.Error{
			Code:  "model_changed",
			Cause: fmt.Sprintf("%s holds vectors of %d values, and this model's have %d", s.Address(), size, dimensions),
			Next:  "Nothing was changed. Run `readback memory export`, and import the file with another --qdrant-collection",
		}
	}
	return nil
}

func (s *Store) describe(ctx context.Context, client server, size int) (*qdrant.CollectionInfo, error) {
	name := s.options.Collection
	info, err := client.GetCollectionInfo(ctx, name)
	if err == nil || s.orEmpty(err) != nil {
		return info, err
	}
	request := &qdrant.CreateCollection{
		CollectionName: name,
		VectorsConfig:  qdrant.NewVectorsConfigMap(map[string]*qdrant.VectorParams{denseVector: {Size: uint64(size), Distance: qdrant.Distance_Cosine}}),
		SparseVectorsConfig: qdrant.NewSparseVectorsConfig(map[string]*qdrant.SparseVectorParams{
			sparseVector: {Modifier: qdrant.Modifier_Idf.Enum()},
		}),
		// Every query names a tenant, so there is a graph for each and none for the whole.
		HnswConfig:    &qdrant.HnswConfigDiff{M: new(uint64(0)), PayloadM: new(uint64(16))},
		OnDiskPayload: new(true),
	}
	if s.options.Shards > 0 {
		request.ShardNumber = new(uint32(s.options.Shards))
	}
	if s.options.Replicas > 0 {
		request.ReplicationFactor = new(uint32(s.options.Replicas))
		// A write is acknowledged by a majority, so that losing a node loses none. With
		// two replicas that is both: writes then fail until the node is back.
		request.WriteConsistencyFactor = new(uint32(s.options.Replicas/2 + 1))
	}
	// If another process got there first, that is as good.
	creation := client.CreateCollection(ctx, request)
	if info, err = client.GetCollectionInfo(ctx, name); err != nil {
		return nil, cmp.Or(creation, err)
	}
	return info, nil
}

func (s *Store) index(ctx context.Context, client server, info *qdrant.CollectionInfo) error {
	for _, field := range []string{tenantField, kindField, siteField, parentField, timeField} {
		if info.GetPayloadSchema()[field] != nil {
			continue
		}
		request := &qdrant.CreateFieldIndexCollection{
			CollectionName: s.options.Collection, FieldName: field, FieldType: qdrant.FieldType_FieldTypeKeyword.Enum(), Wait: new(true),
		}
		switch field {
		case timeField:
			request.FieldType = qdrant.FieldType_FieldTypeInteger.Enum()
		case tenantField:
			request.FieldIndexParams = qdrant.NewPayloadIndexParamsKeyword(&qdrant.KeywordIndexParams{IsTenant: new(true)})
		}
		if _, err := client.CreateFieldIndex(ctx, request); err != nil {
			return err
		}
	}
	return nil
}
