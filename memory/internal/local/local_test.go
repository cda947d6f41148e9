package local

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/memory/internal/store"
)

func newStore(t *testing.T, perSegment int) *Store {
	s := New(filepath.Join(t.TempDir(), "memory.db"))
	s.perSegment = perSegment
	t.Cleanup(func() { s.Close() })
	return s
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func vector(random *rand.Rand) []float32 {
	v := make([]float32, 12)
	for i := range v {
		v[i] = float32(random.NormFloat64() / 3)
	}
	return v
}

// Whatever is written, a store that packs segments answers like one that never does.
func TestSegmentsChangeNoAnswer(t *testing.T) {
	parameters := gopter.DefaultTestParametersWithSeed(7)
	parameters.MinSuccessfulTests, parameters.MaxShrinkCount = 3, 0
	properties := gopter.NewProperties(parameters)
	properties.Property("same results", prop.ForAll(func(seed uint64) bool {
		ctx, random, stores := t.Context(), rand.New(rand.NewPCG(seed, 0)), []*Store{newStore(t, 4), newStore(t, 1<<15)}
		for range 40 {
			tenant, parent, action := store.ID{byte(1 + random.IntN(2))}, store.ID{byte(1 + random.IntN(6))}, random.IntN(5)
			var records []store.Record
			for i := range 1 + random.IntN(5) {
				r := store.Record{ID: store.ID{tenant[0], parent[0], byte(i)}, Kind: store.Passage, Parent: parent, Payload: []byte{1}, Dense: vector(random)}
				for _, term := range random.Perm(8)[:3] {
					r.Terms = append(r.Terms, store.Term{Hash: uint32(term%2<<24 + term), Weight: random.Float32() * 2})
				}
				records = append(records, r)
			}
			query := store.Query{Kind: store.Passage, Terms: []uint32{2, 1<<24 + 3, 4}, Dense: vector(random), Limit: 50}
			var answers [2][]store.Record
			for i, s := range stores {
				var err error
				switch action {
				case 0:
					check(t, s.Delete(ctx, tenant, store.Filter{Parent: parent}))
				case 1:
					check(t, s.SetVectors(ctx, tenant, records))
				default:
					check(t, s.Put(ctx, tenant, records, parent))
				}
				answers[i], err = s.Search(ctx, tenant, query)
				check(t, err)
			}
			for _, r := range answers[0] {
				if r.ID[0] != tenant[0] {
					return false
				}
			}
			if !reflect.DeepEqual(answers[0], answers[1]) {
				return false
			}
		}
		var segments int
		check(t, stores[0].db.QueryRow("SELECT count(*) FROM segments").Scan(&segments))
		return segments > 0
	}, gen.UInt64()))
	properties.TestingRun(t)
}

func TestDeleteLeavesNoTrace(t *testing.T) {
	ctx, s, tenant := t.Context(), newStore(t, 2), store.ID{1}
	holds := func(text string) bool {
		file, _ := os.ReadFile(s.path)
		log, _ := os.ReadFile(s.path + "-wal")
		return bytes.Contains(append(file, log...), []byte(text))
	}
	check(t, s.Put(ctx, tenant, []store.Record{
		{ID: store.ID{1}, Kind: store.Fact, Payload: []byte("first payload"), Terms: []store.Term{{Hash: 'Q'<<16 | 'X'<<8 | 'Z', Weight: 1}}},
		{ID: store.ID{2}, Kind: store.Fact, Payload: []byte("second payload"), Terms: []store.Term{{Hash: 1, Weight: 1}}},
	}, store.ID{}))
	if !holds("first payload") || !holds("QXZ") {
		t.Fatal("the record cannot be seen to begin with")
	}
	check(t, s.Delete(ctx, tenant, store.Filter{ID: store.ID{1}}))
	if holds("first payload") || holds("QXZ") || !holds("second payload") {
		t.Error("the wrong things are left")
	}
}

func TestFullDisk(t *testing.T) {
	ctx, s, tenant := t.Context(), newStore(t, 1024), store.ID{1}
	put := func(id byte, size int) error {
		return s.Put(ctx, tenant, []store.Record{{ID: store.ID{id}, Kind: store.Fact, Payload: make([]byte, size)}}, store.ID{})
	}
	check(t, put(1, 10))
	s.db.SetMaxOpenConns(1)
	_, err := s.db.Exec("PRAGMA max_page_count = 30") // SQLite then fails as it does on a full disk
	check(t, err)
	if failure, ok := errors.AsType[*store.Error](put(1, 1<<20)); !ok || failure.Code != "disk_full" {
		t.Fatalf("got %v", failure)
	}
	check(t, put(2, 10))
	if count, err := s.Count(ctx, tenant, store.Filter{}); count != 2 {
		t.Errorf("%d records, %v", count, err)
	}
}
