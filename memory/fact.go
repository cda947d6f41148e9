package memory

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/memory/internal/plan"
	"github.com/readback-mcp/readback/memory/internal/store"
)

const maxKeyRunes, maxValueBytes = 100, 8000

// A Fact is a Value under a Key, and when it was Saved. LearnedOn names the
// site that it was learned from, and is empty if the user saved it. Keys that
// differ only in case, accents and punctuation are the same.
type Fact = plan.Fact

func checkFact(key, value string) error {
	switch {
	case plan.Key(key) == "", utf8.RuneCountInString(key) > maxKeyRunes, !utf8.ValidString(key),
		strings.ContainsAny(key, "{}"), strings.Contains(key, "://"), strings.ContainsFunc(key, unicode.IsControl):
		return failure("bad_argument", "Use a short name such as postal code", "a key needs a letter or digit, at most %d characters, no braces and no URL", maxKeyRunes)
	case value == "":
		return failure("bad_argument", "To remove a fact, forget it", "the value is empty")
	case len(value) > maxValueBytes, !utf8.ValidString(value):
		return failure("bad_argument", "Shorten it", "a value is text of at most %d bytes", maxValueBytes)
	case plan.IsSecret(key, value), plan.IsSecret("", key), strings.Contains(value, "{{secret:"):
		return failure("secret", "A person can store it with `readback credential add`", "memory keeps no passwords, codes or card numbers")
	}
	return nil
}

func (s *session) factID(key string) store.ID { return s.id("fact", plan.Key(key)) }

// Remember saves a fact of the user's, and returns the one that it replaces, if
// any. Passwords and card numbers are refused.
func (m *Memory) Remember(ctx context.Context, key, value string) (replaced *Fact, err error) {
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	if err := checkFact(key, value); err != nil {
		return nil, err
	}
	s, err := m.write(ctx)
	if err != nil {
		return nil, err
	}
	// A damaged fact can still be replaced.
	replaced, _ = s.fact(ctx, key)
	record, err := s.factRecord(ctx, Fact{Key: key, Value: value, Saved: m.now()})
	if err != nil {
		return nil, err
	}
	return replaced, s.put(ctx, record)
}

// factRecord embeds the key alone: a vector can be turned back into its text.
func (s *session) factRecord(ctx context.Context, f Fact) (store.Record, error) {
	records := []store.Record{s.record(store.Fact, s.factID(f.Key), f.Saved, f)}
	name := plan.Key(f.Key)
	records[0].Terms = s.hasher().weigh(slices.Concat(rank.Terms(name+" "+f.Key+" "+f.Value, "en"), purposeTerms(name)))
	if f.LearnedOn != "" {
		records[0].Site = s.siteID(f.LearnedOn)
	}
	err := s.embed(ctx, records, []string{name})
	if isCode(err, "model") {
		err = nil // its words still find it, and Recall says what is wrong with the model
	}
	return records[0], err
}

func isCode(err error, code string) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && known.Code == code
}

func (s *session) current(f Fact) bool { return f.LearnedOn == "" || !s.expired(f.Saved) }

func (s *session) fact(ctx context.Context, key string) (*Fact, error) {
	if s == nil {
		return nil, nil
	}
	facts, err := collect(ctx, s, store.Filter{ID: s.factID(key)}, s.current)
	if len(facts) == 0 {
		return nil, err
	}
	return &facts[0], err
}

func (s *session) facts(ctx context.Context) ([]Fact, error) {
	facts, err := collect(ctx, s, store.Filter{Kind: store.Fact}, s.current)
	slices.SortFunc(facts, func(a, b Fact) int { return cmp.Compare(strings.ToLower(a.Key), strings.ToLower(b.Key)) })
	return facts, err
}

// Fact returns the fact with that key, or nil.
func (m *Memory) Fact(ctx context.Context, key string) (*Fact, error) {
	s, err := m.read(ctx)
	if err != nil {
		return nil, err
	}
	return s.fact(ctx, key)
}

// Facts returns every fact, by key.
func (m *Memory) Facts(ctx context.Context) ([]Fact, error) {
	s, err := m.read(ctx)
	if err != nil {
		return nil, err
	}
	return s.facts(ctx)
}
