package ledger

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/readback-mcp/readback/extract"
)

// NotRead is the verdict on a quote from a URL that is not in the ledger.
const NotRead extract.Verdict = "NOT READ"

// The reasons that a ledger adds to those of the quote check.
const (
	NeverRead   extract.Reason = "this page has not been read"
	Unreadable  extract.Reason = "this page could not be read"
	SnippetOnly extract.Reason = "a search snippet is no evidence"
	Dropped     extract.Reason = "this page was dropped to free memory"
	NotOnWeb    extract.Reason = "a data: or about: page is no evidence"
	AgentTyped  extract.Reason = "text that you typed into the page is no evidence"
	AgentScript extract.Reason = "your script ran in this page, so its text is no evidence"
	Full        extract.Reason = "the ledger holds its limit of 5,000 citations"
)

// A Citation is a quote that was found on a page.
type Citation struct {
	Number int    `json:"number"`
	URL    string `json:"url"`
	Title  string `json:"title,omitempty"`
	Quote  string `json:"quote"`
	// Sentence is the page's own sentence around the quote.
	Sentence string   `json:"sentence"`
	Omitted  []string `json:"omitted,omitempty"`
	// Negation stands right beside the quote on the page.
	Negation string `json:"negation,omitempty"`
	// Times is set if the quote stands several times on the page. Place then tells
	// which was taken, from 1, and Under its heading, term or row.
	Times int    `json:"times,omitempty"`
	Place int    `json:"place,omitempty"`
	Under string `json:"under,omitempty"`
	// Link opens the page at the quote.
	Link string `json:"link"`
	// Page is the page of a PDF, from 1.
	Page int `json:"page,omitempty"`
	// Hash and Fetched identify the reading; Stored marks a kept copy.
	Hash    string    `json:"hash"`
	Fetched time.Time `json:"fetched"`
	Stored  bool      `json:"stored,omitempty"`
	// EchoesURL is set if the quote's words are in the URL, from which the page may have copied them.
	EchoesURL bool `json:"echoes_url,omitempty"`
	// HasTyped is set if a small part of the quote is what the agent typed there.
	HasTyped bool `json:"has_typed,omitempty"`
	// Stale is set if the page has changed since, or was dropped. Stands then
	// tells whether the quote is in the last reading too.
	Stale  bool `json:"stale,omitempty"`
	Stands bool `json:"stands,omitempty"`
}

type citation struct {
	Citation
	entry   *entry // nil once the page is dropped
	span    [2]int // where the quote was found
	passage extract.Passage
}

// A Check is the outcome of [Ledger.Cite].
type Check struct {
	Verdict  extract.Verdict `json:"verdict"`
	Citation *Citation       `json:"citation,omitempty"`
	Reason   extract.Reason  `json:"reason,omitempty"`
	// Closest is the page's sentence that is most like a quote that failed.
	Closest string `json:"closest,omitempty"`
	// Negation is the one that an ellipsis left out.
	Negation string `json:"negation,omitempty"`
	// Gap is why the page could not be read, or not in full.
	Gap string `json:"gap,omitempty"`
	// Unstyled says why a style sheet, which may hide the quote, could not be applied.
	Unstyled string `json:"unstyled,omitempty"`
	// Elsewhere is another page that was read and does have the quote.
	Elsewhere string `json:"elsewhere,omitempty"`
}

// Cite checks a quote against the last reading of a URL, and numbers it if it
// stands there. The same quote from the same place keeps its number.
//
// It fetches nothing. A reader's Cite first applies the page's outside style sheets.
func (l *Ledger) Cite(address, quote string) Check {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.lookup(address)
	if e == nil {
		return l.notRead(address)
	}
	j := e.judge(quote)
	if !j.verified() {
		check := Check{Verdict: j.Verdict, Reason: j.Reason, Closest: j.Sentence, Negation: j.Negation}
		check.Gap, _ = l.gaps.get(e.key)
		if j.Reason == extract.WordsDiffer {
			check.Elsewhere = l.elsewhere(e, quote)
		}
		if j.Reason == MaybeHidden {
			check.Unstyled = e.styling.gap
		}
		return check
	}
	found := e.citation(quote)
	found.HasTyped = j.hasTyped
	at := slices.IndexFunc(l.citations, found.repeats)
	if at < 0 {
		if at = len(l.citations); at == maxCitations {
			return Check{Verdict: extract.NotVerified, Reason: Full}
		}
		l.citations = append(l.citations, nil)
	}
	found.Number, e.cited = at+1, true
	l.citations[at] = found
	return Check{Verdict: extract.Verified, Citation: new(found.Citation)}
}

// citation describes a quote that is known to stand on the page.
func (e *entry) citation(quote string) *citation {
	s, places := e.current, e.seen().places(quote)
	n := e.choose(quote, places)
	p := places[n]
	c := &citation{entry: e, span: [2]int{p.Start, p.End}, passage: e.passage(p.passage(), quote), Citation: Citation{
		URL: s.URL, Title: s.Title, Quote: quote, Sentence: p.Sentence, Omitted: p.Omitted, Negation: p.Negation,
		Link: p.Link(s.URL), Page: s.pageAt(p.Start), Hash: s.Hash, Fetched: s.Fetched, Stored: s.Stored,
		EchoesURL: e.echoes(quote),
	}}
	if len(c.passage.Columns) > 0 {
		c.Sentence = strings.ReplaceAll(c.passage.Text, "\t", " | ")
	}
	if len(places) > 1 {
		c.Times, c.Place, c.Under = len(places), n+1, c.passage.Name()
	}
	if c.Page > 0 {
		base, _, _ := strings.Cut(s.URL, "#")
		c.Link = base + "#page=" + strconv.Itoa(c.Page)
	}
	return c
}

// repeats reports whether c is an earlier citation again, whose number it then keeps.
func (c *citation) repeats(earlier *citation) bool {
	samePlace := earlier.span == c.span && earlier.Sentence == c.Sentence && slices.Equal(earlier.Omitted, c.Omitted)
	sameWords := sameQuote(earlier.Quote, c.Quote) && (earlier.Stale || earlier.Place == c.Place)
	return earlier.entry == c.entry && (samePlace || sameWords)
}

func sameQuote(a, b string) bool {
	const ends = " .,\"'“”"
	return slices.EqualFunc(strings.Fields(strings.Trim(a, ends)), strings.Fields(strings.Trim(b, ends)), strings.EqualFold)
}

func (l *Ledger) notRead(address string) Check {
	if scheme, _, _ := strings.Cut(strings.ToLower(address), ":"); scheme == "data" || scheme == "about" {
		return Check{Verdict: extract.NotVerified, Reason: NotOnWeb}
	}
	for _, key := range spellings(address) {
		if gap, ok := l.gaps.get(key); ok {
			return Check{Verdict: NotRead, Reason: Unreadable, Gap: gap}
		}
		if reason, ok := l.unread.get(key); ok {
			return Check{Verdict: NotRead, Reason: extract.Reason(reason)}
		}
	}
	return Check{Verdict: NotRead, Reason: NeverRead}
}

// elsewhere looks for a misattributed quote in the pages read last, up to a
// megabyte of them so that a refusal stays quick.
func (l *Ledger) elsewhere(not *entry, quote string) string {
	budget := 1 << 20
	for _, e := range slices.Backward(l.entries) {
		if e == not || len(e.current.Text) > budget {
			continue
		}
		budget -= len(e.current.Text)
		if e.backs(quote) {
			return e.current.URL
		}
	}
	return ""
}

// echoes reports whether most of the quote is spelled out in one of the page's URLs.
func (e *entry) echoes(quote string) bool {
	var texts []string
	for _, address := range append([]string{e.current.URL}, e.current.Aliases...) {
		if decoded, err := url.QueryUnescape(address); err == nil {
			address = decoded
		}
		texts = append(texts, address)
	}
	return extract.Overlap(quote, texts...) >= 0.6
}
