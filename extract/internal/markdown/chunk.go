package markdown

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// Sizes of a chunk, in characters; a Chinese or Japanese one counts as three,
// and the address of a link as none.
const (
	chunkTarget = 1000 // short blocks are joined up to this
	chunkLimit  = 1500 // a longer block is cut; code may be twice as long
	chunkScrap  = 200  // less than this says too little to stand alone
)

// A Chunk has the fields of extract.Chunk.
type Chunk struct {
	Text, Heading        string
	Start, End, Repeated int
}

// Chunks cuts a document into passages.
func Chunks(markdown string) []Chunk {
	if chunks := jsonChunks(markdown); chunks != nil {
		return chunks
	}
	c := chunker{markdown: markdown, lead: -1}
	all := blockList(markdown)
	for i, b := range all {
		c.add(b, all[min(i+1, len(all)-1)])
	}
	if c.lead >= 0 {
		c.gather(all[len(all)-1].start, all[len(all)-1].end, 0)
	}
	c.flush()
	return c.chunks
}

type chunker struct {
	markdown string
	chunks   []Chunk
	above    trail
	// lead is where the headings and terms begin that wait for their text, or -1.
	lead, leadSize int

	// Of the chunk being gathered:
	open       bool
	start, end int
	size       int
	under      trail
}

func (c *chunker) add(b, next block) {
	still := c.above.leave(c.markdown, b)
	leavesEntry := slices.ContainsFunc(c.above[len(still):], func(s scope) bool { return s.apart || s.kind == heading })
	apart := b.kind == term && c.standsApart(b, next, still)
	signature := b.isSignature(c.markdown)
	if leavesEntry || apart || signature || b.kind == heading {
		c.flush()
	}
	c.above = still.enter(c.markdown, b)
	size := c.measure(b.start, b.end)
	if apart {
		c.above[len(c.above)-1].apart = true
	}
	if (b.leads() || signature || b.isCaption(c.markdown)) && max(size, c.leadSize) <= chunkLimit {
		if c.lead < 0 {
			c.lead = b.start
		}
		c.leadSize += size
		return
	}
	// Code stays with the sentence that introduces it.
	limit, room := chunkLimit, chunkTarget
	if b.kind == code {
		limit *= 2
		room = limit + chunkScrap
	}
	if c.size >= chunkScrap && c.size+c.leadSize+size > room {
		c.flush()
	}
	if size <= limit {
		c.gather(b.start, b.end, size)
		return
	}
	start := b.start
	for _, end := range c.cuts(b, size) {
		c.gather(start, end, 0)
		c.emit(b.frame(start, end))
		start = end
	}
}

// standsApart tells the entry of a reference or a glossary from a label, such as
// "Returns:" or "Colour", and from a line of a table of contents.
func (c *chunker) standsApart(b, definition block, above trail) bool {
	text := b.text(c.markdown)
	switch {
	case pointsElsewhere(text):
		return false
	case strings.Contains(text, "`"), strings.HasPrefix(strings.TrimLeft(text, `*\`), "-"):
		return true
	}
	nested := slices.ContainsFunc(above, func(s scope) bool { return s.kind == term })
	label := strings.HasSuffix(strings.TrimRight(text, "*"), ":")
	return !label && !nested && (strings.ContainsAny(text, "_.(") || definition.end-definition.start > chunkScrap/4)
}

func opensWithLink(text string) bool {
	text = strings.TrimLeft(text, "*_ ")
	end := closing(text, '[', ']')
	return strings.HasPrefix(text, "[") && end > 0 && targetLength(text[end+1:]) > 0
}

// gather adds a stretch of text to the chunk, with the headings and terms that wait for it.
func (c *chunker) gather(start, end, size int) {
	if !c.open {
		c.open, c.start, c.under = true, start, slices.Clone(c.above)
		if c.lead >= 0 {
			c.start = c.lead
		}
	}
	c.end, c.size, c.lead, c.leadSize = end, c.size+c.leadSize+size, -1, 0
}

// cuts returns the ends of even pieces of a long block. A table is cut between its rows.
func (c *chunker) cuts(b block, size int) (ends []int) {
	step := (b.end - b.start) / (size/chunkTarget + 1) * 5 / 4
	for at := b.start; at < b.end; {
		end := b.end
		if b.end-at > step*6/5 {
			limit := at + step
			for n := 0; n < utf8.UTFMax && !utf8.RuneStart(c.markdown[limit]); n++ {
				limit--
			}
			end = at + cutBefore(c.markdown[at:b.end], limit-at)
		}
		if b.kind == table {
			first := max(at, b.start+len(b.head)) + 2
			if row := c.markdown[min(first, b.end):b.rowEnd(c.markdown, first)]; isEntryRow(row) {
				end = first
			}
			end = b.rowEnd(c.markdown, max(end, first))
		}
		ends, at = append(ends, end), end
	}
	return ends
}

// isEntryRow recognises a row that describes a name at some length, as in a table of functions.
func isEntryRow(row string) bool {
	return len(row) > chunkScrap/2 && strings.HasPrefix(strings.TrimLeft(row, "| "), "`")
}

// rowEnd moves a cut in a table to the end of its row, unless the row is very long.
func (b block) rowEnd(markdown string, cut int) int {
	reach := min(b.end, cut+2*chunkLimit)
	if i := strings.IndexByte(markdown[min(cut-1, reach):reach], '\n'); i >= 0 {
		return cut + i
	}
	if reach == b.end {
		return b.end
	}
	return cut
}

func (c *chunker) flush() {
	if c.open {
		c.emit("", "")
	}
}

func (c *chunker) emit(before, after string) {
	c.open, c.size = false, 0
	text := strings.TrimRight(c.markdown[c.start:c.end], " \r\n")
	if text == "" {
		return
	}
	var path []string
	terms := ""
	for _, s := range c.under {
		if s.kind == heading || s.apart {
			path, terms = append(path, s.title()), ""
		}
		if s.kind == term && s.start < c.start && s.end-s.start <= maxHead {
			terms += strings.Repeat(" ", s.column) + s.text(c.markdown) + "\n\n"
		}
	}
	before = terms + before
	c.chunks = append(c.chunks, Chunk{before + text + after, strings.Join(path, " > "), c.start, c.start + len(text), len(before)})
}

// title is a heading, or the names of a term without their parameters.
func (s scope) title() string {
	if s.kind == heading {
		return s.name
	}
	var names []string
	for line := range strings.Lines(s.name) {
		for _, opener := range []string{"(", " {", " ["} {
			if i := strings.Index(line, opener); i > 0 {
				line = line[:i]
			}
		}
		names = append(names, strings.TrimSpace(line))
	}
	return clipped(strings.Join(slices.Compact(names), ", "), 80)
}

func (c *chunker) measure(start, end int) int {
	text := c.markdown[start:end]
	return max(weigh(WithoutAddresses(text)), len(text)/8)
}

func weigh(text string) int {
	n := 0
	for _, r := range text {
		if n++; chars.IsIdeographic(r) {
			n += 2
		}
	}
	return n
}

func headingText(title string) string { return clipped(chars.Squeeze(plainLine(title, false)), 120) }

func clipped(text string, n int) string {
	if end := chars.Advance(text, n); end < len(text) {
		return text[:end] + "…"
	}
	return text
}
