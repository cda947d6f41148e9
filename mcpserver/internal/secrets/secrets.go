// Package secrets knows the values that must never leave in any output.
package secrets

import (
	"cmp"
	"encoding/json"
	"html"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// Mask stands where a secret was.
const Mask = "[secret]"

// minLength keeps a short password such as "admin" from garbling other text.
const minLength = 7

// Set is one session's secrets. The zero value is ready, and safe for
// concurrent use.
type Set struct {
	mu       sync.RWMutex
	values   []string
	replacer *strings.Replacer
}

// Add makes value a secret for the rest of the session.
func (s *Set) Add(value string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(value) < minLength || slices.Contains(s.values, value) {
		return
	}
	s.values = append(s.values, value)
	var all []string
	for _, value := range s.values {
		quoted, _ := json.Marshal(value) // a string always encodes
		all = append(all, value, url.QueryEscape(value), url.PathEscape(value), html.EscapeString(value), string(quoted[1:len(quoted)-1]))
	}
	slices.SortFunc(all, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, spelling := range all {
		pairs = append(pairs, spelling, Mask)
	}
	s.replacer = strings.NewReplacer(pairs...)
}

// Values returns the secrets, for masking them in pictures.
func (s *Set) Values() []string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clone(s.values)
}

// Scrub masks every secret in text, as typed or encoded.
func (s *Set) Scrub(text string) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.replacer == nil {
		return text
	}
	return s.replacer.Replace(text)
}
