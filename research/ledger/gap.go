package ledger

import "slices"

// A Gap is a URL that could not be read, or not in full.
type Gap struct {
	URL    string `json:"url"`
	Reason string `json:"reason"`
}

// RecordGap notes that a URL could not be read. For a page that was read in
// part, call it after [Ledger.Record].
func (l *Ledger) RecordGap(url, reason string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.gaps.set(canonical(url), reason)
}

// RecordSnippet notes that a URL was seen as a search result, which is no evidence.
func (l *Ledger) RecordSnippet(url string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.unread.set(canonical(url), string(SnippetOnly))
}

// notes holds a reason for each of the last maxNotes URLs, the oldest first.
type notes []Gap

func (n *notes) set(key, reason string) {
	n.remove(key)
	*n = append((*n)[max(0, len(*n)+1-maxNotes):], Gap{key, reason})
}

func (n *notes) remove(key string) {
	*n = slices.DeleteFunc(*n, func(g Gap) bool { return g.URL == key })
}

func (n *notes) get(key string) (string, bool) {
	for _, g := range *n {
		if g.URL == key {
			return g.Reason, true
		}
	}
	return "", false
}
