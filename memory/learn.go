package memory

import (
	"context"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/memory/internal/plan"
	"github.com/readback-mcp/readback/memory/internal/store"
)

// An Answer is a value that was read back from a field and then submitted.
type Answer struct {
	// Field is an index in the form's Fields.
	Field int
	// Value is what the caller asked for, not what the page made of it.
	Value string
	// Fact is the key of the fact that the value was taken from, if it was.
	Fact string
	// Chosen is set if [Memory.Choose] picked the fact, and not the caller.
	Chosen bool
	// Rejected is set if the page refused this field.
	Rejected bool
}

// A Lesson is what [Memory.Learn] changed.
type Lesson struct {
	// Learned and Dropped count mappings.
	Learned, Dropped int
	// Facts are the keys of the facts that were learned.
	Facts []string
}

// Learn updates the form's playbook from answers that were accepted or
// rejected. Only the caller's own accepted answer makes a mapping. A mapping
// loses when its value is rejected or the caller gives another, and is dropped
// when it has lost as often as it has won.
func (m *Memory) Learn(ctx context.Context, form Form, answers []Answer) (Lesson, error) {
	if form.Site == "" {
		return Lesson{}, nil
	}
	s, err := m.read(ctx)
	if err != nil {
		return Lesson{}, err
	}
	l := &learner{memory: m, form: form}
	if l.facts, err = s.facts(ctx); err != nil {
		return Lesson{}, err
	}
	if s != nil {
		if l.mappings, err = s.mappings(ctx, form.Site); err != nil {
			return Lesson{}, err
		}
	}
	for _, answer := range answers {
		if answer.Field >= 0 && answer.Field < len(form.Fields) && !plan.IsSecret(form.Fields[answer.Field].Label, answer.Value) {
			l.hear(answer)
		}
	}
	if len(l.changed) == 0 {
		return Lesson{}, nil
	}
	if s, err = m.write(ctx); err != nil {
		return Lesson{}, err
	}
	err = l.save(ctx, s)
	return l.lesson, err
}

type learner struct {
	memory   *Memory
	form     Form
	facts    []Fact
	mappings []Mapping

	newFacts []Fact
	changed  []Mapping
	lesson   Lesson
}

func (l *learner) fact(key string) *Fact {
	if i := slices.IndexFunc(l.facts, func(f Fact) bool { return plan.Key(f.Key) == plan.Key(key) }); i >= 0 {
		return &l.facts[i]
	}
	return nil
}

func (l *learner) hear(a Answer) {
	now, taught := l.memory.now(), !a.Chosen && !a.Rejected
	if taught && a.Fact == "" {
		a.Fact = l.identify(a)
	}
	known := false
	for _, m := range l.mappings {
		if !plan.Covers(m, l.form, a.Field) {
			continue
		}
		fact := l.fact(m.Fact)
		used := plan.Key(m.Fact) == plan.Key(a.Fact) || a.Fact == "" && fact != nil && strings.EqualFold(fact.Value, a.Value)
		switch known = known || used; {
		case used && a.Rejected, !used && taught:
			m.Losses++
		case used && taught:
			m.Wins, m.Used, m.Taught = m.Wins+1, now, now
		case used:
			m.Wins, m.Used = m.Wins+1, now
		default:
			continue
		}
		l.changed = append(l.changed, m)
	}
	if fact, f := l.fact(a.Fact), l.form.Fields[a.Field]; taught && !known && fact != nil {
		l.lesson.Learned++
		l.changed = append(l.changed, Mapping{
			Site: l.form.Site, Form: l.form.Key, Label: f.Label, Section: f.Section, Name: f.Name,
			Fact: fact.Key, Wins: 1, Taught: now, Used: now,
		})
	}
}

// identify finds the fact behind a literal value, or learns one.
func (l *learner) identify(a Answer) string {
	key, isNew := plan.Identify(l.form, a.Field, a.Value, l.facts)
	if !isNew {
		return key
	}
	fact, old := Fact{Key: key, Value: strings.TrimSpace(a.Value), Saved: l.memory.now(), LearnedOn: l.form.Site}, l.fact(key)
	if checkFact(fact.Key, fact.Value) != nil || old != nil && old.LearnedOn != l.form.Site || slices.Contains(l.lesson.Facts, key) {
		return ""
	}
	if old != nil {
		*old = fact
	} else {
		l.facts = append(l.facts, fact)
	}
	l.newFacts, l.lesson.Facts = append(l.newFacts, fact), append(l.lesson.Facts, key)
	return key
}

func (l *learner) save(ctx context.Context, s *session) error {
	for _, fact := range l.newFacts {
		record, err := s.factRecord(ctx, fact)
		if err != nil {
			return err
		}
		// Only a fact learned on this site makes room, even if the user has just saved one.
		if err := s.store.Delete(ctx, s.tenant, store.Filter{ID: record.ID, Site: record.Site}); err != nil {
			return err
		}
		if err := s.store.Insert(ctx, s.tenant, record, 0); err != nil {
			return err
		}
	}
	var records []store.Record
	for _, m := range l.changed {
		record := s.mappingRecord(m)
		if m.Losses < m.Wins {
			// Fields that cannot be told apart share a line.
			records = append(slices.DeleteFunc(records, func(r store.Record) bool { return r.ID == record.ID }), record)
			continue
		}
		l.lesson.Dropped++
		if err := s.store.Delete(ctx, s.tenant, store.Filter{ID: record.ID}); err != nil {
			return err
		}
	}
	return s.put(ctx, records...)
}

func (s *session) mappingRecord(m Mapping) store.Record {
	id := s.id("mapping", m.Site, m.Form, plan.Key(m.Section), plan.Key(m.Label), m.Name, plan.Key(m.Fact))
	r := s.record(store.Mapping, id, m.Used, m)
	r.Site, r.Parent = s.siteID(m.Site), s.factID(m.Fact)
	return r
}
