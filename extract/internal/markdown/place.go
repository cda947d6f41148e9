package markdown

import (
	"iter"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

// A scope is a heading or a term, while the text below it lasts.
type scope struct {
	block
	level int    // of a heading, or of a name in bold
	name  string // as plain text
	// apart is set on a term whose definition is a passage of its own.
	apart bool
}

func (s scope) holds(b block) bool {
	if s.kind == term && s.level == 0 {
		return b.indent > s.column || b.defines && b.indent == s.column
	}
	return b.indent >= s.column
}

func (b block) leads() bool { return b.kind == heading || b.kind == term }

// A trail is the headings and terms above a block, the outermost first.
type trail []scope

// leave returns the part of the trail that still holds at b.
func (t trail) leave(markdown string, b block) trail {
	level := 0
	if b.kind == heading {
		level, _ = headingOf(b.text(markdown))
	} else if b.isBoldName(markdown) || b.isCaption(markdown) && !isStatement(b.text(markdown)) {
		level = boldLevel
	}
	ends := func(s scope) bool { return !s.holds(b) || level > 0 && s.level >= level && s.column == b.column }
	if i := slices.IndexFunc(t, ends); i >= 0 {
		return t[:i]
	}
	return t
}

const (
	// maxTrail bounds the nesting that is followed.
	maxTrail = 16
	// boldLevel ranks a name in bold below every heading.
	boldLevel = 7
)

// enter returns the trail below b.
func (t trail) enter(markdown string, b block) trail {
	s := scope{block: b}
	if b.isBoldName(markdown) {
		s.kind, s.level, s.apart = term, boldLevel, true
	}
	switch s.kind {
	case heading:
		var title string
		s.level, title = headingOf(b.text(markdown))
		s.name = headingText(title)
	case term:
		var names []string
		for line := range strings.Lines(b.text(markdown)) {
			names = append(names, chars.Squeeze(plainLine(line, false)))
		}
		s.name = strings.Join(names, "\n")
	default:
		return t
	}
	return append(t[:min(len(t), maxTrail-1)], s)
}

// A Place is a paragraph, list item, code block, table row, heading or term of
// a Markdown document, with what it stands under. The names are plain text.
type Place struct {
	// Headings and Terms are those above it, the outermost first. A term with
	// several names has a line for each.
	Headings, Terms []string
	// Columns is the header of the table, for a row.
	Columns    []string
	Start, End int
}

// Places yields the places of a document, in order.
func Places(markdown string) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		var above trail
		for _, b := range blockList(markdown) {
			above = above.leave(markdown, b)
			p := Place{Start: b.start, End: b.end}
			for _, s := range above {
				if s.kind == heading {
					p.Headings = append(p.Headings, s.name)
				} else {
					p.Terms = append(p.Terms, s.name)
				}
			}
			above = above.enter(markdown, b)
			if b.kind != table {
				if !yield(p) {
					return
				}
				continue
			}
			header, _, _ := strings.Cut(b.head, "\n")
			p.Columns = Cells(header)
			for p.Start, p.End = range b.rows(markdown) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// Cells returns the cells of a table's row as plain text.
func Cells(row string) []string {
	cells := strings.Split(plainLine(strings.TrimSpace(row), false), "\t")
	if len(cells) < 3 {
		return nil
	}
	cells = cells[1 : len(cells)-1]
	for i, cell := range cells {
		cells[i] = chars.Squeeze(cell)
	}
	return cells
}

// IsItem reports whether a block is an item of a list.
func IsItem(block string) bool { return marginOf(block).marked() && !marginOf(block).defines }
