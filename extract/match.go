package extract

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

var ellipsis = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[ ?\.( ?\.){2,} ?\]|\( ?\.( ?\.){2,} ?\)|\.{3,}|\.( \.){2,}`)
})

// A part is a run of the quote's words that must stand together, with the
// symbols that the quote has before and after it.
type part struct {
	from, to    int
	lead, trail string
}

// A matcher places the parts of one quote on one page.
type matcher struct {
	page, quote *words
	parts       []part
	at          []int // the page word at which each part stands
	// openStart and openEnd record an ellipsis before or after the whole quote.
	openStart, openEnd bool
	first              int // the page word from which the quote is looked for
	steps              int
	failure            Match
}

func match(page, quote *words, offset int) Match {
	n := len(quote.list)
	m := &matcher{page: page, quote: quote, first: page.at(offset), failure: Match{Verdict: NotVerified, Reason: WordsDiffer}}
	if n == 0 {
		return m.failure
	}
	whole := part{0, n, quote.gap(0), quote.gap(n)}
	// The dots may be the page's own.
	if m.try([]part{whole}) {
		return m.result()
	}
	if _, after, ok := cutEllipsis(whole.lead); ok {
		whole.lead, m.openStart = after, true
	}
	if before, _, ok := cutEllipsis(whole.trail); ok {
		whole.trail, m.openEnd = before, true
	}
	parts := []part{whole}
	for i := 1; i < n; i++ {
		if before, after, ok := cutEllipsis(quote.gap(i)); ok {
			last := &parts[len(parts)-1]
			last.to, last.trail = i, before
			parts = append(parts, part{i, n, strings.TrimLeft(after, ",;:"), whole.trail})
		}
	}
	if len(parts) > maxParts {
		return Match{Verdict: NotVerified, Reason: TooLong}
	}
	if len(parts) == 1 && !m.openStart && !m.openEnd {
		return m.failure
	}
	m.failure = Match{Verdict: NotVerified, Reason: WordsDiffer}
	if m.try(parts) {
		m.tighten()
		return m.result()
	}
	if m.failure.Reason == WordsDiffer && len(parts) > 1 && m.allPresent() {
		m.failure.Reason = PartsApart
	}
	return m.failure
}

func cutEllipsis(gap string) (before, after string, ok bool) {
	if strings.Count(gap, ".") < 3 {
		return "", "", false
	}
	at := ellipsis().FindStringIndex(gap)
	if at == nil {
		return "", "", false
	}
	after = gap[at[1]:]
	if strings.HasPrefix(after, ". ") {
		after = after[1:]
	}
	return gap[:at[0]], after, true
}

func (m *matcher) allPresent() bool {
	for _, p := range m.parts {
		if !strings.Contains(m.page.keys, m.quote.phrase(p.from, p.to)) {
			return false
		}
	}
	return true
}

func (m *matcher) try(parts []part) bool {
	m.parts, m.at = parts, make([]int, len(parts))
	return m.place(0, m.first)
}

// tighten moves the first part up to the last place before the second, so that the least is left out.
func (m *matcher) tighten() {
	for len(m.at) > 1 {
		found := slices.Clone(m.at)
		if !m.place(0, found[0]+1) || m.at[1] != found[1] {
			m.at = found
			return
		}
	}
}

// place puts part k at or after page word from, and the later parts after it.
func (m *matcher) place(k, from int) bool {
	if k == len(m.parts) {
		return true
	}
	p := m.parts[k]
	size, limit := p.to-p.from, len(m.page.list)
	if k > 0 {
		limit = min(limit, from+maxOmission+size)
	}
	phrase := m.quote.phrase(p.from, p.to)
	for i := m.page.find(phrase, from, limit); i >= 0 && m.steps < maxSteps; i = m.page.find(phrase, i+1, limit) {
		if m.steps += size + 8; k > 0 {
			m.steps += i - from // what is left out is searched for a negation
		}
		if k > 0 && utf8.RuneCountInString(m.omitted(from, i)) > maxOmission {
			break
		}
		if reason := m.fits(p, i); reason != "" {
			m.fail(reason, "", i, i+size)
			continue
		}
		if negation := m.swallowed(k, from, i, i+size); negation != "" {
			m.fail(OmitsNegation, negation, i, i+size)
			continue
		}
		if deciding := m.decides(k, from, i); deciding != "" {
			m.fail(ChangesSense, deciding, i, i+size)
			continue
		}
		if m.mayNegate(k, from, i, i+size) {
			m.fail(MayNegate, "", i, i+size)
			continue
		}
		m.at[k] = i
		if m.place(k+1, i+size) {
			return true
		}
	}
	return false
}

// fits compares everything but the words, which are known to stand at page word i.
func (m *matcher) fits(p part, i int) Reason {
	for j := p.from; j < p.to; j++ {
		at := i + j - p.from
		if j > p.from && !sameGap(m.page, at, m.quote, j) {
			return SymbolsDiffer
		}
		if a, b := m.page.span(at, at+1), m.quote.span(j, j+1); a != b && !sameDots(a, b) {
			return WordsDiffer
		} else if a != b && m.page.class(at-1).numeric() && otherUnit(a, b) && m.quote.text != strings.ToUpper(m.quote.text) {
			return SymbolsDiffer
		}
		if struck, marked := m.page.isStruck(at), m.quote.isStruck(j); struck && !marked {
			return StruckOut
		} else if marked && !struck {
			return SymbolsDiffer
		}
	}
	if reason := m.page.opens(i, p.lead); reason != "" {
		return reason
	}
	end := i + p.to - p.from
	if reason := m.page.closes(end, p.trail); reason != "" {
		return reason
	}
	if m.page.touchesUnknown(i, end) {
		return UnknownSign
	}
	return ""
}

// touchesUnknown reports whether a character that could not be read stands in or right beside words from..to-1.
func (w *words) touchesUnknown(from, to int) bool {
	const unknown = "\ufffd"
	before := strings.TrimRightFunc(w.rawGap(from), func(r rune) bool { return unicode.Is(unicode.Sc, r) })
	return strings.HasSuffix(before, unknown) || strings.Contains(w.span(from, to), unknown) || strings.HasPrefix(w.rawGap(to), unknown)
}

// weight is higher for a reason that is met later, when more of the quote has been found to stand.
func (r Reason) weight() int {
	return slices.Index([]Reason{MayNegate, OmitsNegation, UnknownSign, ChangesSense}, r)
}

// fail keeps the most telling of the reasons met.
func (m *matcher) fail(reason Reason, negation string, from, to int) {
	if m.failure.Reason == WordsDiffer || reason.weight() > m.failure.Reason.weight() {
		m.failure.Reason, m.failure.Negation = reason, negation
		if len(m.parts) == 1 {
			m.failure.Sentence = m.page.sentence(from, to)
		}
	}
}

// omitted is the page's text between words from-1 and to.
func (m *matcher) omitted(from, to int) string {
	start, end := m.page.list[from-1].end, m.page.list[to].start
	return m.page.text[min(start, end):end]
}

func (m *matcher) result() Match {
	found := Match{Verdict: Verified}
	from, to := m.at[0], 0
	for k, p := range m.parts {
		if k > 0 && (m.at[k] > to || strings.Trim(m.page.gap(to), " "+clauseEnd+quoteMark) != "") {
			found.Omitted = append(found.Omitted, chars.Squeeze(m.omitted(to, m.at[k])))
		}
		to = m.at[k] + p.to - p.from
	}
	found.Start, found.End = int(m.page.list[from].start), int(m.page.list[to-1].end)
	// A sign or unit that the quote has belongs to what is marked.
	if lead := m.page.rawGap(from); strings.Trim(m.parts[0].lead, spacing+quoteMark) != "" {
		found.Start -= len(lead[strings.LastIndexAny(lead, " \n\t")+1:])
	}
	if trail := m.page.rawGap(to); strings.Trim(m.parts[len(m.parts)-1].trail, spacing+quoteMark+".,;:") != "" {
		found.End += strings.IndexAny(trail+" ", " \n\t")
	}
	found.Sentence = m.page.sentence(from, to)
	if found.Negation = m.page.negationBefore(from); found.Negation == "" {
		found.Negation = m.page.negationAfter(to)
	}
	found.directive = m.page.directive(from, to)
	return found
}
