package block

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// definitionMarker opens a definition on the line below its terms, as in Pandoc's Markdown.
const definitionMarker = ": "

// definitions is the state of the innermost definition list.
type definitions struct {
	reading bool  // a term
	entry   *nest // of the latest terms
	defined bool  // a definition has followed them, so the next term begins another entry
}

// define begins a definition list, a term or a definition, and returns what ends it.
func (s *splitter) define(n *html.Node) (end func()) {
	switch n.DataAtom {
	case atom.Dt:
		if s.terms.defined {
			s.terms = definitions{}
		}
		s.terms.reading = true
		return func() { s.terms.reading = false }
	case atom.Dd:
		// Without a term, the element only indents.
		if s.terms.defined = true; s.terms.entry != nil {
			s.nest = s.terms.entry
		}
	}
	outer := s.terms
	s.terms = definitions{}
	return func() { s.terms = outer }
}

// entry returns the definition to which the term being read belongs.
func (s *splitter) entry() *nest {
	if s.terms.entry == nil {
		s.terms.entry = s.inner(definitionMarker, nil)
	}
	return s.terms.entry
}

// continuesEntry reports whether b is another name for the term before it, or begins its
// definition. opened holds the nests that b opens.
func continuesEntry(before, b *Block, opened []*nest) bool {
	return before.entry != nil && (before.entry == b.entry || len(opened) > 0 && opened[0] == before.entry)
}

// onlyIndents recognises a block quote that opens with a definition list, and so quotes nobody.
func onlyIndents(quote *html.Node) bool {
	for n := quote; n != nil; {
		if n.DataAtom == atom.Dl {
			return true
		}
		if n.DataAtom != atom.Div && n != quote {
			return false
		}
		for n = n.FirstChild; n != nil && n.Type == html.TextNode && strings.TrimSpace(n.Data) == ""; {
			n = n.NextSibling
		}
	}
	return false
}
