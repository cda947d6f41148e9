package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// wideGap, in heights of a word, is more than a space of justified text.
	wideGap = 0.8
	// tallestCell is the most lines that a table's cell is taken to have.
	tallestCell = 16
)

// A run is words on one line with only spaces between them.
type run struct {
	Box
	words []Word
}

func runOf(words []Word) run {
	r := run{words[0].Box, words}
	for _, w := range words {
		r.Box = r.Union(w.Box)
	}
	return r
}

// A line is the runs that stand side by side in one column of the page.
type line struct {
	Box
	runs []run
	// passed is set if the file went back up from here to draw more to the right, as after a cell of several lines.
	passed bool
	// pitch is the width of every character, in a line of code.
	pitch float64
}

func (l *line) words() []Word {
	var all []Word
	for _, r := range l.runs {
		all = append(all, r.words...)
	}
	return all
}

func runsOf(words []Word, r rules) []run {
	var runs []run
	start, height := 0, 0.0
	for i := 1; i <= len(words); i++ {
		height = max(height, words[i-1].Height())
		if i == len(words) || parted(words[start:i], words[i], height, r) {
			runs, start, height = append(runs, runOf(words[start:i])), i, 0
		}
	}
	return runs
}

func parted(before []Word, next Word, height float64, r rules) bool {
	last := before[len(before)-1]
	if next.Break && !last.Level(next.Box) || r.part(last.Box, next.Box) {
		return true
	}
	if len(before) == 1 && isListMark(last.Text) {
		return false
	}
	return last.Gap(next.Box) > wideGap*max(height, next.Height())
}

const bullets = "•◦▪‣●○■∙"

// isListMark holds for a bullet, and for "1.", "b)" and "(iv)".
func isListMark(word string) bool {
	if utf8.RuneCountInString(word) == 1 {
		return strings.Contains(bullets, word)
	}
	label := strings.Trim(word, "().")
	counts := utf8.RuneCountInString(label) == 1 || strings.Trim(label, "ivx") == "" || len(label) == 2 && isDigits(label)
	return counts && strings.ContainsAny(word[len(word)-1:], ".)")
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}

// linesOf keeps the file's order, which is the order of reading even in
// columns, but brings the lines of neighbouring cells side by side.
func linesOf(words []Word, r rules) []*line {
	var lines []*line
	column := 0 // the first line of the page's current column
	var last run
	for _, next := range runsOf(words, r) {
		recent := lines[max(column, len(lines)-tallestCell):]
		rose := len(lines) > 0 && next.middle() < last.Top
		if rose && startsColumn(recent, next) {
			column, recent = len(lines), nil
		}
		at := len(lines) - len(recent) + placeAmong(recent, next)
		if at < len(lines) && lines[at].Level(next.Box) {
			lines[at].runs, lines[at].Box = append(lines[at].runs, next), lines[at].Union(next.Box)
		} else {
			lines = slices.Insert(lines, at, &line{Box: next.Box, runs: []run{next}})
		}
		for _, below := range lines[at+1:] {
			below.passed = true
		}
		last = next
	}
	return lines
}

// placeAmong returns the index of the line that next stands beside, or of the first one below it.
func placeAmong(lines []*line, next run) int {
	at := len(lines)
	for i, l := range slices.Backward(lines) {
		if slices.ContainsFunc(l.runs, func(r run) bool { return r.Gap(next.Box) < 0 }) {
			break
		}
		if l.Level(next.Box) {
			return i
		}
		if l.middle() < next.middle() {
			break
		}
		at = i
	}
	return at
}

// startsColumn tells the top of the page's next column from the top of a row's next cell.
func startsColumn(recent []*line, next run) bool {
	if len(recent) == 0 || next.Bottom < recent[0].Top-next.Height() {
		return true
	}
	beside := recent[placeAmong(recent, next):]
	prose := 0
	for _, l := range beside {
		if len(l.runs) == 1 && isProse(l.runs[0]) {
			prose++
		}
	}
	return len(beside) >= tallestCell || prose >= 2
}

// isProse holds for a run as long as a line in a column of text.
func isProse(r run) bool { return r.Width() > 17*r.Height() }
