package extract

import (
	"strings"
	"unicode/utf8"
)

// Sizes of a chunk, in characters; a Chinese or Japanese one counts as three.
const (
	chunkTarget = 1000 // short blocks are joined up to this
	chunkLimit  = 1500 // a longer block is cut; code may be twice as long
	chunkScrap  = 200  // less than this says too little to stand alone
)

// A Chunk is a passage of a Markdown document that can be read by itself.
type Chunk struct {
	// Text is the passage. A piece of a long table repeats the table's header,
	// and a piece of a long code block has its own fences.
	Text string
	// Heading is the path of headings above it, such as "Install > Linux".
	Heading string
	// Start and End locate it in the document.
	Start, End int
}

// Chunks cuts Markdown into passages of about 1,000 characters, in order. No
// passage spans two sections, and only a long block is ever cut.
func Chunks(markdown string) []Chunk {
	c := chunker{markdown: markdown}
	for b := range blocks(markdown) {
		c.add(b)
	}
	c.flush()
	return c.chunks
}

type chunker struct {
	markdown   string
	chunks     []Chunk
	headings   [6]string
	start, end int  // of the chunk being gathered
	size       int  // its characters
	hasBody    bool // it has more than headings
}

func (c *chunker) add(b block) {
	text := c.markdown[b.start:b.end]
	size, limit := weigh(text), chunkLimit
	if b.kind == code {
		limit *= 2
	}
	// Code stays with the sentence that introduces it.
	room := chunkTarget
	if b.kind == code || c.size < chunkScrap {
		room = limit + chunkScrap
	}
	if b.kind == heading && c.hasBody || c.size >= chunkScrap && c.size+size > room {
		c.flush()
	}
	if b.kind == heading {
		level, title := headingOf(text)
		clear(c.headings[level-1:])
		c.headings[level-1] = headingText(title)
	}
	if c.size == 0 {
		c.start = b.start
	}
	if size > limit {
		c.cut(b, size)
		return
	}
	c.end, c.size, c.hasBody = b.end, c.size+size, c.hasBody || b.kind != heading
}

// cut emits a long block in even pieces; the first takes what was gathered.
func (c *chunker) cut(b block, size int) {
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
		before, after := b.frame(at, end)
		c.end = end
		c.emit(before, after)
		at, c.start = end, end
	}
}

func (c *chunker) flush() {
	if c.size > 0 {
		c.emit("", "")
	}
}

func (c *chunker) emit(before, after string) {
	c.size, c.hasBody = 0, false
	text := strings.TrimRight(c.markdown[c.start:c.end], " \r\n")
	if text == "" {
		return
	}
	var path []string
	for _, h := range c.headings {
		if h != "" {
			path = append(path, h)
		}
	}
	c.chunks = append(c.chunks, Chunk{before + text + after, strings.Join(path, " > "), c.start, c.start + len(text)})
}

func weigh(text string) int {
	n := 0
	for _, r := range text {
		if n++; isIdeographic(r) {
			n += 2
		}
	}
	return n
}

func headingText(title string) string {
	title = squeeze(plainLine(title, false))
	if end := advance(title, 120); end < len(title) {
		return title[:end] + "…"
	}
	return title
}

// advance returns the offset of the character after the first n of text.
func advance(text string, n int) int {
	for i := range text {
		if n--; n < 0 {
			return i
		}
	}
	return len(text)
}
