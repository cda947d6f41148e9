package extract

import (
	"strings"
	"sync"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// deciding returns what decides the sense among words from..to-1, which an ellipsis leaves out, or "".
func (w *words) deciding(from, to int) string {
	if from >= to {
		return ""
	}
	if w.dropsPredicate(from, to) || w.changesSubject(from, to) {
		return chars.Squeeze(w.span(from, to))
	}
	// Whole sentences between two others say nothing about either.
	if w.startsSentence(from) && w.startsSentence(to) {
		return ""
	}
	return w.reversal(from, to)
}

// dropsPredicate recognises "are ... to sublet", where the word left out may as well be "free" as
// "loath". An aside between commas or brackets is no predicate.
func (w *words) dropsPredicate(from, to int) bool {
	return auxiliaries.has(w.key(from-1)) && w.gap(from) == " " && complements.has(w.key(to))
}

// changesSubject recognises "Aspirin is ... addictive", made of "Aspirin is safe, but heroin is addictive".
func (w *words) changesSubject(from, to int) bool {
	// The first part's subject has its own verb, in the quote or in what is left out, before another clause begins.
	quotedVerb, ownVerb := auxiliaries.has(w.key(from-1)) && w.gap(from) == " ", false
	for i := from; i < to; i++ {
		ownVerb = ownVerb || auxiliaries.has(w.key(i))
		if w.startsSentence(i+1) || w.contrasts(i+1) {
			return quotedVerb || ownVerb && auxiliaries.has(w.key(to))
		}
	}
	return false
}

func (w *words) contrasts(i int) bool {
	return listed(w.key(i), "but whereas while") || strings.Contains(w.gap(i), ";")
}

// reversal returns a word or phrase among words from..to-1 that turns a statement round, or "".
func (w *words) reversal(from, to int) string {
	if from >= to {
		return ""
	}
	keys := w.phrase(from, to)
	for _, phrase := range reversalPhrases() {
		if at := strings.Index(keys, phrase); at >= 0 {
			first := from + strings.Count(keys[:at], " ")
			return w.span(first, first+len(strings.Fields(phrase)))
		}
	}
	return ""
}

// reversalPhrases are folded as the keys of a text are. One that may have any ending lacks its last space.
var reversalPhrases = sync.OnceValue(func() (phrases []string) {
	for _, entry := range lexicon().words[reversals] {
		phrase := scan(entry, false).keys
		if strings.HasSuffix(entry, "*") {
			phrase = strings.TrimSuffix(phrase, " ")
		}
		phrases = append(phrases, phrase)
	}
	return phrases
})

// decides returns words that decide the sense and are left out before part k, if that stands at word start.
func (m *matcher) decides(k, previousEnd, start int) string {
	switch {
	case k > 0:
		return m.page.deciding(previousEnd, start)
	case m.openStart:
		return m.page.reversal(m.page.reachBack(start), start)
	}
	return ""
}

// swallowed returns a negation left out beside part k, if that stands at words start..end-1.
func (m *matcher) swallowed(k, previousEnd, start, end int) (negation string) {
	if k > 0 {
		negation = m.page.negation(previousEnd, start)
		for _, operator := range []string{"!=", "≠"} {
			if strings.Contains(m.omitted(previousEnd, start), operator) {
				negation = operator
			}
		}
	} else if m.openStart {
		negation = m.page.negationBefore(start)
	}
	if negation == "" && k == len(m.parts)-1 && m.openEnd {
		negation = m.page.negationAfter(end)
	}
	return negation
}

// mayNegate reports whether what is left out beside part k may hold a negation that swallowed cannot recognise.
func (m *matcher) mayNegate(k, previousEnd, start, end int) bool {
	from := start
	if k > 0 {
		from = previousEnd
	} else if m.openStart {
		from = m.page.reachBack(start)
	}
	endsOpen := k == len(m.parts)-1 && m.openEnd
	return m.page.mayHideNegation(from, start) || endsOpen && m.page.mayHideNegation(end, m.page.restOfClause(end))
}
