package local

import (
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"github.com/readback-mcp/readback/memory/internal/store"
)

// A row for each term of each passage would make saving a page slow, and
// reading every record would make searching slow. So new records wait, and are
// searched one by one, until there are enough to pack into a segment:
//
//	members        the seq of the record in each slot; 0 once it has left
//	blocks 0-255   postings, by the first byte of the term: the other 3 bytes, slot, weight
//	block 256      for each slot with a vector: slot, length, the signs of its values
//
// A block's id is its segment's times blockStride, plus its number.
const (
	usualSegment = 1024 // records
	memberSize   = 8
	termSize     = 5 // in a record: the hash and the weight
	postingSize  = 6
	signsBlock   = 256
	blockStride  = 512
	weightUnit   = store.MaxWeight / 255
)

var order = binary.BigEndian

func encodeTerms(terms []store.Term) []byte {
	data := make([]byte, 0, len(terms)*termSize)
	for _, t := range terms {
		data = append(order.AppendUint32(data, t.Hash), byte(min(255, max(1, t.Weight/weightUnit+0.5))))
	}
	return data
}

// encodeVector keeps a scale, and a byte for each value.
func encodeVector(vector []float32) []byte {
	if len(vector) == 0 {
		return nil
	}
	scale := max(slices.Max(vector), -slices.Min(vector), 1e-9) / 127
	data := order.AppendUint32(nil, math.Float32bits(scale))
	for _, v := range vector {
		data = append(data, byte(int8(math.Round(float64(v/scale)))))
	}
	return data
}

// similarity is 0 for a vector of another size.
func similarity(query []float32, stored []byte) float32 {
	if len(stored) != 4+len(query) {
		return 0
	}
	var sum float32
	for i, v := range stored[4:] {
		sum += query[i] * float32(int8(v))
	}
	return sum * math.Float32frombits(order.Uint32(stored))
}

func member(members []byte, slot int) int64 {
	if (slot+1)*memberSize > len(members) {
		return 0
	}
	return int64(order.Uint64(members[slot*memberSize:]))
}

func living(members []byte) (n int) {
	for slot := range len(members) / memberSize {
		if member(members, slot) != 0 {
			n++
		}
	}
	return n
}

func list(numbers []int64) string {
	text, _ := json.Marshal(numbers) // numbers always encode
	return string(text)
}

func (s *Store) packKinds(tx *sql.Tx, tenant store.ID, kinds map[store.Kind]bool) error {
	for kind := range kinds {
		var waiting int
		if err := tx.QueryRow("SELECT count(*) FROM "+waitingRecords, tenant[:], kind).Scan(&waiting); err != nil {
			return err
		}
		for range waiting / s.perSegment {
			if err := s.pack(tx, tenant, kind); err != nil {
				return err
			}
		}
	}
	return nil
}

const waitingRecords = "records INDEXED BY by_segment WHERE segment = 0 AND tenant = ? AND kind = ?"

func (s *Store) pack(tx *sql.Tx, tenant store.ID, kind store.Kind) error {
	var (
		seq                    int64
		seqs                   []int64
		members, vector, terms []byte
		blocks                 [signsBlock + 1][]byte
	)
	err := each(tx, "SELECT seq, vector, terms FROM "+waitingRecords+" LIMIT ?", []any{tenant[:], kind, s.perSegment}, []any{&seq, &vector, &terms}, func() error {
		slot := uint16(len(seqs))
		seqs, members = append(seqs, seq), order.AppendUint64(members, uint64(seq))
		for t := terms; len(t) >= termSize; t = t[termSize:] {
			blocks[t[0]] = append(blocks[t[0]], t[1], t[2], t[3], byte(slot>>8), byte(slot), t[4])
		}
		if len(vector) > 4 {
			signs := make([]byte, (len(vector)-4+7)/8)
			for i, v := range vector[4:] {
				signs[i/8] |= v >> 7 << (i % 8)
			}
			blocks[signsBlock] = append(order.AppendUint16(order.AppendUint16(blocks[signsBlock], slot), uint16(len(signs))), signs...)
		}
		return nil
	})
	if err != nil {
		return err
	}
	var segment int64
	if err := tx.QueryRow("INSERT INTO segments (tenant, kind, members) VALUES (?, ?, ?) RETURNING id", tenant[:], kind, members).Scan(&segment); err != nil {
		return err
	}
	for number, data := range blocks {
		if len(data) == 0 {
			continue
		}
		if _, err := tx.Exec("INSERT INTO blocks VALUES (?, ?)", segment*blockStride+int64(number), data); err != nil {
			return err
		}
	}
	_, err = tx.Exec("UPDATE records SET segment = ? WHERE seq IN (SELECT value FROM json_each(?))", segment, list(seqs))
	return err
}

// dissolve sends a segment's records back to wait.
func dissolve(tx *sql.Tx, segment int64) error {
	if segment == 0 {
		return nil
	}
	if _, err := tx.Exec("UPDATE records SET segment = 0 WHERE segment = ?", segment); err != nil {
		return err
	}
	if _, err := tx.Exec("DELETE FROM blocks WHERE id BETWEEN ? AND ?", segment*blockStride, segment*blockStride+signsBlock); err != nil {
		return err
	}
	_, err := tx.Exec("DELETE FROM segments WHERE id = ?", segment)
	return err
}

// removals holds the seqs of the records that have left each segment.
type removals map[int64]map[int64]bool

func (r removals) note(segment, seq int64) {
	if r[segment] == nil {
		r[segment] = map[int64]bool{}
	}
	r[segment][seq] = true
}

func (r removals) remove(tx *sql.Tx, tenant store.ID, filter store.Filter) error {
	from, args := selection(tenant, filter)
	var segment, seq int64
	return each(tx, "DELETE FROM "+from+" RETURNING coalesce(segment, 0), seq", args, []any{&segment, &seq}, func() error {
		r.note(segment, seq)
		return nil
	})
}

// strike empties the records' slots, and dissolves a segment that is half empty.
func (r removals) strike(tx *sql.Tx) error {
	for segment, seqs := range r {
		if segment == 0 {
			continue
		}
		var members []byte
		err := tx.QueryRow("SELECT members FROM segments WHERE id = ?", segment).Scan(&members)
		if err != nil {
			return err
		}
		slots := len(members) / memberSize
		for slot := range slots {
			if seqs[member(members, slot)] {
				order.PutUint64(members[slot*memberSize:], 0)
			}
		}
		if 2*living(members) < slots {
			err = dissolve(tx, segment)
		} else {
			_, err = tx.Exec("UPDATE segments SET members = ? WHERE id = ?", members, segment)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
