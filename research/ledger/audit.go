package ledger

import (
	"slices"

	"github.com/readback-mcp/readback/extract"
)

// The verdicts on a draft.
const (
	// Supported means that every sentence with a source is that source's own words.
	Supported extract.Verdict = "SUPPORTED"
	// Traced means that nothing that can be checked is wrong, but a paraphrase was not judged.
	Traced extract.Verdict = "TRACED"
	// Unsupported means that there is a finding.
	Unsupported extract.Verdict = "UNSUPPORTED"
)

// A Problem is a way in which a draft is not backed by the ledger.
type Problem string

// The problems that an audit finds. Each [extract.Fault] is one too.
const (
	NoSuchCitation Problem = "no_such_citation"
	StaleCitation  Problem = "stale_citation"
	WrongURL       Problem = "wrong_url" // a list of sources gives a citation another page's URL
	UnreadURL      Problem = "unread_url"
	QuoteNotFound  Problem = "quote_not_found"
	QuoteElsewhere Problem = "quote_elsewhere" // on the page, but not in the passage that is cited
	NothingCited   Problem = "nothing_cited"
	NumberNotFound         = Problem(extract.OtherNumber)
)

// A Finding is one thing in a draft that the ledger does not back.
type Finding struct {
	Problem Problem `json:"problem"`
	// Subject is the draft's words, URL or citation number in question, and Instead what the passage has there.
	Subject string `json:"subject,omitempty"`
	Instead string `json:"instead,omitempty"`
	// Sentence is the draft's sentence in which it stands.
	Sentence string         `json:"sentence,omitempty"`
	Reason   extract.Reason `json:"reason,omitempty"`
	// Closest is the source's sentence that is most like a quotation.
	Closest string `json:"closest,omitempty"`
}

// A Standing says how one sentence of a draft is backed.
type Standing string

// The standings of a sentence.
const (
	OwnWords   Standing = "own_words"
	Paraphrase Standing = "paraphrase"
	Flawed     Standing = "flawed" // it has a finding
	Unsourced  Standing = "unsourced"
	// Label is a heading, or an entry of a list of sources, which states nothing.
	Label Standing = "label"
)

// A Sentence is one of a draft, with the passages that it was judged against.
type Sentence struct {
	Text     string   `json:"text"`
	Standing Standing `json:"standing"`
	Passages []Basis  `json:"passages,omitempty"`
}

// A Basis is a passage on which a sentence rests.
type Basis struct {
	// Citation is 0 for a passage that was found by the sentence's URL or quotation.
	Citation int    `json:"citation,omitempty"`
	URL      string `json:"url"`
	extract.Passage
}

// An Audit is the judgement of a draft.
type Audit struct {
	Verdict   extract.Verdict `json:"verdict"`
	Findings  []Finding       `json:"findings"`
	Sentences []Sentence      `json:"sentences"`
}

// With returns the sentences that have a standing.
func (a Audit) With(standing Standing) []Sentence {
	return slices.DeleteFunc(slices.Clone(a.Sentences), func(s Sentence) bool { return s.Standing != standing })
}

// Audit checks a draft answer. Each [n] must be a citation that is not stale
// and each URL a page that was read. Each sentence is then judged against the
// passages that it cites; see [extract.Claim.Judge]. The draft is kept for
// [Ledger.Export].
//
// It fetches nothing. A reader's Audit first applies the pages' outside style sheets.
func (l *Ledger) Audit(draft string) Audit {
	claims := extract.Claims(draft)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.answer = draft
	return l.audit(claims)
}

func (l *Ledger) audit(claims []extract.Claim) Audit {
	a, searched := Audit{Findings: []Finding{}, Sentences: []Sentence{}}, 0
	for _, claim := range claims {
		h := hearing{ledger: l, claim: claim, searched: &searched}
		a.Sentences = append(a.Sentences, Sentence{claim.Sentence, h.hold(), h.bases})
		a.Findings = append(a.Findings, h.findings...)
	}
	own, paraphrases := len(a.With(OwnWords)), len(a.With(Paraphrase))
	if len(a.Findings)+own+paraphrases == 0 {
		a.Findings = append(a.Findings, Finding{Problem: NothingCited})
	}
	switch {
	case len(a.Findings) > 0:
		a.Verdict = Unsupported
	case paraphrases > 0:
		a.Verdict = Traced
	default:
		a.Verdict = Supported
	}
	return a
}
