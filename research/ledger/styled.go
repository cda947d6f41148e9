package ledger

import "github.com/readback-mcp/readback/extract"

// The reasons for refusing words that a reader does not see, or may not.
const (
	Hidden      extract.Reason = "the page's style sheet hides these words from a reader"
	MaybeHidden extract.Reason = "only a browser can tell whether the page's styles show these words"
)

// Styles is what its style sheets leave of a page.
type Styles struct {
	// Text and Markdown are the page without what they hide.
	Text, Markdown string
	// SureText and SureMarkdown also lack what they may hide.
	SureText, SureMarkdown string
	// Gap says why a sheet could not be applied. Nothing is sure then.
	Gap string
}

// styling holds the [Styles] of one reading.
type styling struct {
	of, seen, sure *Source
	gap            string
}

// Unstyled returns the last reading of a URL, unless all its style sheets have been applied.
func (l *Ledger) Unstyled(url string) (*Source, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.lookup(url); e != nil && (e.styling.of != e.current || e.styling.gap != "") {
		return e.current, true
	}
	return nil, false
}

// RecordStyled notes what a reader sees of a reading. From then on, quotes are checked against that.
func (l *Ledger) RecordStyled(s *Source, styles Styles) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.lookup(s.URL)
	if e == nil || e.current.Hash != s.Hash {
		return
	}
	seen := e.current.reducedTo(styles.Text, styles.Markdown)
	e.styling = styling{e.current, seen, seen.reducedTo(styles.SureText, styles.SureMarkdown), styles.Gap}
}

func (s *Source) reducedTo(text, markdown string) *Source {
	if text == s.Text {
		return s
	}
	p := s.Page
	p.Text, p.Markdown = text, markdown
	return newSource(p)
}

// Seen returns the last reading of a URL without the text that its style sheets hide or may hide,
// as far as they have been applied.
func (l *Ledger) Seen(url string) (*Source, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.lookup(url)
	switch {
	case e == nil || e.styling.gap != "":
		return nil, false
	case e.styling.doubts():
		return e.styling.sure, true
	}
	return e.seen(), true
}

// seen is the last reading, less what its style sheets are known to hide.
func (e *entry) seen() *Source {
	if e.styling.hides() {
		return e.styling.seen
	}
	return e.current
}

func (s styling) hides() bool  { return s.seen != s.of }
func (s styling) doubts() bool { return s.sure != s.seen }

// mayHide reports whether text of the page may be out of a reader's sight all the same.
func (s styling) mayHide(text string) bool {
	return s.gap != "" || s.doubts() && s.seen.contains(text) && !s.sure.contains(text)
}

func (s *Source) contains(text string) bool {
	return s.visible().Contains(text) || s.content().Contains(text)
}
