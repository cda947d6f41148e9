package extract

import (
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// negatesByWord reports whether words from..to-1 are known to be in a language whose negations are words of
// their own, and listed. Others, such as Turkish, Czech, Swahili and Japanese, may negate inside any verb.
// Their sentences must show a sign of such a language, and so must the text around, which a borrowed name does not.
func (w *words) negatesByWord(from, to int) bool {
	const reach, share = 100, 10 // words on each side, of which one in share is a sign
	first, last := max(from-reach, 0), min(to+reach, len(w.list))
	start, end := from, to
	for start > first && !w.startsSentence(start) {
		start--
	}
	for end < last && !w.startsSentence(end) {
		end++
	}
	if strings.ContainsFunc(w.span(start, end), isKanaOrHangul) {
		return false // which share their Han characters with Chinese
	}
	own, _ := w.signs(start, end)
	around, all := w.signs(first, last)
	return own > 0 && around*share >= all || own >= 3 && own*share >= 2*(end-start)
}

// signs counts those of words from..to-1 that show such a language, and all that are not numbers.
func (w *words) signs(from, to int) (signs, all int) {
	for i := from; i < to; i++ {
		key := w.key(i)
		if !w.class(i).numeric() {
			all++
		}
		if plainlyNegating.has(key) || unicode.In(chars.First(key), unicode.Han, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Greek, unicode.Hebrew) {
			signs++
		}
	}
	return signs, all
}

func isKanaOrHangul(r rune) bool {
	return unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// mayHideNegation reports whether words from..to-1, which an ellipsis leaves out, may deny what is quoted
// in a way that cannot be recognised. Whole sentences, cells and asides in brackets do not.
func (w *words) mayHideNegation(from, to int) bool {
	bracketed := strings.Contains(w.gap(from), "(") && w.closesBracket(from+1) == to
	if from >= to || bracketed || w.partsStatements(from) && w.partsStatements(to) {
		return false
	}
	for start := from; start < to; {
		end, verb := start, false
		for ; end < to && (end == start || !w.startsSentence(end)); end++ {
			verb = verb || w.mayBeVerb(end)
		}
		if verb && !w.negatesByWord(start, end) {
			return true
		}
		start = end
	}
	return false
}

// closesBracket returns the first word from i on that follows a closing bracket, or -1 if its sentence has none.
func (w *words) closesBracket(i int) int {
	for ; i <= len(w.list); i++ {
		if strings.Contains(w.gap(i), ")") {
			return i
		}
		if w.startsSentence(i) {
			break
		}
	}
	return -1
}

// mayBeVerb holds for all but numbers, single letters and the parts of names such as max_depth.
func (w *words) mayBeVerb(i int) bool {
	inName := w.rawGap(i) == "_" || w.rawGap(i+1) == "_"
	return !w.class(i).numeric() && len(w.key(i)) > 1 && !inName
}

// restOfClause returns the word before which the clause of word i-1 ends.
func (w *words) restOfClause(i int) int {
	const reach = 30
	end := i
	for end < min(i+reach, len(w.list)) && !strings.ContainsAny(w.gap(end), clauseEnd+"।") {
		end++
	}
	return end
}
