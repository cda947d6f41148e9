package extract

import (
	"iter"
	"strings"
)

type blockKind uint8

const (
	prose blockKind = iota
	heading
	code
	table
)

// A block is a paragraph, list, heading, fenced code block or table.
type block struct {
	kind       blockKind
	start, end int
	// head is what a later piece must repeat to be understood: the line that
	// opens a code block, or a table's header and rule.
	head string
}

// fenceAfter returns the code fence that is open after line, given the one open before it.
func fenceAfter(open, line string) string {
	line = strings.TrimLeft(line, " \t")
	if open != "" {
		if line = strings.TrimLeft(line, "> "); strings.HasPrefix(line, open) && strings.Trim(line, open[:1]+" \t\r\n") == "" {
			return ""
		}
		return open
	}
	// A fence may open inside a list item or a block quote.
	line = strings.TrimLeft(line, "0123456789.-*> ")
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

func blocks(markdown string) iter.Seq[block] {
	return func(yield func(block) bool) {
		var current block
		at, lines, fence := 0, 0, ""
		for line := range strings.Lines(markdown) {
			start, body := at, strings.TrimRight(line, " \t\r\n")
			at += len(line)
			inside := fence != ""
			fence = fenceAfter(fence, line)
			kind := prose
			if level, _ := headingOf(body); inside || fence != "" {
				kind = code
			} else if level > 0 {
				kind = heading
			} else if strings.HasPrefix(body, "|") {
				kind = table
			}
			if lines > 0 && !inside && (body == "" || kind != current.kind || kind == heading || kind == code) {
				if !yield(current) {
					return
				}
				lines = 0
			}
			if body == "" {
				continue
			}
			if lines++; lines == 1 {
				current = block{kind: kind, start: start}
			}
			current.end = start + len(body)
			if kind == code && lines == 1 || kind == table && lines == 2 && strings.Trim(body, "|-: ") == "" {
				current.head = markdown[current.start:current.end]
			}
		}
		if lines > 0 {
			yield(current)
		}
	}
}

// maxHead is the longest table header or fence line, in bytes, that is repeated.
const maxHead = 600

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
		after = "\n" + fenceAfter("", b.head)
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
