package ledger

import "github.com/readback-mcp/readback/extract"

// The reasons for refusing words that a reader does not see, or may not.
const (
	Hidden      extract.Reason = "the page's style sheet hides these words from a reader"
	MaybeHidden extract.Reason = "only a browser can tell whether the page's styles and scripts show these words"
)

// Styles is what its style sheets leave of a page.
type Styles struct {
	// Text and Markdown are the page without what they hide.
	Text, Markdown string
	// SureText and SureMarkdown also lack what they, or its scripts, may hide.
	SureText, SureMarkdown string
	// Gap says why a sheet could not be applied. Nothing is sure then.
	Gap string
}

// styling holds the [Styles] of one reading.
type styling struct {
	of, seen, sure *Source
	gap            string
}

// Styled returns the last reading of a URL without the text that its styles hide or may hide, or nil
// if there is none. Unless they have all been applied, it first asks find for them, and from then on
// quotes are checked against what they leave. The gap is that of the [Styles].
func (l *Ledger) Styled(url string, find func(*Source) Styles) (seen *Source, gap string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.lookup(url)
	if e == nil {
		return nil, ""
	}
	if s := e.current; e.styling.of != s || e.styling.gap != "" {
		styles := l.unlocked(func() Styles { return find(s) })
		if e.current.Hash == s.Hash {
			seen := e.current.reducedTo(styles.Text, styles.Markdown)
			e.styling = styling{e.current, seen, seen.reducedTo(styles.SureText, styles.SureMarkdown), styles.Gap}
		}
	}
	if e.styling.doubts() {
		return e.styling.sure, e.styling.gap
	}
	return e.seen(), e.styling.gap
}

// unlocked lets others use the ledger while find waits for the network.
func (l *Ledger) unlocked(find func() Styles) Styles {
	l.mu.Unlock()
	defer l.mu.Lock()
	return find()
}

func (s *Source) reducedTo(text, markdown string) *Source {
	if text == s.Text {
		return s
	}
	p := s.Page
	p.Text, p.Markdown = text, markdown
	return newSource(p)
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
