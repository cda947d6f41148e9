package research

import (
	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/ledger"
)

// Mode is a way to get a page.
type Mode string

// Auto is Static unless the page turns out to need Browser.
const (
	Auto    Mode = "auto"
	Static  Mode = "static"
	Browser Mode = "browser"
)

// Format is what a document was before it became Markdown.
type Format string

// The formats that can be read.
const (
	HTML     Format = "html"
	PDF      Format = "pdf"
	Markdown Format = "markdown"
	JSON     Format = "json"
	Text     Format = "text"
	CSV      Format = "csv"
	Feed     Format = "feed" // RSS or Atom
	Notebook Format = "notebook"
	Docx     Format = "docx"
	Xlsx     Format = "xlsx"
	Pptx     Format = "pptx"
	Epub     Format = "epub"
)

// Document is a page that was read. It is shared: do not change it.
type Document struct {
	// Source is the ledger's record: final URL, title, time, hash and text.
	Source *ledger.Source
	// Page is everything that was extracted.
	Page   *content.Page
	Mode   Mode // Static or Browser
	Format Format
	// Wall is set when what was read is only what stands before a wall.
	Wall Wall
	// Partial says, in our own words, why some of the page is missing.
	Partial string
	// NoRows says, in our own words, why a CSV file, JSON or a feed was read as plain text.
	NoRows string
	// Injections is text aimed at an AI. HiddenInjections counts such passages
	// among those that were dropped because a person cannot see them.
	Injections       []extract.Injection
	HiddenInjections int
	// Change compares the page with its previous reading.
	Change ledger.Change

	public bool
	cut    bool // the response broke off
}
