// Package ledger keeps what was read, what could not be read and what was
// cited, so that an answer can be audited and its evidence handed on.
package ledger

import (
	"bytes"
	"cmp"
	"slices"
	"sync"
	"time"
)

// Limits on what a ledger remembers beside the pages themselves.
const (
	defaultMaxBytes = 256 << 20
	maxNotes        = 2000 // gaps, and likewise search results and dropped pages
	maxAliases      = 64   // of one page
	maxAgentTexts   = 1000 // for the sites, and as many again for one page
	maxCitations    = 5000
)

// Options configure a [Ledger]. The zero value is ready to use.
type Options struct {
	// MaxBytes bounds the memory for pages; 0 means 256 MiB. Beyond it the
	// pages read longest ago are dropped, those without citations first.
	MaxBytes int64
	// Now defaults to [time.Now].
	Now func() time.Time
}

// A Ledger is safe for concurrent use.
type Ledger struct {
	options Options
	index   searchIndex

	mu         sync.Mutex
	entries    []*entry          // the one read longest ago first
	byURL      map[string]*entry // by canonical URL and alias
	citations  []*citation       // number n is at n-1
	statements []statement
	answer     string // the draft that was audited last
	gaps       notes
	unread     notes // why a URL that the agent has seen cannot be cited
}

// An entry is the history of one URL.
type entry struct {
	key     string
	aliases []string
	current *Source
	// untouched is the last reading before the agent typed or scripted there.
	untouched *Source
	typed     []string
	cited     bool
	styling   styling
	shown     [][2]int // spans of the Markdown, the one shown last first
}

// A Change tells what a new reading of a page did to its citations.
type Change struct {
	Changed bool
	// Standing and Gone number the citations that are now stale: those whose
	// quotes are still on the page, and the others.
	Standing, Gone []int
}

// New returns an empty ledger.
func New(options Options) *Ledger {
	options.MaxBytes = cmp.Or(options.MaxBytes, defaultMaxBytes)
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Ledger{options: options, byURL: map[string]*entry{}}
}

// Record adds a reading of a page and closes any gap for its URLs. If the text
// differs from the last reading, the page's citations are stale until they are
// cited again.
func (l *Ledger) Record(p Page) (*Source, Change) {
	if p.Fetched.IsZero() {
		p.Fetched = l.options.Now()
	}
	s, key := newSource(p), canonical(p.URL)

	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.byURL[key]
	if e == nil || e.key != key {
		e = &entry{key: key}
	}
	var change Change
	extended := false // more pages of the same file were read
	if old := e.current; old != nil {
		change.Changed = old.Hash != s.Hash
		if !change.Changed && old.Markdown == s.Markdown {
			s.prepared = old.prepared
		} else {
			e.styling, e.shown = styling{}, nil
		}
		if old.Mode != s.Mode {
			e.styling = styling{} // a browser has applied the sheets itself
		}
		extended = change.Changed && samePDF(old, s)
	}
	e.current = s
	l.noteTyped(e, p)
	if !p.Scripted && len(e.typed) == 0 {
		e.untouched = s
	}
	for _, address := range append([]string{p.URL}, p.Aliases...) {
		l.name(e, canonical(address))
	}
	l.entries = append(slices.DeleteFunc(l.entries, func(other *entry) bool { return other == e }), e)
	change = l.review(e, change.Changed, extended)
	l.evict()
	return s, change
}

// review goes through the citations of a page that has just been recorded. extended says that only more pages of its file were read.
func (l *Ledger) review(e *entry, changed, extended bool) Change {
	s, change := e.current, Change{Changed: changed}
	for _, c := range l.citations {
		// A citation whose page was dropped, or now redirects here, comes back under the same number.
		if c.entry != e && (c.entry != nil || l.byURL[canonical(c.URL)] != e) {
			continue
		}
		if c.entry == e && !change.Changed {
			continue
		}
		if extended && !c.Stale && e.judge(c.Quote).verified() {
			c.Hash, c.Fetched = s.Hash, s.Fetched
			continue
		}
		change.Changed = change.Changed || c.Hash != s.Hash
		c.entry, e.cited, c.Stale, c.Stands = e, true, true, e.judge(c.Quote).verified()
		if c.Stands {
			change.Standing = append(change.Standing, c.Number)
		} else {
			change.Gone = append(change.Gone, c.Number)
		}
	}
	if extended && len(change.Standing)+len(change.Gone) == 0 {
		change.Changed = false
	}
	return change
}

func samePDF(a, b *Source) bool {
	hasFile := func(s *Source) bool { return len(s.PageOffsets) > 0 && s.Response != nil }
	return hasFile(a) && hasFile(b) && bytes.Equal(a.Response.Bytes(), b.Response.Bytes())
}

// name makes key lead to e.
func (l *Ledger) name(e *entry, key string) {
	if other := l.byURL[key]; other != nil && other != e && other.key == key {
		l.drop(other) // that page now redirects to this one
	}
	if l.byURL[key] != e && key != e.key {
		if e.aliases = append(e.aliases, key); len(e.aliases) > maxAliases {
			l.unname(e, e.aliases[0])
			e.aliases = e.aliases[1:]
		}
	}
	l.byURL[key] = e
	l.gaps.remove(key)
	l.unread.remove(key)
}

func (l *Ledger) unname(e *entry, key string) {
	if l.byURL[key] == e {
		delete(l.byURL, key)
	}
}

func (l *Ledger) drop(e *entry) {
	l.entries = slices.DeleteFunc(l.entries, func(other *entry) bool { return other == e })
	for _, key := range append(e.aliases, e.key) {
		l.unname(e, key)
	}
	for _, c := range l.citations {
		if c.entry == e {
			c.entry, c.Stale, c.Stands = nil, true, false
		}
	}
}

// evict keeps the newest page whatever its size.
func (l *Ledger) evict() {
	var total int64
	for _, e := range l.entries {
		total += e.size()
	}
	for total > l.options.MaxBytes && len(l.entries) > 1 {
		older := l.entries[:len(l.entries)-1]
		e := older[max(0, slices.IndexFunc(older, func(e *entry) bool { return !e.cited }))]
		total -= e.size()
		l.drop(e)
		l.unread.set(e.key, string(Dropped))
	}
}

func (e *entry) size() int64 {
	size := e.current.size()
	if e.untouched != nil && e.untouched != e.current {
		size += e.untouched.size()
	}
	if e.styling.hides() {
		size += e.styling.seen.size()
	}
	if e.styling.doubts() {
		size += e.styling.sure.size()
	}
	return size
}

// Source returns the last reading of a URL, found by any of its aliases.
func (l *Ledger) Source(url string) (*Source, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.byURL[canonical(url)]; e != nil {
		return e.current, true
	}
	return nil, false
}

// Sources returns every page held, the one read longest ago first.
func (l *Ledger) Sources() []*Source {
	l.mu.Lock()
	defer l.mu.Unlock()
	sources := make([]*Source, len(l.entries))
	for i, e := range l.entries {
		sources[i] = e.current
	}
	return sources
}

// lookup forgives a missing scheme and a trailing slash.
func (l *Ledger) lookup(url string) *entry {
	for _, key := range spellings(url) {
		if e := l.byURL[key]; e != nil {
			return e
		}
		if _, failed := l.gaps.get(key); failed {
			break
		}
	}
	return nil
}
