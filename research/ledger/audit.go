package ledger

import (
	"slices"
	"strconv"

	"github.com/readback-mcp/readback/extract"
)

// A Problem is a way in which a draft is not backed by the ledger.
type Problem string

// The problems that an audit finds.
const (
	NoSuchCitation Problem = "no_such_citation"
	StaleCitation  Problem = "stale_citation"
	WrongURL       Problem = "wrong_url" // a list of sources gives a citation another page's URL
	UnreadURL      Problem = "unread_url"
	QuoteNotFound  Problem = "quote_not_found"
	NumberNotFound Problem = "number_not_found"
	NothingCited   Problem = "nothing_cited"
)

// A Finding is one thing in a draft that the ledger does not back.
type Finding struct {
	Problem Problem `json:"problem"`
	// Subject is the quotation, URL, number or citation number in question.
	Subject string `json:"subject,omitempty"`
	// Sentence is the draft's sentence in which it stands.
	Sentence string         `json:"sentence,omitempty"`
	Reason   extract.Reason `json:"reason,omitempty"`
	// Closest is the source's sentence that is most like a quotation.
	Closest string `json:"closest,omitempty"`
}

// An Audit counts what was checked in a draft. The draft is supported if there are no findings.
type Audit struct {
	Citations  int `json:"citations"`
	Quotations int `json:"quotations"`
	URLs       int `json:"urls"`
	Numbers    int `json:"numbers"`
	// Unchecked counts the numbers in sentences that name no source.
	Unchecked int       `json:"unchecked"`
	Findings  []Finding `json:"findings"`
}

// Audit checks a draft answer. Each [n] must be a citation that is not stale
// and each URL a page that was read. Each quotation and number must stand in a
// source that its sentence names; a quotation in a sentence that names none
// may stand in any. It does not judge whether a paraphrase is fair.
func (l *Ledger) Audit(draft string) Audit {
	claims := extract.Claims(draft)
	l.mu.Lock()
	defer l.mu.Unlock()
	a := auditor{ledger: l, seen: map[Finding]bool{}, Audit: Audit{Findings: []Finding{}}}
	for _, a.claim = range claims {
		sources := a.sources()
		for _, quotation := range a.claim.Quotations {
			a.quotation(quotation, sources)
		}
		for _, number := range a.claim.Numbers {
			a.number(number, sources)
		}
	}
	if len(a.Findings) == 0 && a.Citations+a.Quotations+a.URLs == 0 {
		a.Findings = append(a.Findings, Finding{Problem: NothingCited})
	}
	return a.Audit
}

// maxSearched bounds the bytes of pages in which one audit looks for closest sentences.
const maxSearched = 64 << 20

type auditor struct {
	Audit
	ledger   *Ledger
	claim    extract.Claim
	searched int
	seen     map[Finding]bool
}

// find reports each thing once, but a number once for each sentence.
func (a *auditor) find(f Finding) {
	f.Sentence = a.claim.Sentence
	key := Finding{Problem: f.Problem, Subject: f.Subject}
	if f.Problem == NumberNotFound {
		key = f
	}
	if !a.seen[key] {
		a.seen[key], a.Findings = true, append(a.Findings, f)
	}
}

// sources checks the claim's citation marks and URLs, and returns the pages that they name.
func (a *auditor) sources() []*entry {
	var cited, linked []*entry
	for _, n := range a.claim.Citations {
		a.Citations++
		if n < 1 || n > len(a.ledger.citations) {
			a.find(Finding{Problem: NoSuchCitation, Subject: strconv.Itoa(n)})
			continue
		}
		c := a.ledger.citations[n-1]
		if c.Stale {
			a.find(Finding{Problem: StaleCitation, Subject: strconv.Itoa(n)})
		}
		if c.entry != nil {
			cited = append(cited, c.entry)
		}
	}
	for _, address := range a.claim.URLs {
		a.URLs++
		if e := a.ledger.lookup(address); e != nil {
			linked = append(linked, e)
		} else {
			a.find(Finding{Problem: UnreadURL, Subject: address, Reason: a.ledger.notRead(address).Reason})
		}
	}
	if a.claim.Reference && len(cited) > 0 && len(linked) > 0 && !slices.Contains(linked, cited[0]) {
		a.find(Finding{Problem: WrongURL, Subject: strconv.Itoa(a.claim.Citations[0])})
	}
	return append(cited, linked...)
}

func (a *auditor) quotation(text string, sources []*entry) {
	named := len(sources) > 0
	if !named {
		sources = a.ledger.entries
	}
	finding := Finding{Problem: QuoteNotFound, Subject: text}
	if extract.Prepare("").Check(text).Verdict == extract.TooShort {
		// Without a source, a word or two in quotation marks is a name or a manner of speaking.
		if !named {
			return
		}
		a.Quotations++
		if !slices.ContainsFunc(sources, func(e *entry) bool {
			return e.titled(text) || e.holds(text, func(d *extract.Document) bool { return d.Contains(text) })
		}) {
			a.find(finding)
		}
		return
	}
	a.Quotations++
	if slices.ContainsFunc(sources, func(e *entry) bool { return e.backs(text) || e.titled(text) }) {
		return
	}
	likeness := 0.0
	for _, e := range sources {
		if a.searched += len(e.current.Text); a.searched > maxSearched {
			break
		}
		j := e.judge(text)
		if overlap := extract.Overlap(text, j.Sentence); overlap > likeness || finding.Reason == "" {
			likeness, finding.Reason, finding.Closest = overlap, j.Reason, j.Sentence
		}
	}
	a.find(finding)
}

func (a *auditor) number(number string, sources []*entry) {
	if a.claim.Reference && slices.ContainsFunc(a.claim.Numbers, isYear) && (isYear(number) || len(number) <= 2) {
		return // a date in a list of sources, such as the day of access
	}
	if len(sources) == 0 {
		a.Unchecked++
		return
	}
	a.Numbers++
	if !slices.ContainsFunc(sources, func(e *entry) bool {
		return e.holds(number, func(d *extract.Document) bool { return d.HasNumber(number) })
	}) {
		a.find(Finding{Problem: NumberNotFound, Subject: number})
	}
}

// holds applies a test for something too short to cite, under the same rules on what is evidence.
func (e *entry) holds(text string, test func(*extract.Document) bool) bool {
	switch {
	case !onWeb(e.current.URL) || !test(e.current.visible()):
		return false
	case e.untouched != nil && test(e.untouched.visible()):
		return true
	}
	return !e.current.Scripted && extract.Overlap(text, e.typed...) < 1
}

// titled reports whether a quotation is from the page's title, by which a draft may name it.
func (e *entry) titled(text string) bool {
	return e.untouched != nil && extract.Prepare(e.untouched.Title).Contains(text)
}

func isYear(number string) bool {
	year, err := strconv.Atoi(number)
	return err == nil && 1900 <= year && year < 2100
}
