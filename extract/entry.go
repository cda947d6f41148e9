package extract

import "strings"

// An EntryKind says how a document marks an [Entry].
type EntryKind uint8

// The kinds of entry.
const (
	Term      EntryKind = iota // of a definition list
	Section                    // under a heading
	Row                        // of a table, named by its first cell
	Paragraph                  // or list item, that opens with code or bold text
)

// An Entry is a part of a chunk that opens with the name of what it describes.
type Entry struct {
	Kind EntryKind
	// Label is the term, heading, cell or opening words as plain text, with a line for each name.
	Label string
	// Chunk is the passage from that name on; for a row, the row with its header.
	Chunk Chunk
}

// Entries lists the entries that begin in the chunk. A name that links elsewhere,
// as in an index or a table of contents, opens none.
func (c Chunk) Entries() (entries []Entry) {
	add := func(kind EntryKind, label string, start, end int, before string) {
		if start < c.Repeated || label == "" || opensWithLink(label) {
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
	for _, b := range blockList(c.Text) {
		switch text := b.text(c.Text); b.kind {
		case term:
			add(Term, text, b.start, len(c.Text), "")
		case heading:
			_, title := headingOf(text)
			add(Section, title, b.start, len(c.Text), "")
		case table:
			for start, end := range b.rows(c.Text) {
				before, _ := b.frame(start, end)
				add(Row, firstCell(c.Text[start:end]), start, end, before)
			}
		case prose:
			if kind, label := opening(text); !b.defines {
				add(kind, label, b.start, len(c.Text), "")
			}
		case code:
		}
	}
	return entries
}

// firstCell returns the first line of a row's first cell.
func firstCell(row string) string {
	row = strings.TrimLeft(row, "| ")
	cell, _, _ := strings.Cut(row, " |")
	cell, _, _ = strings.Cut(cell, "<br>")
	return cell
}

// opening returns the code or bold text with which a paragraph opens. With nothing
// after it, that is a term which has no definition of its own.
func opening(text string) (EntryKind, string) {
	label := ""
	if strings.HasPrefix(text, "`") {
		label = text[:codeSpanLength(text)]
	} else if bold, ok := strings.CutPrefix(text, "**"); ok && strings.Contains(bold, "**") {
		label = text[:strings.Index(bold, "**")+len("****")]
	}
	bare := strings.HasPrefix(text, "`") && strings.HasSuffix(text, "`") && strings.Count(text, "`") == 2*(strings.Count(text, "\n")+1)
	if bare {
		return Term, text
	}
	return Paragraph, label
}
