// Package secrets knows the values that must never leave in any output.
package secrets

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/extract/value"
)

// Mask stands where a secret was.
const Mask = value.SecretMask

// Set is one session's secrets. The zero value is ready, and safe for
// concurrent use.
type Set struct {
	// Load, if set before the first use, runs ahead of each call to add secrets that are kept elsewhere.
	Load func(context.Context)

	mu      sync.RWMutex
	values  []string // masked wherever they stand
	index   index
	weak    []string // masked only as the value of a field
	fields  []string // the names of the fields that weak values went into
	guarded *Set
	tokens  tokens
}

// Add makes value a secret for the rest of the session. Fields names the
// controls that it was put in, if they are known.
func (s *Set) Add(value string, fields ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case strings.TrimSpace(value) == "" || slices.Contains(s.values, value):
	case isWeak(value):
		s.weak = appendNew(s.weak, value)
		for _, field := range fields {
			s.fields = appendNew(s.fields, field)
		}
	default:
		s.values = append(s.values, value)
		s.index.add(value)
	}
}

func appendNew(list []string, value string) []string {
	if value == "" || slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

// Guard is Add for a value that the caller does not know, and so must not be
// able to ask a page about either.
func (s *Set) Guard(value string) {
	s.Add(value)
	s.Guarded().Add(value)
}

// Guarded returns the secrets that were given to Guard.
func (s *Set) Guarded() *Set {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.guarded == nil {
		s.guarded = new(Set)
	}
	return s.guarded
}

// Empty reports whether there is no secret.
func (s *Set) Empty() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.values)+len(s.weak) == 0
}

// Values returns the secrets that are masked wherever they stand.
func (s *Set) Values() []string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clone(s.values)
}

// Holds reports whether text contains a secret, or is a short or common one.
func (s *Set) Holds(text string) bool {
	return s.isWeakValue(text) || len(s.Find(text)) > 0
}

func (s *Set) isWeakValue(text string) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Contains(s.weak, text)
}

// Find returns where secrets stand in text, as ordered byte ranges that do not touch.
func (s *Set) Find(text string) [][2]int { return s.find(text, false) }

// Scrub masks every secret in text: as typed, escaped, encoded, in another case
// or spacing, or a long piece of it. A short or common one is masked only as
// the value of its field. A token in an address gets a stand-in: see [Set.Restore].
func (s *Set) Scrub(text string) string { return s.tokens.mask(s.ScrubKnown(text)) }

// ScrubKnown is Scrub for a text whose addresses must still work: it leaves their tokens.
func (s *Set) ScrubKnown(text string) string { return masked(text, s.find(text, false)) }

// ScrubRequest is Scrub for a request's body, where a short or common secret is
// masked as the value of any field.
func (s *Set) ScrubRequest(text string) string {
	return s.tokens.mask(masked(text, s.find(text, true)))
}

func (s *Set) find(text string, request bool) [][2]int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	var spans [][2]int
	if s.guarded != nil {
		// A caller can make secrets of its own, such as the words before a guarded one
		// and a guess at its first letter. Whether those match must not depend on it.
		spans = s.guarded.find(text, request)
		text = blanked(text, spans)
	}
	spans = append(spans, s.index.find(text)...)
	for _, value := range s.values {
		// Decoding can join a secret's last characters with what follows it.
		for _, span := range occurrences(text, value) {
			if len(value) >= unbounded || standsAlone(text, span) {
				spans = append(spans, span)
			}
		}
	}
	for _, value := range s.weak {
		spans = append(spans, s.findWeak(text, value, request)...)
	}
	return merged(spans)
}

func blanked(text string, spans [][2]int) string {
	if len(spans) == 0 {
		return text
	}
	out := []byte(text)
	for _, span := range spans {
		copy(out[span[0]:], strings.Repeat("\x7f", span[1]-span[0]))
	}
	return string(out)
}

func occurrences(text, value string) (spans [][2]int) {
	for at := 0; ; {
		i := strings.Index(text[at:], value)
		if i < 0 {
			return spans
		}
		at += i + len(value)
		spans = append(spans, [2]int{at - len(value), at})
	}
}

func merged(spans [][2]int) (out [][2]int) {
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	for _, span := range spans {
		if last := len(out) - 1; last >= 0 && span[0] <= out[last][1] {
			out[last][1] = max(out[last][1], span[1])
		} else {
			out = append(out, span)
		}
	}
	return out
}

func masked(text string, spans [][2]int) string {
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	at := 0
	for _, span := range spans {
		out.WriteString(text[at:span[0]])
		out.WriteString(Mask)
		at = span[1]
	}
	out.WriteString(text[at:])
	return out.String()
}

// Refresh takes in what [Set.Load] has to add. Work that could show a secret begins with it.
func (s *Set) Refresh(ctx context.Context) {
	if s.Load != nil {
		s.Load(ctx)
	}
}

// Veil masks the guarded secrets in a text that a caller's question is about to be tested against.
func (s *Set) Veil(text string) string { return s.Guarded().ScrubKnown(text) }
