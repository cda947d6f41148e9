// Package block cuts a pruned page into blocks (paragraphs, headings, listings, tables), each
// as plain text and as Markdown, and joins any choice of them into a document.
package block

import "golang.org/x/net/html"

// A Kind says what a block is.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Code
	Table
	Math
	Label // of a tab or a disclosure
	Image // has Markdown but no text
)

// A Block is the unit that is kept or dropped as a whole.
type Block struct {
	Kind           Kind
	Level          int // of a heading
	Text, Markdown string
	// Box is the innermost element that holds all of the block.
	Box *Box
	// Nodes are the block's text nodes.
	Nodes []*html.Node
	Links []Link
	// Notes are the ids that its footnote marks point to.
	Notes []string
	// Size counts characters other than spaces; the others count those inside such markup.
	Size, Linked, Strong, Emphasized, Monospace, Control int
	Images                                               int
	Cells                                                *Cells // of a table

	nest *nest
	// entry is set on a term of a definition list. Terms that share a definition share it.
	entry *nest
}

// A Link is an anchor with the text that it has in one block.
type Link struct {
	Text, URL string
	Node      *html.Node
}

// Cells is a table as plain text.
type Cells struct {
	Caption string
	Headers []string
	Rows    [][]string
	// Places holds the element at each position of Rows.
	Places [][]*html.Node
}

// A Box is an element and the blocks inside it, Blocks[First:End].
type Box struct {
	Node              *html.Node
	Parent            *Box
	Index, Depth      int
	First, End        int
	Elements          int // below it
	Images, Fields    int // below it
	Children, Ordinal int // child boxes; its own place among its parent's
}

// A Page is a body cut into blocks.
type Page struct {
	Blocks []*Block
	// Boxes lists the elements that hold a block, parents first. The first is the body.
	Boxes []*Box
	// Links lists every anchor, also those without text.
	Links []Link
	// Anchors maps an id to the blocks [first, end) that it names.
	Anchors map[string][2]int
	// Rows maps an id inside a table to the line of the table's Markdown that holds it.
	Rows map[string]int
}

// nest is a list item, quotation or definition around a block.
type nest struct {
	parent *nest
	marker string // "- ", "3. ", "> " or definitionMarker
	list   *html.Node
	depth  int
}
