package markdown

import (
	"regexp"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// An EntryKind says how a document marks an [Entry].
type EntryKind uint8

// The kinds of entry.
const (
	Term      EntryKind = iota // of a definition list
	Section                    // under a heading
	Row                        // of a table, named by its first cell
	Paragraph                  // or list item, that opens with code or bold text; or prototypes under a heading
	Parameter                  // a term in italics, which stands for a value
)

// An Entry is a part of a chunk that opens with the name of what it describes.
type Entry struct {
	Kind EntryKind
	// Label is the term, heading, cell or opening words as plain text, with a line for each name.
	Label string
	// Chunk is the passage from that name on; for a row, the row with its header.
	Chunk Chunk
}

// Entries lists the entries that begin in the chunk. A name that only links elsewhere,
// as in an index or a table of contents, opens none.
func Entries(c Chunk) (entries []Entry) {
	add := func(kind EntryKind, label string, start, end int, before string) {
		if start < c.Repeated || label == "" || kind != Paragraph && pointsElsewhere(label) {
			return
		}
		var lines []string
		for line := range strings.Lines(label) {
			lines = append(lines, plainLine(strings.TrimSpace(line), false))
		}
		shift := c.Start - c.Repeated
		part := Chunk{before + c.Text[start:end], c.Heading, start + shift, min(c.End, end+shift), len(before)}
		entries = append(entries, Entry{kind, strings.Join(lines, "\n"), part})
	}
	all := blockList(c.Text)
	for i, b := range all {
		switch text := b.text(c.Text); b.kind {
		case term:
			add(kindOfTerm(text, all[i+1].text(c.Text)), text, b.start, len(c.Text), "")
		case heading:
			_, title := headingOf(text)
			add(Section, title, b.start, len(c.Text), "")
		case table:
			for start, end := range b.rows(c.Text) {
				before, _ := b.frame(start, end)
				add(Row, firstCell(c.Text[start:end]), start, end, before)
			}
		case prose:
			if b.isSignature(c.Text) || !b.marked() && isAllCode(text) {
				add(Term, text, b.start, len(c.Text), "")
			} else if !b.defines && !pointsElsewhere(opening(text)) {
				add(Paragraph, opening(text), b.start, len(c.Text), "")
			}
		case code:
			if i > 0 && all[i-1].kind == heading {
				add(Paragraph, prototypes(text), all[i-1].start, len(c.Text), "")
			}
		}
	}
	return entries
}

func kindOfTerm(text, definition string) EntryKind {
	if opensWithLink(text) && strings.HasSuffix(definition, ".") {
		return Paragraph // it is described here, and perhaps defined where it leads
	}
	inside, opens := strings.CutPrefix(text, "*")
	if opens && strings.IndexByte(inside, '*') == len(inside)-1 {
		return Parameter
	}
	return Term
}

var prototype = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(?:\w+[ *&]+)+(\w+ ?\()`) })

// prototypes returns the functions that a listing declares, as code with a line for each.
func prototypes(listing string) string {
	var names []string
	for _, m := range prototype().FindAllStringSubmatch(listing, -1) {
		names = append(names, "`"+m[1]+")`")
	}
	return strings.Join(names, "\n")
}

// pointsElsewhere recognises a line of an index or of a table of contents: a link,
// or plain words and then a link. A signature may link to its types.
func pointsElsewhere(label string) bool {
	return opensWithLink(label) || strings.Contains(label, ", [") && strings.Contains(label, "](") && !strings.Contains(label, "`")
}

// firstCell returns the first line of a row's first cell, and any further signatures below it.
func firstCell(row string) string {
	cell, _, _ := strings.Cut(strings.TrimLeft(row, "| "), " |")
	lines, names := strings.Split(cell, "<br>"), 1
	for names < len(lines) && strings.HasPrefix(lines[names], "`") {
		names++
	}
	return strings.Join(lines[:names], "\n")
}

// opening returns the code or bold text with which a paragraph opens.
func opening(text string) string {
	if strings.HasPrefix(text, "`") {
		return text[:codeSpanLength(text)]
	}
	if bold, ok := strings.CutPrefix(text, "**"); ok && strings.Contains(bold, "**") {
		return text[:strings.Index(bold, "**")+len("****")]
	}
	return ""
}

// isAllCode recognises terms that have no definition of their own: each line is one code span.
func isAllCode(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "`") || codeSpanLength(line) < len(line) {
			return false
		}
	}
	return true
}

// isCaption recognises a short paragraph in bold, which serves as a heading.
func (b block) isCaption(markdown string) bool {
	text := b.text(markdown)
	bold := strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**")
	return bold && b.kind == prose && b.column == b.indent && len(text) < chunkScrap
}

var spelledAsCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w_\w|\w\(|(?m:;\** *$)`) })

// isBoldName recognises a paragraph in bold that is spelled as code, with which a plain manual opens an entry.
func (b block) isBoldName(markdown string) bool {
	text := b.text(markdown)
	emphasised := strings.HasPrefix(text, "**") && strings.HasSuffix(strings.TrimRight(text, "; "), "*") && len(text) < 2*chunkScrap
	if !emphasised || b.kind != prose || b.marked() {
		return false
	}
	return spelledAsCode().MatchString(text) && !isStatement(text)
}

// isStatement tells a sentence in bold, or words that lead into the next, from a name.
func isStatement(text string) bool {
	return strings.ContainsRune(".:?!。", chars.Last(strings.TrimRight(text, "*")))
}

// isSignature recognises a paragraph that is a name, in bold or in code with its parameters, and no sentence.
func (b block) isSignature(markdown string) bool {
	if b.isBoldName(markdown) {
		return true
	}
	text := b.text(markdown)
	if b.kind != prose || b.marked() || !strings.HasPrefix(text, "`") {
		return false
	}
	after := strings.TrimLeft(text[codeSpanLength(text):], " ")
	return strings.HasPrefix(after, "(") && !strings.ContainsRune(".:。", chars.Last(text))
}

// Paragraphs returns the paragraphs, list items and rows of the chunk as plain text, a short one
// joined to the one before it. Signatures and captions are left out. Only a chunk that has
// none of these gives its code.
func Paragraphs(c Chunk) []string {
	var said, listed []string
	add := func(text string) {
		if last := len(said) - 1; last >= 0 && min(len(text), len(said[last])) < chunkScrap/4 {
			said[last] += " " + text
		} else {
			said = append(said, text)
		}
	}
	for _, b := range blockList(c.Text) {
		switch b.kind {
		case prose:
			if named := b.end <= c.Repeated || b.isSignature(c.Text) || b.isCaption(c.Text); !named {
				add(plainLine(chars.Squeeze(b.text(c.Text)), false))
			}
		case table:
			for start, end := range b.rows(c.Text) {
				add(strings.Join(Cells(withoutSignature(c.Text[start:end])), " "))
			}
		case code:
			listed = append(listed, chars.Squeeze(Plain(b.text(c.Text))))
		case heading, term:
		}
	}
	if len(said) == 0 {
		return listed
	}
	return said
}

// withoutSignature cuts a signature down to its name, in a row that goes on to describe it.
func withoutSignature(row string) string {
	cells := strings.TrimLeft(row, "| ")
	signature := strings.ReplaceAll(firstCell(row), "\n", "<br>")
	description, below := strings.CutPrefix(cells, signature+"<br>")
	if name := opening(signature); below && strings.HasPrefix(name, "`") {
		return "| " + name + ": " + description
	}
	return row
}
