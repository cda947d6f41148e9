package local

import (
	"context"
	"database/sql"
	"errors"

	"github.com/readback-mcp/readback/memory/internal/store"
)

// selection returns the table and the condition for a filter. It names the
// index, since SQLite has no statistics to choose by.
func selection(tenant store.ID, f store.Filter) (string, []any) {
	index, where, args := "INDEXED BY by_time", "tenant = ?", []any{tenant[:]}
	and := func(condition string, arg any) { where, args = where+" AND "+condition, append(args, arg) }
	if f.Kind != 0 {
		and("kind = ?", f.Kind)
	}
	if f.Before != 0 {
		and("time < ?", f.Before)
	}
	if f.Site != (store.ID{}) {
		index = "INDEXED BY by_site"
		and("site = ?", f.Site[:])
	}
	if f.Parent != (store.ID{}) {
		index = "INDEXED BY by_parent"
		and("parent = ?", f.Parent[:])
	}
	if f.ID != (store.ID{}) {
		index = ""
		and("id = ?", f.ID[:])
	}
	return "records " + index + " WHERE " + where, args
}

// Insert implements [store.Store].
func (s *Store) Insert(ctx context.Context, tenant store.ID, record store.Record, _ int) error {
	return s.run(ctx, creates, func(tx *sql.Tx) error {
		var taken bool
		if err := tx.QueryRow("SELECT count(*) FROM records WHERE id = ?", record.ID[:]).Scan(&taken); err != nil || taken {
			return err
		}
		return s.add(tx, tenant, []store.Record{record})
	})
}

// Put implements [store.Store], in one transaction.
func (s *Store) Put(ctx context.Context, tenant store.ID, records []store.Record, parent store.ID) error {
	return s.run(ctx, creates, func(tx *sql.Tx) error {
		gone := removals{}
		if parent != (store.ID{}) {
			if err := gone.remove(tx, tenant, store.Filter{Parent: parent}); err != nil {
				return err
			}
		}
		for _, r := range records {
			if err := gone.remove(tx, tenant, store.Filter{ID: r.ID}); err != nil {
				return err
			}
		}
		if err := gone.strike(tx); err != nil {
			return err
		}
		return s.add(tx, tenant, records)
	})
}

func (s *Store) add(tx *sql.Tx, tenant store.ID, records []store.Record) error {
	insert, err := tx.Prepare(`INSERT INTO records (tenant, id, kind, site, parent, time, segment, vector, terms, payload)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	kinds := map[store.Kind]bool{}
	for _, r := range records {
		segment := sql.NullInt64{Valid: len(r.Terms)+len(r.Dense) > 0}
		if _, err := insert.Exec(tenant[:], r.ID[:], r.Kind, r.Site[:], r.Parent[:], r.Time, segment,
			encodeVector(r.Dense), encodeTerms(r.Terms), r.Payload); err != nil {
			return err
		}
		kinds[r.Kind] = true
	}
	return s.packKinds(tx, tenant, kinds)
}

// SetVectors implements [store.Store].
func (s *Store) SetVectors(ctx context.Context, tenant store.ID, records []store.Record) error {
	return s.run(ctx, changes, func(tx *sql.Tx) error {
		moved, kinds := removals{}, map[store.Kind]bool{}
		for _, r := range records {
			var seq, segment int64
			var kind store.Kind
			err := tx.QueryRow("SELECT seq, coalesce(segment, 0), kind FROM records WHERE id = ? AND tenant = ?", r.ID[:], tenant[:]).Scan(&seq, &segment, &kind)
			if errors.Is(err, sql.ErrNoRows) {
				continue
			} else if err != nil {
				return err
			}
			if _, err := tx.Exec("UPDATE records SET vector = ?, segment = 0 WHERE seq = ?", encodeVector(r.Dense), seq); err != nil {
				return err
			}
			moved.note(segment, seq)
			kinds[kind] = true
		}
		if err := moved.strike(tx); err != nil {
			return err
		}
		return s.packKinds(tx, tenant, kinds)
	})
}

// Delete implements [store.Store]. It leaves no trace in the file.
func (s *Store) Delete(ctx context.Context, tenant store.ID, filter store.Filter) error {
	var gone removals
	err := s.run(ctx, changes, func(tx *sql.Tx) error {
		gone = removals{}
		if err := gone.remove(tx, tenant, filter); err != nil || len(gone) == 0 {
			return err
		}
		// Segments also hold the terms of records that were replaced earlier.
		var id int64
		var kind store.Kind
		var members []byte
		kinds := map[store.Kind]bool{}
		if err := each(tx, "SELECT id, kind, members FROM segments WHERE tenant = ?", []any{tenant[:]}, []any{&id, &kind, &members}, func() error {
			if gone[id] != nil || living(members) < len(members)/memberSize {
				gone.note(id, 0)
				kinds[kind] = true
			}
			return nil
		}); err != nil {
			return err
		}
		for segment := range gone {
			if err := dissolve(tx, segment); err != nil {
				return err
			}
		}
		return s.packKinds(tx, tenant, kinds)
	})
	if err == nil && len(gone) > 0 {
		// If another process is reading, the log is overwritten later instead.
		_, _ = s.db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	}
	return err
}

// Count implements [store.Store].
func (s *Store) Count(ctx context.Context, tenant store.ID, filter store.Filter) (count int, err error) {
	from, args := selection(tenant, filter)
	err = s.run(ctx, reads, func(tx *sql.Tx) error { return tx.QueryRow("SELECT count(*) FROM "+from, args...).Scan(&count) })
	return count, err
}

// Scan implements [store.Store]. No transaction is open while visit runs.
func (s *Store) Scan(ctx context.Context, tenant store.ID, filter store.Filter, visit func(store.Record) error) error {
	const batch = 64
	from, args := selection(tenant, filter)
	var seqs []int64
	for first := true; first || len(seqs) > 0; first = false {
		var records []store.Record
		err := s.run(ctx, reads, func(tx *sql.Tx) (err error) {
			if first {
				var seq int64
				seqs = nil
				if err := each(tx, "SELECT seq FROM "+from, args, []any{&seq}, func() error { seqs = append(seqs, seq); return nil }); err != nil {
					return err
				}
			}
			records, err = fetch(tx, seqs[:min(batch, len(seqs))])
			return err
		})
		if err != nil {
			return err
		}
		seqs = seqs[min(batch, len(seqs)):]
		for _, r := range records {
			if err := visit(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// fetch reads the records that still exist, in the given order.
func fetch(tx *sql.Tx, seqs []int64) (records []store.Record, err error) {
	if len(seqs) == 0 {
		return nil, nil
	}
	var r store.Record
	var id []byte
	err = each(tx, "SELECT r.id, kind, payload FROM json_each(?) j CROSS JOIN records r ON seq = j.value",
		[]any{list(seqs)}, []any{&id, &r.Kind, &r.Payload}, func() error {
			copy(r.ID[:], id)
			records = append(records, r)
			return nil
		})
	return records, err
}
