package viewtools

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxMatches = 10
	// maxUnitLines is how much of a card, list item or group comes with a match.
	maxUnitLines = 15
	// maxLineBytes splits a longer line into pieces that match separately.
	maxLineBytes = 1000
	// captionBytes is the length up to which a line is taken to introduce the next, as "Total" does an amount.
	captionBytes = 40
	sectionLines = 3
)

// An outline is text whose indentation is a tree, as a snapshot's is. Any other text is a flat outline.
type outline struct {
	lines   []string
	parents []int // -1 at the top
	ends    []int // the index after each line's last descendant
}

// narrow keeps the lines of text that match the query best, in their order and with their context, and counts the
// matches that it left out.
func narrow(text, query string) (kept string, more int) {
	o := newOutline(text)
	matches := bestLines(o.lines, query)
	more = max(0, len(matches)-maxMatches)
	matches = matches[:len(matches)-more]

	keep := make([]bool, len(o.lines))
	for _, i := range matches {
		from, to := o.unit(i, matches)
		for j := from; j < to; j++ {
			keep[j] = true
		}
		o.keepContext(from, keep)
	}
	var lines []string
	for i, line := range o.lines {
		if keep[i] {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n"), more
}

func newOutline(text string) *outline {
	o := &outline{}
	for line := range strings.SplitSeq(text, "\n") {
		if strings.TrimSpace(line) != "" {
			o.lines = append(o.lines, pieces(line)...)
		}
	}
	o.parents, o.ends = make([]int, len(o.lines)), make([]int, len(o.lines))
	for i, line := range o.lines {
		p := i - 1
		for p >= 0 && indent(o.lines[p]) >= indent(line) {
			p = o.parents[p]
		}
		o.parents[i] = p
	}
	for i, p := range slices.Backward(o.parents) {
		o.ends[i] = max(o.ends[i], i+1)
		if p >= 0 {
			o.ends[p] = max(o.ends[p], o.ends[i])
		}
	}
	return o
}

// pieces splits a long line between words. Each piece keeps the line's indentation.
func pieces(line string) []string {
	margin := line[:min(indent(line), maxLineBytes/4)]
	line = line[len(margin):]
	var all []string
	for len(line) > maxLineBytes {
		end := strings.LastIndexByte(line[:maxLineBytes], ' ')
		if end < maxLineBytes/2 {
			for end = maxLineBytes; end > maxLineBytes-utf8.UTFMax && !utf8.RuneStart(line[end]); {
				end--
			}
		}
		all = append(all, margin+line[:end])
		line = strings.TrimLeft(line[end:], " ")
	}
	return append(all, margin+line)
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func (o *outline) text(i int) string { return strings.TrimLeft(o.lines[i], " ") }

// unit returns the lines that make sense only together with line i.
func (o *outline) unit(i int, matches []int) (from, to int) {
	parent := o.parents[i]
	switch {
	case o.ends[i] > i+1:
		inside := slices.ContainsFunc(matches, func(m int) bool { return m > i && m < o.ends[i] })
		if inside && !o.isItem(i) {
			return i, i + 1
		}
		return i, min(o.ends[i], i+1+maxUnitLines)
	case o.isTable(parent):
		return i, i + 1
	case o.isItem(parent) && o.ends[parent]-parent <= maxUnitLines:
		return parent, o.ends[parent]
	}
	following := 0
	if o.isHeading(i) {
		following = sectionLines
	} else if text := o.text(i); len(text) <= captionBytes && !strings.Contains(text, "[e") && !strings.HasPrefix(text, "|") {
		following = 1
	}
	to = i + 1
	for to <= i+following && to < len(o.lines) && indent(o.lines[to]) >= indent(o.lines[i]) && !o.isHeading(to) {
		to++
	}
	return i, to
}

// keepContext marks what says where line i stands: the groups around it, and its table's headers or its heading.
func (o *outline) keepContext(i int, keep []bool) {
	parent := o.parents[i]
	for p := parent; p >= 0; p = o.parents[p] {
		keep[p] = keep[p] || o.text(p) != "main"
	}
	switch {
	case o.isTable(parent):
		// Without header cells, the first row is the best guess at what the columns mean.
		if strings.HasSuffix(o.lines[parent], " rows") {
			keep[parent+1] = true
		}
	case strings.HasPrefix(o.text(i), "|"):
		for i > 0 && strings.HasPrefix(o.text(i-1), "|") {
			i--
		}
		keep[i] = true
	case !o.isHeading(i) && !o.isItem(i) && !o.isTable(i):
		for j := i - 1; j > parent; j-- {
			if o.parents[j] == parent && o.isHeading(j) {
				keep[j] = true
				return
			}
		}
	}
}

func (o *outline) isItem(i int) bool { return i >= 0 && strings.HasPrefix(o.text(i), "- ") }

func (o *outline) isTable(i int) bool {
	if i < 0 || o.ends[i] == i+1 {
		return false
	}
	role, _, _ := strings.Cut(o.text(i), " ")
	return role == "table" || role == "grid" || role == "treegrid"
}

// isHeading knows a snapshot's headings and Markdown's.
func (o *outline) isHeading(i int) bool {
	mark, _, ok := strings.Cut(o.text(i), " ")
	return ok && (strings.Trim(mark, "#") == "" || slices.Contains([]string{"h1", "h2", "h3", "h4", "h5", "h6"}, mark))
}
