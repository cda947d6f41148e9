// Package originals keeps the text that replies left out, so that an agent can
// get it back by a short handle.
package originals

import (
	"strconv"
	"sync"
)

// Beyond either limit the oldest texts are dropped. The newest always stays.
const (
	maxBytes = 32 << 20
	maxTexts = 256
)

// Store holds one session's originals. The zero value is ready, and safe for
// concurrent use.
type Store struct {
	mu      sync.Mutex
	texts   []string
	dropped int
	bytes   int
}

// Put stores text and returns its handle. A handle is never reused.
func (s *Store) Put(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.texts = append(s.texts, text)
	s.bytes += len(text)
	for len(s.texts) > maxTexts || len(s.texts) > 1 && s.bytes > maxBytes {
		s.bytes -= len(s.texts[0])
		s.texts[0] = ""
		s.texts = s.texts[1:]
		s.dropped++
	}
	return "r" + strconv.Itoa(s.dropped+len(s.texts))
}

// Get returns the text of a handle, unless it is unknown or was dropped.
func (s *Store) Get(handle string) (string, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(handle) < 2 || handle[0] != 'r' {
		return "", false
	}
	n, err := strconv.Atoi(handle[1:])
	if err != nil || n <= s.dropped || n > s.dropped+len(s.texts) {
		return "", false
	}
	return s.texts[n-s.dropped-1], true
}
