package snapshot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// How much a compact line shows, in characters and options.
const (
	compactName    = 200
	compactValue   = 200
	compactOptions = 8
	compactCaption = 40
)

// A treeLine is one line of the tree, as page/snapshot.js reports it.
type treeLine struct {
	Depth int
	Kind  Kind
	Parts []linePart

	inMain bool
}

// A linePart is a run of text or, if it has a role, an element.
type linePart struct {
	Text                        string
	Role, Name, Ref, Value, URL string
	Verbatim                    bool // the white space of Text is kept
	Level                       int  // of the heading whose mark Text is
	Submits                     bool // it is the submit button of a form
	States, Options             []string
}

func (l treeLine) hasRef() bool {
	return slices.ContainsFunc(l.Parts, func(p linePart) bool { return p.Ref != "" })
}

// isMain reports whether the line is a main landmark with no name.
func (l treeLine) isMain() bool {
	return l.Kind == kindGroup && l.role() == "main" && l.Parts[0].Name == ""
}

// isTitle reports whether the line is a heading of the first level.
func (l treeLine) isTitle() bool { return len(l.Parts) > 0 && l.Parts[0].Level == 1 }

// controls reduces the line to its elements that have refs.
func (l treeLine) controls() []treeLine {
	if l.Kind == kindGroup || l.Kind == kindFrame {
		return []treeLine{l}
	}
	var kept []linePart
	captioned := l.Kind == kindText || l.Kind == Heading || l.Kind == Table
	var caption string
	for i, part := range l.Parts {
		switch {
		case part.Ref != "" || (i == 0 && l.Kind == Table):
			kept = append(kept, part)
		case !captioned && part.Role == "":
			caption += part.Text
		}
	}
	if l.Kind == kindText {
		lines := make([]treeLine, len(kept))
		for i := range kept {
			lines[i] = treeLine{Depth: l.Depth, Kind: l.Kind, Parts: kept[i : i+1]}
		}
		return lines
	}
	if caption = strings.Trim(caption, " |"); caption != "" {
		kept = slices.Insert(kept, 0, linePart{Text: shorten(caption, compactCaption)})
	}
	l.Parts = kept
	return []treeLine{l}
}

func (l treeLine) format(full bool) string {
	if l.Kind == kindText && len(l.Parts) == 1 && l.Parts[0].Verbatim {
		columns := strings.Split(l.Parts[0].Text, "\t")
		for i, column := range columns {
			columns[i] = defuse(column)
		}
		return strings.Repeat(" ", l.Depth) + strings.Join(columns, "\t")
	}
	var b, text strings.Builder
	if l.Kind == Item {
		b.WriteString("- ")
	}
	// Text is defused a whole run at a time, or a page could assemble a ref from pieces.
	flush := func() {
		run := defuse(text.String())
		text.Reset()
		if run != "" && b.Len() > 0 && !strings.ContainsAny(run[:1], ".,:;)") {
			b.WriteByte(' ')
		}
		b.WriteString(run)
	}
	for _, part := range l.Parts {
		if part.Role == "" {
			text.WriteString(part.Text)
			continue
		}
		flush()
		b.WriteByte(' ')
		part.format(&b, full)
	}
	flush()
	return strings.Repeat(" ", l.Depth) + squeeze(b.String())
}

func (p linePart) format(b *strings.Builder, full bool) {
	name, value, options := p.Name, p.Value, p.Options
	if !full {
		name, value = shorten(name, compactName), shorten(value, compactValue)
		options = options[:min(len(options), compactOptions)]
	}
	b.WriteString(p.Role)
	if name != "" {
		b.WriteString(" " + quoteInLine(name))
	}
	if p.Ref != "" {
		b.WriteString(refMark(p.Ref))
	}
	for _, state := range p.States {
		b.WriteString(" " + state)
	}
	if value != "" {
		b.WriteString(" = " + strings.ReplaceAll(quoteInLine(value), " ", keptSpace))
	}
	if len(options) > 0 {
		b.WriteString(" (" + defuse(strings.Join(options, "; ")))
		if more := len(p.Options) - len(options); more > 0 {
			fmt.Fprintf(b, "; +%d", more)
		}
		b.WriteByte(')')
	}
	if full && p.URL != "" {
		b.WriteString(" " + defuse(p.URL))
	}
}

func refMark(ref string) string { return " [" + ref + "]" }

func quoteInLine(text string) string {
	text = strings.ReplaceAll(text, `\`, `\\`)
	text = strings.ReplaceAll(text, `"`, `\"`)
	return `"` + defuse(strings.ReplaceAll(strings.ReplaceAll(text, "\n", `\n`), "\t", `\t`)) + `"`
}

var refLookalike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[(e\d+)\]`) })

// defuse keeps a page from passing its text off as a ref, or hiding words in characters that are not drawn.
func defuse(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), r == '\u200b', r == '\u00ad', r == '\ufeff', r >= 0xe0000 && r <= 0xe007f:
			return -1
		}
		return r
	}, text)
	if !strings.Contains(text, "[e") {
		return text
	}
	return refLookalike().ReplaceAllString(text, "($1)")
}

// keptSpace stands for a space of a field's value, where indentation matters. defuse lets no page write it.
const keptSpace = "\x00"

// squeeze trims a line and collapses its runs of white space.
func squeeze(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), keptSpace, " ")
}

// shorten cuts text to about limit characters, after a whole word where there is one.
func shorten(text string, limit int) string {
	count := 0
	for i := range text {
		if count++; count > limit {
			if space := strings.LastIndexByte(text[:i], ' '); space > i/2 {
				i = space
			}
			return text[:i] + "…"
		}
	}
	return text
}
