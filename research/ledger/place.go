package ledger

import (
	"html"
	"regexp"
	"slices"
	"sync"

	"github.com/readback-mcp/readback/extract"
)

// maxShown is how many of the stretches last shown of a page are remembered.
const maxShown = 64

// check looks for a quote in the visible text, then in the main content. The
// agent read the latter, where list items have numbers and the boxes between
// paragraphs are gone.
func (s *Source) check(quote string) extract.Match {
	m := s.visible().Check(quote)
	// A PDF's Markdown adds nothing but page marks, which are not the author's words.
	if m.Verdict == extract.NotVerified && len(s.PageOffsets) == 0 {
		if other := s.content().Check(quote); other.Verdict == extract.Verified {
			return other
		}
	}
	return m
}

// A place is where a quote stands on a page.
type place struct {
	// Match is in the visible text if it can be, since links and the pages of a PDF refer to that.
	extract.Match
	// within is the same place in document: the main content, which knows its headings, if it is in that.
	within   extract.Match
	document *extract.Document
}

func (p place) passage() extract.Passage { return p.document.Passage(p.within) }

// places returns where a quote stands in the main content, or if nowhere there, in the rest of the page.
func (s *Source) places(quote string) []place {
	visible, main := s.visible().Matches(quote), s.content().Matches(quote)
	paired := len(visible) == len(main)
	var all []place
	if len(main) == 0 || len(s.PageOffsets) > 0 && !paired {
		for _, m := range visible {
			all = append(all, place{m, m, s.visible()})
		}
		return all
	}
	for _, m := range main {
		p := place{m, m, s.content()}
		if at := slices.IndexFunc(visible, func(v extract.Match) bool { return paired || v.Sentence == m.Sentence }); at >= 0 {
			p.Match, visible = visible[at], visible[at+1:]
		}
		all = append(all, p)
	}
	return all
}

// RecordShown notes which spans of a page's Markdown the agent was just given, the best first.
// A quote that stands several times on the page is then taken from there.
func (l *Ledger) RecordShown(url string, spans ...[2]int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.lookup(url); e != nil {
		e.shown = slices.Concat(spans, e.shown)
		e.shown = e.shown[:min(len(e.shown), maxShown)]
	}
}

// choose returns the place that was shown last, or else the first.
func (e *entry) choose(quote string, places []place) int {
	if len(places) == 1 {
		return 0
	}
	// The spans refer to the page as it was read, before its style sheets took anything away.
	read := e.current.content()
	matches := read.Matches(quote)
	for _, span := range e.shown {
		for n, m := range matches {
			if offset := read.MarkdownOffset(m); offset < span[0] || offset >= span[1] {
				continue
			}
			if len(matches) == len(places) {
				return n
			}
			if at := slices.IndexFunc(places, func(p place) bool { return p.within.Sentence == m.Sentence }); at >= 0 {
				return at
			}
		}
	}
	return 0
}

// passage returns the passage at a place, as far as it is evidence: the agent may have written the rest of its sentence.
func (e *entry) passage(p extract.Passage, quote string) extract.Passage {
	if e.untouched != e.current && !e.judge(p.Text).verified() {
		p = extract.Passage{Text: quote}
	}
	if p.URL = e.current.URL; e.untouched != nil {
		p.Title = e.untouched.Title + "\n" + tabTitle(e.untouched.Response)
	}
	return p
}

var titleElement = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<title[^>]*>([^<]{1,500})</title>`) })

// tabTitle returns an HTML page's whole title, which has the product and version that [Page.Title] leaves out.
func tabTitle(r *Response) string {
	const head = 256 << 10
	if r == nil {
		return ""
	}
	body := r.Bytes()
	if m := titleElement().FindSubmatch(body[:min(len(body), head)]); m != nil {
		return html.UnescapeString(string(m[1]))
	}
	return ""
}
