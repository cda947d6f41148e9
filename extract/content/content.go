// Package content turns an HTML page into what a reader needs from it: the main content as
// Markdown and as text, everything visible, links, tables and repeated items.
//
// It does no I/O and runs no script, so it cannot see what an outside style sheet hides or
// what a script would add. Time and memory are linear in the size of the page.
package content

import (
	"errors"
	"fmt"
	"strings"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/load"
	"github.com/readback-mcp/readback/extract/content/internal/pick"
)

const (
	// MaxBytes is the size of the largest page that Parse accepts.
	MaxBytes = 32 << 20
	// HiddenAttribute lets a renderer mark the elements that it found invisible. Their text is
	// dropped, unless a control such as a tab reveals it.
	HiddenAttribute = dom.HiddenAttribute
)

// The errors of Parse.
var (
	ErrTooLarge = errors.New("the page is too large")
	ErrTooDeep  = errors.New("the page is nested too deeply")
)

// A Page is what Parse found. It is plain data and shares nothing with the parser.
type Page struct {
	Title string
	// Markdown is the main content, with the page's headline if it has one.
	Markdown string
	// Text is the main content as plain text. It omits the headline of an article, which is Title.
	Text string
	// Whole is everything visible, navigation included, as Markdown.
	Whole string
	// Visible is everything visible as plain text: a line for each block, tabs between cells.
	Visible string
	// Hidden holds the passages that a person cannot see. No other field contains them.
	Hidden []string
	// Links holds each visible http or https link once, in page order.
	Links []Link
	// Anchors tells where each id of the page leads.
	Anchors map[string]Anchor
	// Refresh is the page's meta refresh to another address, or nil.
	Refresh *Refresh
	// Next is the address of the next page of a series, or "".
	Next    string
	Signals Signals
	// Tables holds the data tables in page order.
	Tables []Table
	// Lists holds runs of repeated items, the one likeliest to be the page's subject first.
	Lists []List
}

// Parse reads a page. The source is UTF-8; invalid bytes become U+FFFD. Relative links are
// resolved against pageURL, which may be empty. The error is ErrTooLarge or ErrTooDeep.
func Parse(source, pageURL string) (*Page, error) {
	doc, err := open(source, pageURL)
	if err != nil {
		return nil, err
	}
	page := &Page{Signals: markupSignals(doc), Refresh: refreshOf(doc)}
	blocks, hidden := doc.Blocks()
	main := pick.Main(blocks, doc.Head)

	page.Title = titleOf(doc.Head, main.Headline)
	var mainLines, wholeLines []int
	page.Markdown, mainLines = block.Markdown(main.Blocks)
	page.Text = block.Text(main.Body, "\n\n")
	page.Whole, wholeLines = block.Markdown(blocks.Blocks)
	page.Anchors = anchorsOf(blocks, main.Blocks, mainLines, wholeLines)
	page.Visible = block.Text(blocks.Blocks, "\n")
	page.Hidden = hidden
	page.Links = linksOf(blocks, main.Blocks)
	page.Next = nextOf(doc, blocks)
	page.Tables = tablesOf(blocks)
	page.Lists = listsOf(blocks, main.Blocks)
	page.Signals.addVisible(blocks)
	page.Signals.addUnfilled(blocks, main.Blocks)
	return page, nil
}

// Certain returns a page's Visible and Whole with U+FFFD in place of the text that may be hidden: by a
// rule that only a browser can judge, until a script shows it, or by a script that plainly names it.
// Outside style sheets must have been written into the source; see [InlineStyleSheets]. If fetch is
// not nil, it is asked once for the text of the outside scripts, and returns those that it has.
func Certain(source, pageURL string, fetch func(scripts []string) []string) (visible, whole string, err error) {
	doc, err := open(source, pageURL)
	if err != nil {
		return "", "", err
	}
	scripts, outside := doc.Scripts()
	if fetch != nil {
		scripts = append(scripts, fetch(outside)...)
	}
	blocks := doc.CertainBlocks(scripts).Blocks
	whole, _ = block.Markdown(blocks)
	return block.Text(blocks, "\n"), whole, nil
}

func open(source, pageURL string) (*load.Document, error) {
	if len(source) > MaxBytes {
		return nil, fmt.Errorf("%w: the limit is %d MiB of HTML", ErrTooLarge, MaxBytes>>20)
	}
	doc, err := load.Parse(source, pageURL)
	switch {
	case errors.Is(err, load.ErrDepth):
		return nil, fmt.Errorf("%w: the limit is %d levels of elements", ErrTooDeep, dom.MaxDepth)
	case err != nil:
		return nil, fmt.Errorf("%w: %w", ErrTooLarge, err)
	}
	return doc, nil
}

// own copies a short text, so that it does not keep a long one in memory.
func own(text string, size int) string { return strings.Clone(dom.Clip(text, size)) }
