package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// A Heading has the fields of extract.Heading.
type Heading struct {
	Level  int
	Text   string
	Offset int
}

// Outline lists the headings of a Markdown document, in order.
func Outline(markdown string) []Heading {
	var outline []Heading
	for _, b := range blockList(markdown) {
		if b.kind == heading {
			level, title := headingOf(b.text(markdown))
			outline = append(outline, Heading{level, headingText(title), b.start})
		}
	}
	return outline
}

// A Part has the fields of extract.Part.
type Part struct {
	Text        string
	Start, Next int
}

// Window returns a part of a document, with the fences or the header that it needs.
func Window(markdown string, offset, maxChars int) Part {
	start := min(max(offset, 0), len(markdown))
	for n := 1; n < utf8.UTFMax && start-n >= 0; n++ {
		if _, size := utf8.DecodeRuneInString(markdown[start-n:]); size > n {
			start -= n
			break
		}
	}
	rest := markdown[start:]
	end := start + cutBefore(rest, chars.Advance(rest, max(maxChars, 1)))
	var before, after string
	var previous block
	for _, b := range blockList(markdown) {
		if b.start >= end {
			break
		}
		if b.start < start && start < b.end {
			before, _ = b.frame(start, end)
		}
		if end < b.end {
			_, after = b.frame(start, end)
		}
		previous = b
	}
	// A heading or a term belongs with the text below it.
	if previous.leads() && end < len(markdown) && previous.start > (start+end)/2 {
		end = previous.start
	}
	part := Part{Text: markdown[start:end], Start: start}
	if after != "" {
		part.Text = strings.TrimSuffix(part.Text, "\n")
	}
	part.Text = before + part.Text + after
	if end < len(markdown) {
		part.Next = end
	}
	return part
}

// EntryEnd returns where the definition ends whose term stands at offset, or 0 if no term does.
func EntryEnd(markdown string, offset int) int {
	var entry *scope
	for _, b := range blockList(markdown) {
		switch {
		case entry != nil && !entry.holds(b):
			return b.start
		case entry == nil && b.end > offset && b.kind != term:
			return 0
		case entry == nil && b.end > offset:
			entry = &scope{block: b}
		}
	}
	if entry == nil {
		return 0
	}
	return len(markdown)
}
