package ledger

import "github.com/readback-mcp/readback/extract"

// Hidden is the reason for refusing words that only an outside style sheet keeps from a reader.
const Hidden extract.Reason = "the page's style sheet hides these words from a reader"

// styling is what the outside style sheets of a page leave of one reading.
type styling struct {
	of, seen *Source
	// gap says why not all of them could be applied.
	gap string
}

// Unstyled returns the last reading of a URL, unless [Ledger.RecordStyled] has been called for it.
func (l *Ledger) Unstyled(url string) (*Source, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.lookup(url); e != nil && e.styling.of != e.current {
		return e.current, true
	}
	return nil, false
}

// RecordStyled notes what a reader sees of a reading once its outside style sheets apply.
// From then on, quotes are checked against that. gap says why a sheet is missing, if one is.
func (l *Ledger) RecordStyled(s *Source, text, markdown, gap string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.lookup(s.URL)
	if e == nil || e.current.Hash != s.Hash {
		return
	}
	e.styling = styling{e.current, e.current, gap}
	if p := e.current.Page; text != p.Text {
		p.Text, p.Markdown = text, markdown
		e.styling.seen = newSource(p)
	}
}

// seen is the last reading, less what its style sheets are known to hide.
func (e *entry) seen() *Source {
	if e.styling.hides() {
		return e.styling.seen
	}
	return e.current
}

func (s styling) hides() bool { return s.seen != s.of }
