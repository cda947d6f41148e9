// Package markdown reads the structure of a Markdown document: its blocks, passages and entries, and its plain text.
// It keeps byte offsets, and takes any piece of a document, which a parser would not.
package markdown

import (
	"iter"
	"slices"
	"strings"
)

type blockKind uint8

const (
	prose blockKind = iota
	heading
	code
	table
	term // the lines above a definition, which opens with ": "
)

// A block is a paragraph, list item, heading, term, fenced code block or table.
type block struct {
	kind       blockKind
	start, end int
	margin
	// head is what a later piece must repeat to be understood: the line that
	// opens a code block, or a table's header and rule.
	head string
}

// A margin is what stands before the text of a line.
type margin struct {
	indent  int  // spaces
	column  int  // where the text begins, after those and any markers
	defines bool // the first marker opens a definition
}

func (m margin) marked() bool { return m.column > m.indent }

func marginOf(line string) margin {
	text := strings.TrimLeft(line, " \t")
	m := margin{indent: len(line) - len(text), defines: strings.HasPrefix(text, ": ")}
	for n := markerLength(text); n > 0; n = markerLength(text) {
		text = strings.TrimLeft(text[n:], " ")
	}
	m.column = len(line) - len(text)
	return m
}

// markerLength measures the marker of a list item or a definition with which text begins.
func markerLength(text string) int {
	rest, signs := strings.TrimLeft(text, "0123456789"), ".)"
	if rest == text {
		signs = "-*+:"
	}
	if len(rest) < 2 || rest[1] != ' ' || strings.IndexByte(signs, rest[0]) < 0 {
		return 0
	}
	return len(text) - len(rest) + 2
}

// text returns the block without the margin of its first line.
func (b block) text(markdown string) string { return markdown[b.start+b.column : b.end] }

// fenceAfter returns the code fence that is open after line, given the one open before it.
func fenceAfter(open, line string) string {
	line = strings.TrimLeft(line, " \t")
	if open != "" {
		if line = strings.TrimLeft(line, "> "); strings.HasPrefix(line, open) && strings.Trim(line, open[:1]+" \t\r\n") == "" {
			return ""
		}
		return open
	}
	// A fence may open inside a list item, a definition or a block quote.
	line = strings.TrimLeft(line, "0123456789.-*:> ")
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, line[:1]) {
		return ""
	}
	return line[:len(line)-len(info)]
}

// headingOf returns the level and text of a "## Heading" line, or level 0.
func headingOf(line string) (int, string) {
	text := strings.TrimLeft(line, "#")
	level := len(line) - len(text)
	if level == 0 || level > 6 || !strings.HasPrefix(text, " ") {
		return 0, ""
	}
	return level, text
}

// A Block is a paragraph, list item, heading, term, fenced code block or table.
type Block struct {
	Text string
	// Headed is set on a heading, and on a table that has a header.
	Code, Headed bool
}

// Blocks cuts a document into its blocks.
func Blocks(markdown string) (all []Block) {
	for _, b := range blockList(markdown) {
		all = append(all, Block{markdown[b.start:b.end], b.kind == code, b.kind == heading || b.kind == table && b.head != ""})
	}
	return all
}

// blockList cuts a document into its blocks.
func blockList(markdown string) []block {
	var all []block
	var columns []int // where the text of each open list item or definition begins
	at, lines, fence := 0, 0, ""
	for line := range strings.Lines(markdown) {
		start, body := at, strings.TrimRight(line, " \t\r\n")
		at += len(line)
		inside := fence != ""
		if fence = fenceAfter(fence, line); body == "" {
			if !inside {
				lines = 0
			}
			continue
		}
		if !inside {
			next := block{start: start, margin: marginOf(body)}
			columns = next.nestIn(columns)
			next.kind = kindOf(body[next.column:], fence != "", next.column == 0 || slices.Contains(columns, next.column))
			if lines == 0 || !all[len(all)-1].runsOn(next) {
				markTerm(all, next)
				all, lines = append(all, next), 0
			}
		}
		current := &all[len(all)-1]
		current.end = start + len(body)
		if lines++; current.endsHead(lines, body) {
			current.head = strings.Repeat(" ", current.column) + current.text(markdown)
		}
	}
	return all
}

// nestIn returns the columns of the containers that are open after a line with this margin.
func (m margin) nestIn(columns []int) []int {
	for len(columns) > 0 && columns[len(columns)-1] > m.indent {
		columns = columns[:len(columns)-1]
	}
	if m.marked() {
		columns = append(columns, m.column)
	}
	return columns
}

// kindOf judges the text of a line. One that is indented for no container's sake is no heading.
func kindOf(text string, opensFence, aligned bool) blockKind {
	switch level, _ := headingOf(text); {
	case opensFence:
		return code
	case level > 0 && aligned:
		return heading
	case strings.HasPrefix(text, "|"):
		return table
	}
	return prose
}

// runsOn reports whether the line that follows b at once belongs to it.
func (b block) runsOn(next block) bool {
	return b.kind == next.kind && (b.kind == prose || b.kind == table) && !next.marked()
}

func (b block) endsHead(lines int, line string) bool {
	isRule := b.kind == table && lines == 2 && strings.Trim(line, "|-: ") == ""
	return isRule || b.kind == code && lines == 1
}

// markTerm makes a term of the last block if next begins its definition.
func markTerm(all []block, next block) {
	if last := len(all) - 1; next.defines && last >= 0 && all[last].kind == prose && all[last].column == next.indent {
		all[last].kind = term
	}
}

// rows yields the start and end of each row of a table, below its header.
func (b block) rows(markdown string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		at := b.start + len(b.head)
		for line := range strings.Lines(markdown[at:b.end]) {
			if row := strings.TrimRight(line, " \r\n"); row != "" && !yield(at, at+len(row)) {
				return
			}
			at += len(line)
		}
	}
}

// maxHead is the longest table header, term or fence line, in bytes, that is repeated.
const maxHead = 1500

// frame returns what must stand before and after markdown[start:end], a piece
// of the block, for it to be read as the same kind of block.
func (b block) frame(start, end int) (before, after string) {
	if b.head == "" || len(b.head) > maxHead {
		return "", ""
	}
	if start >= b.start+len(b.head) {
		before = b.head + "\n"
	}
	if b.kind == code && end < b.end {
		after = "\n" + strings.Repeat(" ", b.column) + fenceAfter("", b.head)
	}
	return before, after
}

// cutBefore returns the best place at which to end a piece of text that may
// run to limit: after a paragraph, a line, a sentence or a word, in that
// order, if one ends in its second half.
func cutBefore(text string, limit int) int {
	if limit >= len(text) {
		return len(text)
	}
	for _, ends := range [][]string{{"\n\n"}, {"\n"}, {". ", "? ", "! ", "。", "！", "？", "। ", "؟ "}, {" ", "，", "、"}} {
		best := 0
		for _, end := range ends {
			if at := strings.LastIndex(text[limit/2:limit], end); at >= 0 {
				best = max(best, limit/2+at+len(end))
			}
		}
		if best > 0 {
			return best
		}
	}
	return limit
}
