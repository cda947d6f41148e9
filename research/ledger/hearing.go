package ledger

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract"
)

const (
	// maxSearched bounds the bytes of pages in which one audit looks for sentences that no citation gives.
	maxSearched = 64 << 20
	// maxBases is the most passages against which one sentence is judged.
	maxBases = 20
)

// A hearing is the audit of one sentence.
type hearing struct {
	ledger   *Ledger
	claim    extract.Claim
	searched *int

	pages    []*entry // that the sentence names
	bases    []Basis
	findings []Finding
	// unsure is set if a reader may not see all of a passage.
	unsure bool
}

func (h *hearing) hold() Standing {
	h.citations()
	h.links()
	for _, quotation := range h.claim.Quotations {
		h.quotation(quotation)
	}
	var j extract.Judgement
	// Without all its passages, what a sentence lacks says nothing.
	if len(h.bases) > 0 && len(h.findings) == 0 {
		j = h.judge()
	}
	switch {
	case len(h.findings) > 0:
		return Flawed
	case j.Own && h.claim.Reference, len(h.bases) == 0 && h.claim.Label:
		return Label
	case j.Own && !h.unsure:
		return OwnWords
	case len(h.bases) > 0:
		return Paraphrase
	}
	return Unsourced
}

func (h *hearing) find(f Finding) {
	if f.Sentence = h.claim.Sentence; !slices.Contains(h.findings, f) {
		h.findings = append(h.findings, f)
	}
}

func (h *hearing) rest(number int, e *entry, p extract.Passage) {
	if e.untouched == e.current {
		p.Page = e.seen().visible()
	} else if e.untouched != nil {
		p.Page = e.untouched.visible()
	}
	repeated := slices.ContainsFunc(h.bases, func(b Basis) bool { return b.Text == p.Text && (number == 0 || number == b.Citation) })
	if !repeated && len(h.bases) < maxBases {
		h.bases, h.unsure = append(h.bases, Basis{number, p.URL, p}), h.unsure || e.styling.mayHide(p.Text)
	}
}

func (h *hearing) citations() {
	for _, n := range h.claim.Citations {
		switch all := h.ledger.citations; {
		case n < 1 || n > len(all):
			h.find(Finding{Problem: NoSuchCitation, Subject: strconv.Itoa(n)})
		case all[n-1].Stale:
			h.find(Finding{Problem: StaleCitation, Subject: strconv.Itoa(n)})
		default:
			h.pages = append(h.pages, all[n-1].entry)
			h.rest(n, all[n-1].entry, all[n-1].passage)
		}
	}
}

// links checks the sentence's URLs. A page that it does not also cite gives its nearest passage.
func (h *hearing) links() {
	cited, matched := slices.Clone(h.pages), false
	for _, address := range h.claim.URLs {
		e := h.ledger.lookup(address)
		if e == nil {
			h.find(Finding{Problem: UnreadURL, Subject: address, Reason: h.ledger.notRead(address).Reason})
			return
		}
		if matched = matched || len(cited) > 0 && e == cited[0]; slices.Contains(h.pages, e) {
			continue
		}
		var nearest extract.Passage
		for _, d := range []*extract.Document{e.seen().content(), e.seen().visible()} {
			if nearest.Text == "" && h.affords(e) {
				nearest, _ = d.Nearest(h.claim)
			}
		}
		h.pages = append(h.pages, e)
		if nearest.Text != "" && e.styling.mayHide(nearest.Text) {
			h.find(Finding{Problem: UnreadURL, Subject: address, Reason: MaybeHidden})
			return
		}
		h.rest(0, e, e.passage(nearest, ""))
	}
	if h.claim.Reference && len(cited) > 0 && !matched {
		h.find(Finding{Problem: WrongURL, Subject: strconv.Itoa(h.claim.Citations[0])})
	}
}

func (h *hearing) affords(e *entry) bool {
	*h.searched += len(e.current.Text)
	return *h.searched <= maxSearched
}

// quotation checks words in quotation marks. With a citation they must be in its passage's paragraph,
// with a URL on its page, and with neither on any page.
func (h *hearing) quotation(text string) {
	pages, short := h.pages, extract.Prepare("").Check(text).Verdict == extract.TooShort
	if len(h.claim.Citations)+len(h.claim.URLs) == 0 {
		// Without a source, a word or two in quotation marks is a name or a manner of speaking.
		if short {
			return
		}
		pages = h.ledger.entries
	}
	if len(pages) == 0 && len(h.findings) > 0 || slices.ContainsFunc(h.pages, func(e *entry) bool { return e.titled(text) }) {
		return
	}
	// An operator such as "<<-" has no word by which to find it.
	if !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) &&
		slices.ContainsFunc(h.bases, func(b Basis) bool { return strings.Contains(b.Text, text) }) {
		return
	}
	cited := slices.ContainsFunc(h.bases, func(b Basis) bool { return b.Contains(text) })
	at := slices.IndexFunc(pages, func(e *entry) bool { return short && e.holds(text) || e.backs(text) || e.titled(text) })
	switch {
	case at < 0:
		h.find(h.missing(text, pages))
	case !cited && len(h.claim.Citations) > 0 && len(h.claim.URLs) == 0:
		h.find(Finding{Problem: QuoteElsewhere, Subject: text})
	case !short:
		h.restOnQuotation(pages[at], text, cited)
	}
}

// restOnQuotation adds the passage of a quotation, which may reach beyond the sentence that was cited.
func (h *hearing) restOnQuotation(e *entry, text string, cited bool) {
	if slices.ContainsFunc(h.bases, func(b Basis) bool { return extract.Prepare(b.Text).Contains(text) }) {
		return
	}
	for _, p := range e.seen().places(text) {
		passage := p.passage()
		beside := slices.ContainsFunc(h.bases, func(b Basis) bool { return passage.Contains(b.Text) })
		if beside || !cited {
			h.rest(0, e, e.passage(passage, text))
			return
		}
	}
}

// missing explains a quotation that none of the pages backs, by the page that comes closest.
func (h *hearing) missing(text string, pages []*entry) Finding {
	finding, likeness := Finding{Problem: QuoteNotFound, Subject: text}, 0.0
	for _, e := range pages {
		if !h.affords(e) {
			break
		}
		j := e.judge(text)
		if overlap := extract.Overlap(text, j.Sentence); overlap > likeness || finding.Reason == "" {
			likeness, finding.Reason, finding.Closest = overlap, j.Reason, j.Sentence
		}
	}
	return finding
}

func (h *hearing) judge() extract.Judgement {
	j := h.claim.Judge(h.passages(nil)...)
	// In "A is 4 [1] and B is 8 [2]", the second passage does not back the first number.
	if opening := h.claim.Opening; opening != nil && !j.Own {
		for _, flaw := range opening.Judge(h.passages(opening.Citations)...).Flaws {
			known := slices.ContainsFunc(j.Flaws, func(f extract.Flaw) bool { return f.Subject == flaw.Subject })
			if flaw.Fault == extract.OtherNumber && !known {
				j.Flaws = append(j.Flaws, flaw)
			}
		}
	}
	for _, flaw := range j.Flaws {
		h.find(Finding{Problem: Problem(flaw.Fault), Subject: flaw.Subject, Instead: flaw.Instead})
	}
	return j
}

// passages returns the sentence's passages; of the cited ones only those with these numbers, if any are given.
func (h *hearing) passages(numbers []int) []extract.Passage {
	var all []extract.Passage
	for _, b := range h.bases {
		if numbers == nil || b.Citation == 0 || slices.Contains(numbers, b.Citation) {
			all = append(all, b.Passage)
		}
	}
	return all
}

// holds is backs for a phrase too short to cite, under the same rules on what is evidence.
func (e *entry) holds(text string) bool {
	switch {
	case !onWeb(e.current.URL) || !e.seen().visible().Contains(text) || e.styling.mayHide(text):
		return false
	case e.untouched != nil && e.untouched.visible().Contains(text):
		return true
	}
	return !e.current.Scripted && extract.Overlap(text, e.typed...) < 1
}

// titled reports whether a quotation is from the page's title, by which a draft may name it.
func (e *entry) titled(text string) bool {
	return e.untouched != nil && extract.Prepare(e.untouched.Title).Contains(text)
}
