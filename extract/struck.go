package extract

import (
	"sort"
	"strings"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// strikeMark surrounds struck-out text, in a page's text as in Markdown.
const strikeMark = "~~"

// maxStruck is the longest struck-out passage, in bytes.
const maxStruck = 10_000

// struckSpans returns where text is struck out, in order. It passes over the tildes of code: the
// operator of "a ~~ b", the casts of "f(~~x, ~~y)" and the longer runs that underline.
func struckSpans(text string) (spans [][2]int) {
	open := -1
	for at := 0; ; {
		i := strings.Index(text[at:], strikeMark)
		if i < 0 {
			return spans
		}
		start := at + i
		at = len(text) - len(strings.TrimLeft(text[start:], "~"))
		if at-start != len(strikeMark) {
			continue
		}
		before, after := chars.Last(text[:start]), chars.First(text[at:])
		cast := strings.ContainsRune("([{=,+*/<>|&?:", before) && (chars.InWord(after) || after == '(')
		if open >= 0 && start-open <= maxStruck && !strings.ContainsRune(" \t\n", before) && !cast {
			spans, open = append(spans, [2]int{open, start}), -1
		} else if open = -1; !strings.ContainsRune(" \t\n", after) {
			open = at
		}
	}
}

// isStruck reports whether a word is struck out.
func (w *words) isStruck(word int) bool {
	start, end := int(w.list[word].start), int(w.list[word].end)
	i := sort.Search(len(w.struck), func(i int) bool { return w.struck[i][1] > start })
	return i < len(w.struck) && w.struck[i][0] < end
}
