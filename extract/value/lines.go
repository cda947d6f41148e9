package value

import (
	"slices"
	"strings"
)

// A Shape says how much of a text's white space belongs to its value.
type Shape int

// The shapes of text.
const (
	// Line is the text of a one-line field, whose spacing means nothing.
	Line Shape = iota
	// Lines is plain text. With more than one line, only the space at its end may change.
	Lines
	// Paragraphs is rich text, which is like Lines but may part paragraphs with or without a blank line.
	Paragraphs
	// Source is code, which is like Lines however short it is.
	Source
)

// compareLines decides for texts whose white space is a part of their value.
func compareLines(want, got string, shape Shape) (likeness Likeness, decided bool) {
	want, got = strings.TrimRight(want, " \t\n"), strings.TrimRight(got, " \t\n")
	if shape == Line || shape != Source && !strings.Contains(want+got, "\n") {
		return Different, false
	}
	if shape != Paragraphs {
		return equivalentIf(want == got), true
	}
	if want == got {
		return Same, true // paragraphs have no last line break to keep
	}
	return equivalentIf(slices.Equal(paragraphs(want), paragraphs(got))), true
}

func paragraphs(text string) (all []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \t\n"); line != "" {
			all = append(all, line)
		}
	}
	return all
}
