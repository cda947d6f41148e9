package viewtools

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/readback-mcp/readback/browser/snapshot"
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

// pipeRow is the kind of a row of a Markdown table, which stands under no line of its table.
const pipeRow snapshot.Kind = "pipe row"

// An outline is lines whose depths make a tree.
type outline struct {
	lines   []snapshot.Line
	parents []int // -1 at the top
	ends    []int // the index after each line's last descendant
}

// narrow keeps the lines that match the query best, in their order and with their context, and counts the matches that
// it left out.
func narrow(lines []snapshot.Line, query string) (kept string, more int) {
	o := newOutline(lines)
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
	var shown []snapshot.Line
	for i, line := range o.lines {
		if keep[i] {
			shown = append(shown, line)
		}
	}
	return snapshot.Join(shown), more
}

// markdownLines reads a text that is no snapshot as Markdown.
func markdownLines(text string) (lines []snapshot.Line) {
	for written := range strings.SplitSeq(text, "\n") {
		bare := strings.TrimLeft(written, " ")
		line := snapshot.Line{Text: written, Depth: len(written) - len(bare)}
		switch mark, _, spaced := strings.Cut(bare, " "); {
		case strings.HasPrefix(mark, "|"):
			line.Kind = pipeRow
		case spaced && mark == "-":
			line.Kind = snapshot.Item
		case spaced && strings.Trim(mark, "#") == "":
			line.Kind = snapshot.Heading
		}
		lines = append(lines, line)
	}
	return lines
}

func newOutline(lines []snapshot.Line) *outline {
	o := &outline{}
	for _, line := range lines {
		if strings.TrimSpace(line.Text) != "" {
			o.lines = append(o.lines, pieces(line)...)
		}
	}
	o.parents, o.ends = make([]int, len(o.lines)), make([]int, len(o.lines))
	for i, line := range o.lines {
		p := i - 1
		for p >= 0 && o.lines[p].Depth >= line.Depth {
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

// pieces splits a long line between words. Each piece keeps the line's indentation, and the first its kind.
func pieces(line snapshot.Line) (all []snapshot.Line) {
	margin := line.Text[:min(line.Depth, maxLineBytes/4)]
	rest := line.Text[len(margin):]
	for len(rest) > maxLineBytes {
		end := strings.LastIndexByte(rest[:maxLineBytes], ' ')
		if end < maxLineBytes/2 {
			for end = maxLineBytes; end > maxLineBytes-utf8.UTFMax && !utf8.RuneStart(rest[end]); {
				end--
			}
		}
		line.Text = margin + rest[:end]
		all = append(all, line)
		rest, line.Kind = strings.TrimLeft(rest[end:], " "), ""
	}
	line.Text = margin + rest
	return append(all, line)
}

// unit returns the lines that make sense only together with line i.
func (o *outline) unit(i int, matches []int) (from, to int) {
	parent := o.parents[i]
	switch {
	case o.ends[i] > i+1:
		inside := slices.ContainsFunc(matches, func(m int) bool { return m > i && m < o.ends[i] })
		if inside && !o.is(i, snapshot.Item) {
			return i, i + 1
		}
		return i, min(o.ends[i], i+1+maxUnitLines)
	case o.isTable(parent):
		return i, i + 1
	case o.is(parent, snapshot.Item) && o.ends[parent]-parent <= maxUnitLines:
		return parent, o.ends[parent]
	}
	following := 0
	if o.is(i, snapshot.Heading) {
		following = sectionLines
	} else if isCaption(o.lines[i]) {
		following = 1
	}
	to = i + 1
	for to <= i+following && to < len(o.lines) && o.lines[to].Depth >= o.lines[i].Depth && !o.is(to, snapshot.Heading) {
		to++
	}
	return i, to
}

// keepContext marks what says where line i stands: the groups around it, and its table's headers or its heading.
func (o *outline) keepContext(i int, keep []bool) {
	parent := o.parents[i]
	for p := parent; p >= 0; p = o.parents[p] {
		keep[p] = keep[p] || !o.is(p, snapshot.Main)
	}
	switch {
	case o.isTable(parent):
		// Without header cells, the first row is the best guess at what the columns mean.
		if !o.lines[parent].Headers {
			keep[parent+1] = true
		}
	case o.is(i, pipeRow):
		for o.is(i-1, pipeRow) {
			i--
		}
		keep[i] = true
	case !o.is(i, snapshot.Heading) && !o.is(i, snapshot.Item) && !o.isTable(i):
		for j := i - 1; j > parent; j-- {
			if o.parents[j] == parent && o.is(j, snapshot.Heading) {
				keep[j] = true
				return
			}
		}
	}
}

func (o *outline) is(i int, kind snapshot.Kind) bool { return i >= 0 && o.lines[i].Kind == kind }

func (o *outline) isTable(i int) bool { return o.is(i, snapshot.Table) && o.ends[i] > i+1 }

// isCaption reports whether a line is a few words that may introduce the next.
func isCaption(line snapshot.Line) bool {
	return len(strings.TrimLeft(line.Text, " ")) <= captionBytes && !line.HasRef() && line.Kind != pipeRow
}
