package block

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A style is inline markup. Its sign surrounds the text in Markdown.
type style struct{ sign string }

var (
	strong   = &style{"**"}
	emphasis = &style{"*"}
	struck   = &style{"~~"}
	link     = &style{"["}
)

// A mark is a style in force. It opens at the first character that it covers, closes at the
// end of each block and opens again in the next.
type mark struct {
	style *style
	open  bool
	start int // in text, when opened
	link  Link
	uses  int
	label string // the link's first text
}

type gap uint8

const (
	gapNone gap = iota
	gapSpace
	gapLine
)

// A line gathers one block's text and Markdown side by side, collapsing white space.
type line struct {
	text, markdown []byte
	block          Block
	marks          []mark
	gap            gap
	controls       int
	task           string
	lineStart      int // in markdown

	// The style, or the code span, that ended at closedAt can be continued.
	closed   *style
	closedAt int
	lastCode string
	codeFrom int
	codeEnd  int
}

func (l *line) space() { l.gap = max(l.gap, gapSpace) }

func (l *line) lineBreak() { l.gap = gapLine }

func (l *line) has(s *style) bool {
	for i := range l.marks {
		if l.marks[i].style == s {
			return true
		}
	}
	return false
}

func (l *line) push(m mark) { l.marks = append(l.marks, m) }

// pop ends the innermost mark and returns its text if it is a link.
func (l *line) pop() string {
	m := &l.marks[len(l.marks)-1]
	l.close(m)
	l.marks = l.marks[:len(l.marks)-1]
	return m.label
}

// begin writes the pending gap and opens pending marks before count more characters.
func (l *line) begin(count int) {
	if len(l.markdown) > 0 && l.gap != gapNone {
		inText, inMarkdown := " ", " "
		if l.gap == gapLine {
			inText, inMarkdown = "\n", "  \n"
			l.lineStart = len(l.markdown) + len(inMarkdown)
		}
		if len(l.text) > 0 {
			l.text = append(l.text, inText...)
		}
		l.markdown = append(l.markdown, inMarkdown...)
	}
	l.gap = gapNone
	l.block.Size += count
	if l.controls > 0 {
		l.block.Control += count
	}
	for i := range l.marks {
		m := &l.marks[i]
		switch m.style {
		case link:
			l.block.Linked += count
		case strong:
			l.block.Strong += count
		case emphasis:
			l.block.Emphasized += count
		}
		if !m.open {
			l.open(m)
		}
	}
}

// maxLinkUses is the number of blocks inside one anchor that repeat its address.
const maxLinkUses = 2

func (m *mark) shown() bool { return m.style != link || m.link.URL != "" && m.uses < maxLinkUses }

func (l *line) open(m *mark) {
	m.open, m.start = true, len(l.text)
	if m.style == struck {
		l.text = append(l.text, m.style.sign...)
	}
	switch {
	case !m.shown():
	case l.closed == m.style && l.closedAt == len(l.markdown):
		l.markdown = l.markdown[:len(l.markdown)-len(m.style.sign)]
		l.closed = nil
	default:
		if last := len(l.markdown) - 1; m.style == link && last >= 0 && l.markdown[last] == '!' {
			l.markdown = append(l.markdown[:last], `\!`...)
		}
		l.markdown = append(l.markdown, m.style.sign...)
	}
}

func (l *line) close(m *mark) {
	if !m.open {
		return
	}
	m.open = false
	if m.style != link {
		if m.style == struck {
			l.text = append(l.text, m.style.sign...)
		}
		l.markdown = append(l.markdown, m.style.sign...)
		l.closed, l.closedAt = m.style, len(l.markdown)
		return
	}
	m.link.Text = strings.TrimSpace(string(l.text[m.start:]))
	if m.label == "" {
		m.label = m.link.Text
	}
	l.block.Links = append(l.block.Links, m.link)
	if m.shown() {
		l.markdown = append(l.markdown, "]("+destination(m.link.URL)+")"...)
	}
	m.uses++
}

// write adds page text and reports whether any of it was visible.
func (l *line) write(text string) (wrote bool) {
	start, mathEnd := -1, 0
	word := func(end int) {
		if start < 0 {
			return
		}
		w := text[start:end]
		l.begin(utf8.RuneCountInString(w))
		l.text = append(l.text, w...)
		if start >= mathEnd {
			mathEnd = texEnd(text, start, end)
		}
		if start < mathEnd {
			l.markdown = append(l.markdown, w...)
		} else {
			alone := start > 0 && end < len(text) && text[start-1] == ' ' && text[end] == ' '
			l.markdown = escape(l.markdown, w, position{first: len(l.markdown) == l.lineStart, alone: alone, inLink: l.has(link)})
		}
		start, wrote = -1, true
	}
	for i, r := range text {
		switch {
		case r > ' ' && r < 0x7f:
			if start < 0 {
				start = i
			}
		case unicode.IsSpace(r):
			word(i)
			l.space()
		case isInvisible(r):
			word(i)
		case start < 0:
			start = i
		}
	}
	word(len(text))
	return wrote
}

// cutText takes back the plain text from size on, and leaves the Markdown.
func (l *line) cutText(size int) {
	l.text = l.text[:size]
	for i := range l.marks {
		l.marks[i].start = min(l.marks[i].start, size)
	}
}

// isInvisible covers controls, soft hyphens, zero-width spaces and the tag characters in which
// text can be smuggled. Joiners stay: scripts and emoji need them.
func isInvisible(r rune) bool {
	widthless, tag := r == 0xad || r == 0x200b || r == 0x2060 || r == 0xfeff, 0xe0000 <= r && r <= 0xe007f
	return unicode.IsControl(r) || widthless || tag
}

// literal adds notation of our own, which Markdown must not escape.
func (l *line) literal(text string) {
	l.begin(size(text))
	l.text = append(l.text, text...)
	l.markdown = append(l.markdown, text...)
}

func (l *line) code(text string) {
	l.begin(size(text))
	l.block.Monospace += size(text)
	l.text = append(l.text, text...)
	// Two spans that touch would read as one with backticks inside.
	if l.codeEnd > 0 && l.codeEnd == len(l.markdown) {
		if len(l.lastCode) > 1000 {
			l.markdown = append(l.markdown, ' ')
		} else {
			l.markdown, text = l.markdown[:l.codeFrom], l.lastCode+text
		}
	}
	l.lastCode, l.codeFrom = text, len(l.markdown)
	fence := strings.Repeat("`", longestRun(text, '`')+1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	l.markdown = append(l.markdown, fence+text+fence...)
	l.codeEnd = len(l.markdown)
}

func (l *line) image(alt, source string) {
	if len(l.markdown) > 0 && l.gap != gapNone {
		l.markdown = append(l.markdown, ' ')
	}
	l.block.Images++
	l.markdown = escape(append(l.markdown, "!["...), alt, position{inLink: true})
	l.markdown = append(l.markdown, "]("+destination(source)+")"...)
}

// take returns the block gathered so far, or nil if there is none, and starts the next.
func (l *line) take() *Block {
	for i := len(l.marks) - 1; i >= 0; i-- {
		l.close(&l.marks[i])
	}
	var b *Block
	if len(l.markdown) > 0 {
		b = new(Block)
		*b = l.block
		b.Text = string(l.text)
		b.Markdown = b.Text
		if l.task != "" || !bytes.Equal(l.text, l.markdown) {
			b.Markdown = l.task + string(l.markdown)
		}
	}
	*l = line{text: l.text[:0], markdown: l.markdown[:0], marks: l.marks, controls: l.controls}
	return b
}

func size(text string) int {
	count := 0
	for _, r := range text {
		if r > ' ' {
			count++
		}
	}
	return count
}
