package extract

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

const (
	sentenceReach = 400 // bytes of context on each side of a quote
	abbreviations = " mr mrs ms dr prof st sr jr vs fig no nr inc ltd co corp gen gov sen rep approx ca bzw etc jan feb aug sept oct nov dec "
	fullStops     = "。！？।॥؟۔։።"
)

// startsSentence reports whether a sentence ends between words i-1 and i.
func (w *words) startsSentence(i int) bool {
	if i <= 0 || i >= len(w.list) {
		return true
	}
	gap := w.rawGap(i)
	if gap == " " || gap == "" {
		return false
	}
	if strings.ContainsAny(gap, fullStops) || strings.Count(gap, "\n") > 1 {
		return true
	}
	if unicode.IsLower(chars.First(w.span(i, i+1))) {
		// PDFs and plain text wrap their lines in mid-sentence.
		return strings.Contains(gap, "\n") && strings.ContainsAny(gap, ".!?")
	}
	if strings.Contains(gap, "\n") {
		return true
	}
	return w.stopsBefore(i)
}

// opensWithCode reports whether word i follows a full stop and is set as code, where a sentence may begin in lower case.
func (w *words) opensWithCode(i int) bool {
	return strings.Contains(w.rawGap(i), " `") && w.stopsBefore(i)
}

// stopsBefore reports whether a full stop that is no abbreviation's, and a space, stand before word i.
func (w *words) stopsBefore(i int) bool {
	gap := w.rawGap(i)
	stop := strings.IndexAny(gap, ".!?")
	if stop < 0 || !strings.ContainsFunc(gap[stop:], unicode.IsSpace) {
		return false
	}
	last := w.key(i - 1)
	initial := w.class(i-1) == letter && utf8.RuneCountInString(last) == 1 && w.gap(i-1) != "'"
	return gap[0] != '.' || !initial && !strings.Contains(abbreviations, " "+last+" ")
}

// sentenceStart is where the sentence that begins with word i begins in the
// text, with its opening marks.
func (w *words) sentenceStart(i int) int {
	if i == len(w.list) {
		return len(w.text)
	}
	gap, start := w.rawGap(i), int(w.list[i].start)
	if at := strings.LastIndexByte(gap, '\n'); at >= 0 || i == 0 {
		return start - len(gap) + at + 1
	}
	if at := strings.LastIndexFunc(gap, unicode.IsSpace); at >= 0 {
		return start - len(gap) + at
	}
	return start - (len(gap) - len(strings.TrimRight(gap, "“「『（(")))
}

// sentence returns the whole sentences in which words from..to-1 stand.
func (w *words) sentence(from, to int) string {
	first, last := from, to
	for !w.startsSentence(first) && w.list[from].start-w.list[first-1].start < sentenceReach {
		first--
	}
	for !w.startsSentence(last) && w.list[last].end-w.list[to-1].end < sentenceReach {
		last++
	}
	start, end := int(w.list[first].start), int(w.list[last-1].end)
	before, after := "…", "…"
	if w.startsSentence(first) {
		if at := w.sentenceStart(first); start-at < sentenceReach {
			start, before = at, ""
		}
	}
	if w.startsSentence(last) {
		if at := w.sentenceStart(last); at-end < sentenceReach {
			tail, _, _ := strings.Cut(w.text[end:max(at, end)], "\n")
			end, after = end+len(tail), ""
		}
	}
	return before + chars.Squeeze(w.text[start:end]) + after
}

// closest returns the sentence that shares most with the quote, or "".
func (w *words) closest(quote *words) string {
	from, to := w.nearest(quote, 0.35)
	if from == to {
		return ""
	}
	return w.sentence(from, to)
}

// nearest returns the words from..to-1 that share most with the quote, or none if that is less than
// a share of it. Rare words count for more than common ones, and pairs of words for more again.
func (w *words) nearest(quote *words, least float64) (from, to int) {
	ids := map[string]int32{}
	need := []int{0}
	pairs := map[[2]int32]bool{}
	var previous int32
	for i := range quote.list {
		id, ok := ids[quote.key(i)]
		if !ok {
			id = int32(len(need))
			ids[quote.key(i)], need = id, append(need, 0)
		}
		need[id]++
		pairs[[2]int32{previous, id}] = previous != 0
		previous = id
	}
	page, frequency := make([]int32, len(w.list)), make([]int, len(need))
	for i := range page {
		page[i] = ids[w.key(i)]
		frequency[page[i]]++
	}
	weight, whole := make([]float64, len(need)), 0.0
	for id := 1; id < len(need); id++ {
		weight[id] = 1 / math.Log2(2+float64(max(frequency[id], 1)))
		whole += weight[id] * float64(need[id])
	}
	paired := func(i int) bool {
		return i > 0 && i < len(page) && page[i] != 0 && pairs[[2]int32{page[i-1], page[i]}]
	}

	// A window a little longer than the quote slides over the page.
	width, have := len(quote.list)*5/4+2, make([]int, len(need))
	best, bestEnd, score := 0.0, 0, 0.0
	worth := func(i int) float64 {
		if paired(i) {
			return 0.3
		}
		return 0
	}
	for i, id := range page {
		if have[id]++; have[id] <= need[id] {
			score += weight[id]
		}
		score += worth(i)
		if out := i - width; out >= 0 {
			if have[page[out]]--; have[page[out]] < need[page[out]] {
				score -= weight[page[out]]
			}
			score -= worth(out)
		}
		if score > best+1e-6 {
			best, bestEnd = score, i+1
		}
	}
	if best == 0 || best < least*whole {
		return 0, 0
	}

	return w.trimWindow(max(0, bestEnd-width), bestEnd, best/4, func(i int) float64 { return weight[page[i]] + worth(i) })
}

// trimWindow drops the sentences at either end of words first..last-1 that are worth less than least there.
func (w *words) trimWindow(first, last int, least float64, worth func(int) float64) (from, to int) {
	from = -1
	for start := first; start < last; {
		end, share := start, 0.0
		for ; end < last && (end == start || !w.startsSentence(end)); end++ {
			share += worth(end)
		}
		if share >= least {
			if to = end; from < 0 {
				from = start
			}
		}
		start = end
	}
	if from < 0 {
		return first, last
	}
	return from, to
}
