package block

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/grid"
)

// maxIndent is the deepest nesting of lists and quotations that Markdown output shows.
const maxIndent = 12

type splitter struct {
	page *Page
	urls *dom.Resolver
	line line

	box     *Box // the element being read
	holder  *Box // the innermost element around the text read into line
	nest    *nest
	kind    Kind
	level   int
	number  int  // of the next item in the current list
	step    int  // -1 in a reversed list
	oneLine bool // inside a table cell

	terms   definitions
	cellIDs []string // of the table row being read
}

// Split cuts body into blocks.
func Split(body *html.Node, urls *dom.Resolver) *Page {
	s := &splitter{page: &Page{Anchors: map[string][2]int{}, Rows: map[string]int{}}, urls: urls}
	s.element(body)
	boxes := s.page.Boxes[:0]
	for i, box := range s.page.Boxes {
		if box.End == box.First && i > 0 {
			continue
		}
		box.Index = len(boxes)
		boxes = append(boxes, box)
		if box.Parent != nil {
			box.Ordinal = box.Parent.Children
			box.Parent.Children++
		}
	}
	s.page.Boxes = boxes
	return s.page
}

func (s *splitter) children(n *html.Node) {
	for c := range n.ChildNodes() {
		if c.Type == html.ElementNode {
			s.element(c)
		} else if c.Type == html.TextNode && s.line.write(c.Data) {
			s.line.block.Nodes = append(s.line.block.Nodes, c)
			s.hold()
		}
	}
}

// hold widens holder to take in the element being read.
func (s *splitter) hold() {
	if s.holder == nil {
		s.holder = s.box
	}
	for other := s.box; s.holder != other; {
		if s.holder.Depth >= other.Depth {
			s.holder = s.holder.Parent
		} else {
			other = other.Parent
		}
	}
}

func (s *splitter) element(n *html.Node) {
	apart := dom.IsBlock(n) || dom.HeadingLevel(n) > 0 || dom.DisplayMath.On(n) || grid.IsTable(n)
	if apart {
		s.boundary()
	}
	box := &Box{Node: n, Parent: s.box}
	if s.box != nil {
		box.Depth = s.box.Depth + 1
	}
	s.page.Boxes = append(s.page.Boxes, box)
	s.box = box
	first := len(s.page.Blocks)
	if apart {
		s.structure(n)
	} else {
		s.inline(n)
	}
	s.box = box.Parent
	s.name(n, first)
	if p := box.Parent; p != nil {
		p.Elements += box.Elements + 1
		p.Images += box.Images
		p.Fields += box.Fields
	}
}

// name notes the ids of n, whose blocks begin at first. As in a browser, an id that is
// used twice leads to its first use.
func (s *splitter) name(n *html.Node, first int) {
	for _, id := range dom.IDs(n) {
		if _, used := s.page.Anchors[id]; used {
			continue
		}
		s.page.Anchors[id] = [2]int{first, max(len(s.page.Blocks), first+1)}
		if s.oneLine {
			s.cellIDs = append(s.cellIDs, id)
		}
	}
}

// structure reads an element that stands on lines of its own.
func (s *splitter) structure(n *html.Node) {
	kind, level, outer, number, step := s.kind, s.level, s.nest, s.number, s.step
	switch heading := dom.HeadingLevel(n); {
	case dom.Code.On(n) || dom.DisplayMath.On(n):
		s.verbatim(n)
		return
	case s.oneLine:
	case grid.IsTable(n) && s.table(n):
		return
	case heading > 0:
		s.kind, s.level = Heading, heading
	case dom.TabLabel.On(n) || n.DataAtom == atom.Summary:
		s.kind = Label
	case n.DataAtom == atom.Blockquote && !onlyIndents(n):
		s.enter("> ", nil)
	case dom.Is(atom.Dl, atom.Dt, atom.Dd)(n):
		defer s.define(n)()
	case n.DataAtom == atom.Ol:
		s.number, s.step = 1, 1
		if dom.Has(n, "reversed") {
			s.number, s.step = len(dom.Children(n)), -1
		}
		s.number = numberOr(dom.Attr(n, "start"), s.number)
	case n.DataAtom == atom.Li && n.Parent.DataAtom == atom.Ol:
		own := numberOr(dom.Attr(n, "value"), s.number)
		number = own + s.step
		s.enter(strconv.Itoa(max(own, 0))+". ", n.Parent)
	case n.DataAtom == atom.Li:
		s.enter("- ", n.Parent)
	}
	s.children(n)
	if s.oneLine || s.kind != Heading || kind != Heading {
		s.flush()
	} else {
		s.line.space()
	}
	s.kind, s.level, s.nest = kind, level, outer
	if n.DataAtom == atom.Ol || n.DataAtom == atom.Li {
		s.number, s.step = number, step
	}
}

// titlesNotice recognises the heading of a note or a warning. That ends with its box, while a
// heading in Markdown would claim the text after it too.
func titlesNotice(heading *html.Node) bool {
	box := heading.Parent
	return box != nil && (dom.Attr(box, "role") == "note" || dom.HasClass(box, "admonition", "note", "tip", "important", "caution", "warning"))
}

func numberOr(text string, fallback int) int {
	if n, err := strconv.Atoi(text); err == nil && n < 1e8 {
		return n
	}
	return fallback
}

func (s *splitter) enter(marker string, list *html.Node) { s.nest = s.inner(marker, list) }

func (s *splitter) inner(marker string, list *html.Node) *nest {
	next := &nest{parent: s.nest, marker: marker, list: list}
	if s.nest != nil && s.nest.depth+1 >= maxIndent {
		next.parent = s.nest.parent
	}
	if next.parent != nil {
		next.depth = next.parent.depth + 1
	}
	return next
}

// boundary ends the current block where another begins. A heading stays in one piece.
func (s *splitter) boundary() {
	if s.kind == Heading && !s.oneLine {
		s.line.space()
		return
	}
	s.flush()
}

func (s *splitter) flush() {
	if s.oneLine {
		s.line.lineBreak()
		return
	}
	b := s.line.take()
	if b == nil {
		s.holder = nil
		return
	}
	b.Kind = s.kind
	switch {
	case b.Text == "":
		b.Kind = Image
	case b.Kind == Heading && titlesNotice(s.box.Node) && !strings.Contains(b.Markdown, "*"):
		b.Level, b.Markdown = s.level, "**"+b.Markdown+"**"
	case b.Kind == Heading:
		b.Level = s.level
		b.Markdown = strings.Repeat("#", s.level) + " " + b.Markdown
		if strings.HasSuffix(b.Markdown, " #") {
			b.Markdown = strings.TrimSuffix(b.Markdown, "#") + `\#`
		}
	case b.Kind == Label && !strings.Contains(b.Markdown, "*") && b.Monospace == 0:
		b.Markdown = "**" + b.Markdown + "**"
	}
	if s.terms.reading && b.Kind == Paragraph {
		b.entry = s.entry()
	}
	s.add(b)
}

func (s *splitter) add(b *Block) {
	if s.holder == nil {
		s.holder = s.box
	}
	b.Box, b.nest, s.holder = s.holder, s.nest, nil
	index := len(s.page.Blocks)
	s.page.Blocks = append(s.page.Blocks, b)
	for box := b.Box; box != nil; box = box.Parent {
		if box.End == 0 {
			box.First = index
		}
		box.End = index + 1
	}
}

// verbatim reads a listing or a displayed formula.
func (s *splitter) verbatim(n *html.Node) {
	text := dom.RawText(n)
	if text == "" {
		return
	}
	if s.oneLine || s.kind == Heading {
		if dom.Code.On(n) {
			s.line.code(dom.Collapse(text))
		} else {
			s.line.literal("$" + text + "$")
		}
		return
	}
	b := &Block{Kind: Math, Text: "$$" + text + "$$", Nodes: []*html.Node{n.FirstChild}, Size: size(text)}
	b.Markdown = b.Text
	if dom.Code.On(n) {
		fence := strings.Repeat("`", max(3, longestRun(text, '`')+1))
		b.Kind, b.Text, b.Monospace = Code, text, b.Size
		b.Markdown = fence + dom.Attr(n, "lang") + "\n" + text + "\n" + fence
	}
	s.add(b)
}
