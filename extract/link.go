package extract

import (
	"net/url"
	"strings"
	"unicode"
)

// Link returns pageURL with a text fragment that makes a browser scroll to the
// verified quote and highlight it. For any other match it returns pageURL.
func (m Match) Link(pageURL string) string {
	if m.directive == "" {
		return pageURL
	}
	base, fragment, _ := strings.Cut(pageURL, "#")
	fragment, _, _ = strings.Cut(fragment, ":~:")
	return base + "#" + fragment + ":~:text=" + m.directive
}

// directive names words from..to-1 by their first and last few words. A
// browser takes the first place where these stand, wants each term inside one
// block, and wants it to begin and end where its own word breaker would.
func (w *words) directive(from, to int) string {
	const termWords, slack = 3, 60
	for n := 0; n < slack && !w.breakable(from); n++ {
		from--
	}
	for n := 0; n < slack && !w.breakable(to); n++ {
		to++
	}
	for from < to && w.notated(from) {
		from++
	}
	for from < to && w.notated(to-1) {
		to--
	}
	if from == to {
		return ""
	}
	head := from + 1
	for tries := 0; head < to && !w.endsBlock(head); head++ {
		if head-from >= termWords && w.breakable(head) {
			if tries++; tries > 20 || w.find(w.phrase(from, head), 0, head) == from {
				break
			}
		}
	}
	prefix := w.prefix(from, head)
	if head == to {
		return prefix + escapeTerm(w.span(from, to))
	}
	tail := to - 1
	for ; tail > head && !w.endsBlock(tail); tail-- {
		if to-tail >= termWords && w.breakable(tail) && w.find(w.phrase(tail, to), head, to) == tail {
			break
		}
	}
	if tail == head && !w.endsBlock(head) {
		return prefix + escapeTerm(w.span(from, to))
	}
	return prefix + escapeTerm(w.span(from, head)) + "," + escapeTerm(w.span(tail, to))
}

// prefix names the words before from..to-1, if those also stand earlier on the page.
func (w *words) prefix(from, to int) string {
	const most = 20
	first := func(i int) bool { return w.find(w.phrase(i, to), 0, to) == i }
	if first(from) {
		return ""
	}
	for start := from - 1; start >= max(0, from-most) && !w.notated(start); start-- {
		if w.breakable(start) && first(start) {
			// A browser allows only spacing between the prefix and the words.
			return escapeTerm(strings.TrimSpace(w.text[w.list[start].start:w.list[from].start])) + "-,"
		}
		if w.endsBlock(start) {
			break
		}
	}
	return ""
}

// breakable reports whether every word breaker ends a word before word i.
func (w *words) breakable(i int) bool {
	if i <= 0 || i >= len(w.list) {
		return true
	}
	gap := w.rawGap(i)
	return strings.ContainsFunc(gap, unicode.IsSpace) || w.gap(i) != "" && (w.class(i-1) == unspaced || w.class(i) == unspaced)
}

// endsBlock reports whether a term must not run across the gap before word i.
func (w *words) endsBlock(i int) bool {
	return strings.ContainsAny(w.rawGap(i), "\n\t") || strings.Contains(w.rawGap(i), strikeMark) || w.notated(i-1) || w.notated(i)
}

// notated reports whether word i belongs to something that the text spells
// otherwise than the page does: 10^3, H₂O, a footnote mark or TeX.
func (w *words) notated(i int) bool {
	from, to := i, i+1
	for i-from < 8 && !w.breakable(from) {
		from--
	}
	for to-i < 8 && !w.breakable(to) {
		to++
	}
	footnote := w.class(to-1) == digit && strings.HasPrefix(w.rawGap(to), "]")
	return footnote && i == to-1 || strings.ContainsAny(w.span(from, to), `^\{}₀₁₂₃₄₅₆₇₈₉`)
}

// escapeTerm also escapes the hyphen, which marks a prefix or suffix in a directive.
func escapeTerm(term string) string {
	return strings.NewReplacer("+", "%20", "-", "%2D").Replace(url.QueryEscape(term))
}
