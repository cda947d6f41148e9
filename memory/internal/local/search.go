package local

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"

	"github.com/readback-mcp/readback/memory/internal/store"
)

// shortlist is how many vectors, chosen by their signs, are compared in full.
const shortlist = 600

type scored struct {
	seq   int64
	score float32
}

// best keeps the highest scores that it is offered.
type best struct {
	limit int
	floor float32
	items []scored
}

func (b *best) offer(seq int64, score float32) {
	if score <= b.floor {
		return
	}
	if b.items = append(b.items, scored{seq, score}); len(b.items) >= 2*b.limit {
		b.trim()
		b.floor = b.items[b.limit-1].score
	}
}

func (b *best) trim() {
	slices.SortFunc(b.items, func(x, y scored) int { return cmp.Or(cmp.Compare(y.score, x.score), cmp.Compare(y.seq, x.seq)) })
	b.items = b.items[:min(b.limit, len(b.items))]
}

func (b *best) ranking() (seqs []int64) {
	b.trim()
	for _, item := range b.items {
		seqs = append(seqs, item.seq)
	}
	return seqs
}

// A search numbers the records that it may find: the slots of each segment in
// turn, then those that wait.
type search struct {
	store.Query
	tx       *sql.Tx
	tenant   store.ID
	segments map[int64][2]int // the first number, and how many
	seqs     []int64          // by number; 0 for an empty slot
	living   int
	waiting  [][]posting // by term of the query
	scores   []float32   // BM25, by number
	near     best
}

type posting struct {
	number int32
	weight byte
}

// Search implements [store.Store].
func (s *Store) Search(ctx context.Context, tenant store.ID, query store.Query) (records []store.Record, err error) {
	err = s.run(ctx, reads, func(tx *sql.Tx) error {
		x := &search{
			Query: query, tx: tx, tenant: tenant, segments: map[int64][2]int{},
			waiting: make([][]posting, len(query.Terms)), near: best{limit: store.Candidates, floor: store.MinSimilarity},
		}
		for _, step := range []func() error{x.readSegments, x.readWaiting, x.readPostings, x.readSigns} {
			if err := step(); err != nil {
				return err
			}
		}
		records, err = fetch(tx, store.Fuse(x.lexical(), x.near.ranking(), query.Limit))
		return err
	})
	return records, err
}

func (x *search) readSegments() error {
	var size int
	if err := x.tx.QueryRow("SELECT coalesce(sum(length(members)), 0) FROM segments WHERE tenant = ? AND kind = ?", x.tenant[:], x.Kind).Scan(&size); err != nil || size == 0 {
		return err
	}
	x.seqs = make([]int64, 0, size/memberSize+usualSegment)
	var id int64
	var members sql.RawBytes
	return each(x.tx, "SELECT id, members FROM segments WHERE tenant = ? AND kind = ?", []any{x.tenant[:], x.Kind}, []any{&id, &members}, func() error {
		slots := len(members) / memberSize
		x.segments[id] = [2]int{len(x.seqs), slots}
		for slot := range slots {
			x.seqs = append(x.seqs, member(members, slot))
		}
		x.living += living(members)
		return nil
	})
}

func (x *search) readWaiting() error {
	var seq int64
	var vector, terms sql.RawBytes
	return each(x.tx, "SELECT seq, vector, terms FROM "+waitingRecords, []any{x.tenant[:], x.Kind}, []any{&seq, &vector, &terms}, func() error {
		for t := terms; len(t) >= termSize; t = t[termSize:] {
			if i := slices.Index(x.Terms, order.Uint32(t)); i >= 0 {
				x.waiting[i] = append(x.waiting[i], posting{int32(len(x.seqs)), t[4]})
			}
		}
		x.seqs = append(x.seqs, seq)
		x.living++
		x.near.offer(seq, similarity(x.Dense, vector))
		return nil
	})
}

// blocks visits one block of each segment, with the segment's seqs by slot.
func (x *search) blocks(number uint32, visit func(first int, seqs []int64, data []byte) error) error {
	if len(x.segments) == 0 {
		return nil
	}
	var id int64
	var data sql.RawBytes
	return each(x.tx, "SELECT s.id, data FROM segments s CROSS JOIN blocks b ON b.id = s.id * ? + ? WHERE tenant = ? AND kind = ?",
		[]any{blockStride, number, x.tenant[:], x.Kind}, []any{&id, &data}, func() error {
			span := x.segments[id]
			return visit(span[0], x.seqs[span[0]:][:span[1]], data)
		})
}

func (x *search) readPostings() error {
	x.scores = make([]float32, len(x.seqs))
	postings := make([]posting, 0, len(x.seqs))
	for i, term := range x.Terms {
		postings = append(postings[:0], x.waiting[i]...)
		err := x.blocks(term>>24, func(first int, seqs []int64, data []byte) error {
			for ; len(data) >= postingSize; data = data[postingSize:] {
				if order.Uint32(data)>>8 != term&0xffffff {
					continue
				}
				slot := int(order.Uint16(data[3:]))
				if slot >= len(seqs) {
					return errDamaged
				}
				if seqs[slot] != 0 {
					postings = append(postings, posting{int32(first + slot), data[5]})
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		n := float64(len(postings))
		rarity := float32(math.Log(1 + (float64(x.living)-n+0.5)/(n+0.5)))
		for _, p := range postings {
			x.scores[p.number] += rarity * float32(p.weight)
		}
	}
	return nil
}

func (x *search) lexical() []int64 {
	top := best{limit: store.Candidates}
	for number, score := range x.scores {
		top.offer(x.seqs[number], score)
	}
	return top.ranking()
}

func (x *search) readSigns() error {
	if len(x.Dense) == 0 || len(x.segments) == 0 {
		return nil
	}
	// For each byte of signs and each value it can have, its part of the product with the query.
	parts := make([][256]float32, (len(x.Dense)+7)/8)
	for i, v := range x.Dense {
		for signs := range 256 {
			parts[i/8][signs] += v * float32(1-2*(signs>>(i%8)&1))
		}
	}
	likely := best{limit: shortlist, floor: -math.MaxFloat32}
	err := x.blocks(signsBlock, func(_ int, seqs []int64, data []byte) error {
		for len(data) >= 4 {
			slot, size := int(order.Uint16(data)), int(order.Uint16(data[2:]))
			if slot >= len(seqs) || 4+size > len(data) {
				return errDamaged
			}
			if seqs[slot] != 0 && size == len(parts) {
				var sum float32
				for i, signs := range data[4 : 4+size] {
					sum += parts[i][signs]
				}
				likely.offer(seqs[slot], sum)
			}
			data = data[4+size:]
		}
		return nil
	})
	if err != nil || len(likely.items) == 0 {
		return err
	}
	var seq int64
	var vector sql.RawBytes
	return each(x.tx, "SELECT seq, vector FROM records WHERE seq IN (SELECT value FROM json_each(?))", []any{list(likely.ranking())}, []any{&seq, &vector}, func() error {
		x.near.offer(seq, similarity(x.Dense, vector))
		return nil
	})
}
