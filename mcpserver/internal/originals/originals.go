// Package originals keeps the text that replies left out, so that an agent can
// get it back by a short handle.
package originals

import (
	"strconv"
	"sync"

	"github.com/readback-mcp/readback/browser/snapshot"
)

// Beyond either limit the oldest texts are dropped. The newest always stays.
const (
	maxBytes = 32 << 20
	maxTexts = 256
)

// An Original is a text that a reply left out, in part or whole.
type Original struct {
	Text string
	// Lines are those of the text, if it is a snapshot.
	Lines []snapshot.Line
}

func (o Original) size() int {
	if o.Lines != nil {
		return 2 * len(o.Text)
	}
	return len(o.Text)
}

// Store holds one session's originals. The zero value is ready, and safe for
// concurrent use.
type Store struct {
	mu      sync.Mutex
	texts   []Original
	dropped int
	bytes   int
}

// Put stores text and returns its handle. A handle is never reused.
func (s *Store) Put(text string) string { return s.Keep(Original{Text: text}) }

// Keep is [Store.Put] for a text of which more is known.
func (s *Store) Keep(original Original) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.texts = append(s.texts, original)
	s.bytes += original.size()
	for len(s.texts) > maxTexts || len(s.texts) > 1 && s.bytes > maxBytes {
		s.bytes -= s.texts[0].size()
		s.texts[0] = Original{}
		s.texts = s.texts[1:]
		s.dropped++
	}
	return "r" + strconv.Itoa(s.dropped+len(s.texts))
}

// Get returns the original of a handle, unless it is unknown or was dropped.
func (s *Store) Get(handle string) (Original, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(handle) < 2 || handle[0] != 'r' {
		return Original{}, false
	}
	n, err := strconv.Atoi(handle[1:])
	if err != nil || n <= s.dropped || n > s.dropped+len(s.texts) {
		return Original{}, false
	}
	return s.texts[n-s.dropped-1], true
}
