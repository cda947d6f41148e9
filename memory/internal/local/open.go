// Package local is the embedded store: one SQLite file in WAL mode, which
// several processes can use at once.
package local

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/readback-mcp/readback/memory/internal/store"
)

const (
	version   = 1
	busyLimit = 20 * time.Second
)

// A record's segment is NULL if it cannot be searched, and 0 until it is
// packed into one. See segment.go.
const schema = `
CREATE TABLE records (
	seq INTEGER PRIMARY KEY AUTOINCREMENT,
	tenant BLOB NOT NULL, id BLOB NOT NULL UNIQUE, kind INTEGER NOT NULL,
	site BLOB NOT NULL, parent BLOB NOT NULL, time INTEGER NOT NULL,
	segment INTEGER, vector BLOB, terms BLOB, payload BLOB NOT NULL);
CREATE INDEX by_site ON records (tenant, kind, site);
CREATE INDEX by_time ON records (tenant, kind, time);
CREATE INDEX by_parent ON records (parent, tenant);
CREATE INDEX by_segment ON records (segment, tenant, kind);
CREATE TABLE segments (id INTEGER PRIMARY KEY AUTOINCREMENT, tenant BLOB NOT NULL, kind INTEGER NOT NULL, members BLOB NOT NULL);
CREATE INDEX by_shelf ON segments (tenant, kind);
CREATE TABLE blocks (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
PRAGMA user_version = 1;`

// Store implements [store.Store].
type Store struct {
	path string
	// perSegment is how many records are packed together.
	perSegment int

	mu sync.Mutex
	db *sql.DB
}

// New returns the store at path. The file is made by the first write.
func New(path string) *Store { return &Store{path: path, perSegment: usualSegment} }

// Close closes the file.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db == nil {
		return nil
	}
	return s.db.Close()
}

// creating is held while a file is made: closing any descriptor of a file
// drops the locks that this process has on it.
var creating sync.Mutex

func create(path string) error {
	creating.Lock()
	defer creating.Unlock()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// SQLite gives its other files the permissions of this one.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

// open returns nil if there is no file and none is to be made.
func (s *Store) open(ctx context.Context, orCreate bool) (*sql.DB, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db != nil {
		return s.db, nil
	}
	if _, err := os.Stat(s.path); !orCreate && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err := create(s.path); err != nil {
		return nil, err
	}
	path, err := filepath.Abs(s.path)
	if err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		// Locks are waited for in patiently, which can be cancelled.
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(20)&_pragma=synchronous(FULL)&_pragma=secure_delete(ON)",
	}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(4)
	if err := patiently(ctx, func() error { return s.prepare(ctx, db) }); err != nil {
		db.Close()
		return nil, err
	}
	s.db = db
	return db, nil
}

func (s *Store) prepare(ctx context.Context, db *sql.DB) error {
	var found int
	if err := db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&found); err != nil || found == version {
		return err
	}
	if found != 0 {
		return &store.Error{Code: "memory_version", Cause: s.path + " was written by a newer Readback", Next: "Upgrade Readback"}
	}
	if _, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return transact(ctx, db, false, func(tx *sql.Tx) error {
		if err := tx.QueryRow("PRAGMA user_version").Scan(&found); err != nil || found != 0 {
			return err
		}
		_, err := tx.Exec(schema)
		return err
	})
}

func transact(ctx context.Context, db *sql.DB, readOnly bool, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite has already rolled back after some failures
		return err
	}
	return tx.Commit()
}

type access int

const (
	reads access = iota
	changes
	creates
)

// run does work in a transaction, again if the file was locked. Without a
// file, only work that creates is done.
func (s *Store) run(ctx context.Context, need access, work func(*sql.Tx) error) error {
	db, err := s.open(ctx, need == creates)
	if db != nil {
		err = patiently(ctx, func() error { return transact(ctx, db, need == reads, work) })
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return s.explain(err)
}

func patiently(ctx context.Context, try func() error) error {
	for deadline := time.Now().Add(busyLimit); ; time.Sleep(time.Millisecond) {
		if err := try(); codeOf(err) != codes.SQLITE_BUSY || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
	}
}

func codeOf(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

var errDamaged = errors.New("the search index is damaged")

func (s *Store) explain(err error) error {
	if _, ready := errors.AsType[*store.Error](err); ready || err == nil {
		return err
	}
	switch code := codeOf(err); {
	case code == codes.SQLITE_FULL, errors.Is(err, syscall.ENOSPC):
		return &store.Error{Code: "disk_full", Cause: "the disk that holds " + s.path + " is full", Next: "Free some space and try again; what was saved before is intact"}
	case code == codes.SQLITE_BUSY:
		return &store.Error{Code: "memory_unavailable", Cause: "another process keeps " + s.path + " locked", Next: "Try again"}
	case code == codes.SQLITE_CORRUPT, code == codes.SQLITE_NOTADB, errors.Is(err, errDamaged):
		return &store.Error{Code: "memory_damaged", Cause: s.path + " is damaged", Next: "Restore it from a backup, or move it away to start afresh"}
	}
	return &store.Error{Code: "memory_unavailable", Cause: fmt.Sprintf("%s cannot be used: %v", s.path, err), Next: "Check the folder's permissions, and whether the disk is full"}
}

// each runs a query and calls visit after scanning each row into targets.
func each(tx *sql.Tx, query string, args, targets []any, visit func() error) error {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}
