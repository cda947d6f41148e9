// Package store is the interface of the two stores. A store sees only sealed
// payloads, keyed hashes, vectors and times.
package store

import (
	"cmp"
	"context"
	"slices"
)

// An ID is a hash. The zero ID stands for none.
type ID [16]byte

// A Kind is a class of records. The numbers are stored.
type Kind int

// The kinds of record.
const (
	Stamp   Kind = 1 // one a tenant: proves the key, names the model
	Fact    Kind = 2
	Mapping Kind = 3
	Episode Kind = 4
	Source  Kind = 5
	Passage Kind = 6
)

// A Term is the keyed hash of a word, with its BM25 weight (below MaxWeight) in
// one record. The store supplies the inverse document frequency.
type Term struct {
	Hash   uint32
	Weight float32
}

// MaxWeight bounds the weight of a term.
const MaxWeight = 2.55

// A Record is what is stored. Reading returns only ID, Kind and Payload.
type Record struct {
	ID           ID // unique over all tenants
	Kind         Kind
	Site, Parent ID
	Time         int64 // Unix seconds
	Payload      []byte
	Terms        []Term    // without repeats
	Dense        []float32 // of length 1, or nil
}

// A Filter selects the records that meet all of its non-zero fields.
type Filter struct {
	ID           ID
	Kind         Kind
	Site, Parent ID
	Before       int64
}

// A Query searches one kind of record by terms and, if it has one, by a vector.
type Query struct {
	Kind  Kind
	Terms []uint32
	Dense []float32
	Limit int
}

// A Store keeps the records of many tenants apart. It is safe for concurrent
// use, also by several processes. Reading creates nothing, and a write that
// returns nil is durable.
type Store interface {
	// Insert adds a record unless its ID is taken. A store that is created for
	// it takes vectors of the given size.
	Insert(ctx context.Context, tenant ID, record Record, dimensions int) error
	// Put adds or replaces records. If parent is set, they replace all of its children.
	Put(ctx context.Context, tenant ID, records []Record, parent ID) error
	// SetVectors gives records their Dense. It never brings a deleted one back.
	SetVectors(ctx context.Context, tenant ID, records []Record) error
	// Scan visits records in no set order. The visitor may use the store.
	Scan(ctx context.Context, tenant ID, filter Filter, visit func(Record) error) error
	Count(ctx context.Context, tenant ID, filter Filter) (int, error)
	// Delete removes records together with their terms and vectors.
	Delete(ctx context.Context, tenant ID, filter Filter) error
	// Search returns the best records first, fused as [Fuse] does.
	Search(ctx context.Context, tenant ID, query Query) ([]Record, error)
	Close() error
}

// How the two rankings are made and fused.
const (
	Candidates    = 50   // taken from each ranking
	MinSimilarity = 0.25 // a vector further off than this cosine is no match
	RankOffset    = 2    // the k of reciprocal rank fusion
	LexicalWeight = 1.0
	DenseWeight   = 0.9
)

// Fuse merges two rankings by weighted reciprocal rank, with Qdrant's formula.
func Fuse[T comparable](lexical, dense []T, limit int) []T {
	scores := map[T]float64{}
	var all []T
	add := func(ranking []T, weight float64) {
		for position, item := range ranking {
			if _, seen := scores[item]; !seen {
				all = append(all, item)
			}
			scores[item] += 1 / (float64(position+1)/weight + RankOffset - 1)
		}
	}
	add(lexical, LexicalWeight)
	add(dense, DenseWeight)
	slices.SortStableFunc(all, func(a, b T) int { return cmp.Compare(scores[b], scores[a]) })
	return all[:min(limit, len(all))]
}

// An Error is a failure that the user can do something about.
type Error struct {
	// Code is a word for programs, such as "disk_full".
	Code string
	// Cause may quote a server. Next is always our own words.
	Cause, Next string
}

func (e *Error) Error() string { return e.Cause + ". " + e.Next }
