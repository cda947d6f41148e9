package ledger

// Untouched returns the readings that are worth keeping for another session:
// those made in this one, in full, and before the agent typed or scripted there.
func (l *Ledger) Untouched() []*Source {
	l.mu.Lock()
	defer l.mu.Unlock()
	var sources []*Source
	for _, e := range l.entries {
		if _, partial := l.gaps.get(e.key); e.untouched != nil && !e.untouched.Stored && !partial {
			sources = append(sources, e.untouched)
			if e.untouched == e.current {
				sources[len(sources)-1] = e.seen() // a copy has no style sheets to ask again
			}
		}
	}
	return sources
}

// Restore records a copy from an earlier session, unless the page is here
// already. If the page could not be read now, that stays a gap.
func (l *Ledger) Restore(p Page) {
	l.mu.Lock()
	read := l.lookup(p.URL) != nil
	reason, failed := l.gaps.get(canonical(p.URL))
	l.mu.Unlock()
	if read {
		return
	}
	p.Stored = true
	l.Record(p)
	if failed {
		l.RecordGap(p.URL, reason)
	}
}
