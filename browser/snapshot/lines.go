package snapshot

import (
	"slices"
	"strings"
)

// A Kind is the part that a line plays in the tree.
type Kind string

// The kinds that say how a line belongs with its neighbours. A line may have another.
const (
	Heading Kind = "heading"
	Item    Kind = "item"  // of a list, or a card
	Table   Kind = "table" // its rows stand under it
	Main    Kind = "main"  // the main landmark, if it has no name

	kindText  Kind = "text"
	kindGroup Kind = "group"
	kindRow   Kind = "row"
	kindFrame Kind = "frame"
)

// A Line is one line of a snapshot's text, with what is known of it.
type Line struct {
	// Text starts with Depth spaces.
	Text  string
	Depth int
	Kind  Kind
	// Headers is set for a table whose line names its columns.
	Headers bool

	refs     []string
	rowCount string
}

// Lines returns those of [Snapshot.String] if full is set, and otherwise those of [Snapshot.Compact].
func (s *Snapshot) Lines(full bool) []Line {
	lines := make([]Line, len(s.lines))
	for i, l := range s.lines {
		line := Line{Text: l.format(full), Kind: l.Kind, Headers: l.hasHeaders()}
		line.Depth = len(line.Text) - len(strings.TrimLeft(line.Text, " ")) // a line of a listing adds its own
		for _, part := range l.Parts {
			if part.Ref != "" {
				line.refs = append(line.refs, part.Ref)
			}
		}
		switch {
		case l.isMain():
			line.Kind = Main
		case l.Kind == Table && len(l.Parts) > 0:
			line.rowCount = strings.Join(l.Parts[0].States, " ")
		}
		lines[i] = line
	}
	return lines
}

// Join returns the text of lines.
func Join(lines []Line) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return strings.Join(texts, "\n")
}

// HasRef reports whether the line has something to act on.
func (l Line) HasRef() bool { return len(l.refs) > 0 }

// Shows reports whether the line has the element with that ref.
func (l Line) Shows(ref string) bool {
	return slices.Contains(l.refs, ref) && strings.Contains(l.Text, refMark(ref))
}

// Words is Text without what the snapshot adds to the page's words, and a search must not hit: refs and the count of rows.
func (l Line) Words() string {
	var added []string
	for _, ref := range l.refs {
		added = append(added, refMark(ref), " ")
	}
	if l.rowCount != "" {
		added = append(added, " "+l.rowCount, " ")
	}
	if added == nil {
		return l.Text
	}
	return strings.NewReplacer(added...).Replace(l.Text)
}

// ShowsTitle reports whether a heading of the first level starts with the page's title.
func (s *Snapshot) ShowsTitle() bool {
	return slices.ContainsFunc(s.lines, func(l treeLine) bool {
		return l.isTitle() && strings.HasPrefix(treeLine{Parts: l.Parts[1:]}.format(false), s.Title)
	})
}
