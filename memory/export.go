package memory

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/readback-mcp/readback/memory/internal/store"
	"github.com/readback-mcp/readback/memory/seal"
)

const (
	exportName    = "readback-memory"
	exportVersion = 1
	maxLine       = 32 << 20
)

// An export is JSON lines: a header, an entry for each item, and one that ends
// it. In a sealed export each entry is sealed for its line's number.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Sealed  bool   `json:"sealed"`
}

type entry struct {
	Fact    *Fact    `json:"fact,omitempty"`
	Mapping *Mapping `json:"mapping,omitempty"`
	Episode *Episode `json:"episode,omitempty"`
	Source  *Source  `json:"source,omitempty"`
	End     bool     `json:"end,omitempty"`
}

func exportKey(key *seal.Key) *seal.Key { return key.Derive("memory export") }

// Export writes everything, for [Memory.Import] into any store or tenant. Unless
// it is plain, only the same key can read it.
func (m *Memory) Export(ctx context.Context, w io.Writer, plain bool) (counts Counts, err error) {
	s, err := m.read(ctx)
	if err != nil {
		return counts, err
	}
	var key *seal.Key
	if s != nil && !plain {
		if key, err = m.options.Keys.Load(ctx); err != nil {
			return counts, err
		}
		key = exportKey(key)
	}
	out, line := json.NewEncoder(w), 1
	write := func(e entry, count *int) error {
		line, *count = line+1, *count+1
		if key == nil {
			return out.Encode(e)
		}
		text, _ := json.Marshal(e) // it came from JSON
		return out.Encode(key.Seal(text, []byte(strconv.Itoa(line))))
	}
	if err := out.Encode(header{exportName, exportVersion, key != nil}); err != nil {
		return counts, err
	}
	if err := errors.Join(
		each(ctx, s, store.Filter{Kind: store.Fact}, func(v Fact) error { return write(entry{Fact: &v}, &counts.Facts) }),
		each(ctx, s, store.Filter{Kind: store.Mapping}, func(v Mapping) error { return write(entry{Mapping: &v}, &counts.Mappings) }),
		each(ctx, s, store.Filter{Kind: store.Episode}, func(v Episode) error { return write(entry{Episode: &v}, &counts.Episodes) }),
		each(ctx, s, store.Filter{Kind: store.Source}, func(v Source) error { return write(entry{Source: &v}, &counts.Sources) }),
	); err != nil {
		return counts, err
	}
	return counts, write(entry{End: true}, new(int))
}

// Import adds an export's items, once it has checked all of them. A fact or a
// source that is newer here stays, and a learned fact never replaces the
// user's. It returns what it took. Progress may be nil.
func (m *Memory) Import(ctx context.Context, r io.ReadSeeker, progress func(done, total int)) (counts Counts, err error) {
	total, done := 0, 0
	if err := m.readExport(ctx, r, func(entry) error { total++; return nil }); err != nil || total == 0 {
		return counts, err
	}
	if _, err := r.Seek(0, io.SeekStart); err != nil {
		return counts, err
	}
	s, err := m.write(ctx)
	if err != nil {
		return counts, err
	}
	if _, err := s.usableModel(); err != nil {
		return counts, err
	}
	err = m.readExport(ctx, r, func(e entry) error {
		if done++; progress != nil {
			progress(done, total)
		}
		return s.adopt(ctx, e, &counts)
	})
	return counts, err
}

func (m *Memory) readExport(ctx context.Context, r io.Reader, visit func(entry) error) error {
	const next = "Nothing was imported. Export it again"
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop))) // PowerShell's > writes UTF-16
	lines.Buffer(nil, maxLine)
	var head header
	if !lines.Scan() || json.Unmarshal(lines.Bytes(), &head) != nil || head.Format != exportName {
		return failure("bad_export", "Give a file that `readback memory export` wrote", "this is no export of a memory")
	}
	if head.Version != exportVersion {
		return failure("memory_version", "Upgrade Readback", "the export was written by a newer Readback")
	}
	wrongKey := failure("wrong_key", "Set READBACK_SEAL_KEY to the key that wrote it, or export it with --plain", "the export was sealed with a key that is not here")
	var key *seal.Key
	if head.Sealed {
		own, err := m.options.Keys.Load(ctx)
		if errors.Is(err, seal.ErrNoKey) {
			return wrongKey
		} else if err != nil {
			return err
		}
		key = exportKey(own)
	}
	for line := 2; lines.Scan(); line++ {
		text := lines.Bytes()
		var sealed []byte
		if key != nil && json.Unmarshal(text, &sealed) == nil {
			if text, _ = key.Open(sealed, []byte(strconv.Itoa(line))); text == nil && line == 2 {
				return wrongKey
			}
		} else if key != nil {
			text = nil
		}
		var e entry
		if json.Unmarshal(text, &e) != nil {
			return failure("bad_export", next, "line %d of the export is damaged", line)
		}
		if e.End {
			return nil
		}
		if invalid, ok := errors.AsType[*Error](e.check()); ok {
			return failure("bad_export", "Nothing was imported. Correct or remove the line", "line %d of the export: %s", line, invalid.Cause)
		}
		if err := visit(e); err != nil {
			return err
		}
	}
	return failure("bad_export", next, "the export is cut short")
}

func (e entry) check() error {
	switch {
	case e.Fact != nil:
		return checkFact(e.Fact.Key, e.Fact.Value)
	case e.Source != nil:
		return checkSource(*e.Source)
	case e.Mapping != nil && e.Mapping.Site != "" && e.Mapping.Fact != "", e.Episode != nil && e.Episode.Site != "":
		return nil
	}
	return failure("bad_export", "", "it is no fact, mapping, episode or source")
}

func (s *session) adopt(ctx context.Context, e entry, counts *Counts) error {
	switch {
	case e.Fact != nil:
		old, err := s.fact(ctx, e.Fact.Key)
		if err != nil || old != nil && outranks(*old, *e.Fact) {
			return err
		}
		record, err := s.factRecord(ctx, *e.Fact)
		if err != nil {
			return err
		}
		counts.Facts++
		return s.put(ctx, record)
	case e.Source != nil:
		old, err := s.Source(ctx, e.Source.URL)
		if err != nil || old != nil && old.Fetched.After(e.Source.Fetched) {
			return err
		}
		passages, texts, err := s.keep(ctx, *e.Source)
		if err != nil {
			return err
		}
		counts.Sources++
		if len(passages) == 0 || !s.hasModel() {
			return nil
		}
		if err := s.embed(ctx, passages, texts); err != nil {
			return err
		}
		return s.store.SetVectors(ctx, s.tenant, passages)
	case e.Mapping != nil && e.Mapping.Site != "":
		counts.Mappings++
		return s.put(ctx, s.mappingRecord(*e.Mapping))
	case e.Episode != nil:
		counts.Episodes++
		return s.put(ctx, s.episodeRecord(*e.Episode))
	}
	return nil
}

func outranks(a, b Fact) bool {
	if users := a.LearnedOn == ""; users != (b.LearnedOn == "") {
		return users
	}
	return a.Saved.After(b.Saved)
}
