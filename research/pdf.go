package research

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/content"
	folded "github.com/readback-mcp/readback/extract/value/words"
	"github.com/readback-mcp/readback/research/internal/compose"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/pdf"
	"github.com/readback-mcp/readback/research/internal/pdf/layout"
)

const (
	errScan     = fetch.Refusal("a scanned PDF, or one whose glyphs map to no text")
	errTextless = fetch.Refusal("a PDF with no visible text")
)

func parsePDF(ctx context.Context, data []byte, wanted pageRange, cacheDir string) (*parsed, error) {
	first, last := wanted.toRead()
	doc, err := pdf.Read(ctx, data, first, last, wanted.earlier, cacheDir)
	if err != nil {
		return nil, pdfRefusal(err)
	}
	p := &parsed{format: PDF, pdf: doc}
	w := pdfWriter{doc: doc}
	var textless, unread []int
	var hidden []string
	for i, page := range doc.Pages {
		p.pageOffsets = append(p.pageOffsets, w.Offset())
		if page == nil {
			unread = append(unread, i+1)
			continue
		}
		if hidden = append(hidden, page.Hidden...); page.Textless {
			textless = append(textless, i+1)
		}
		w.page(i+1, page)
	}
	w.listUnread()
	p.Page = w.Page(doc.Title)
	p.Hidden, p.Tables = hidden, joinContinued(p.Tables)
	switch {
	case len(textless) > 0 && (p.Text == "" || len(textless)+len(unread) == len(doc.Pages)):
		return nil, errScan
	case p.Text == "":
		return nil, errTextless
	}
	var missing []string
	if len(textless) > 0 {
		missing = append(missing, fmt.Sprintf("%d of %d PDF pages are scanned or have no text (%s), which picture: true shows", len(textless), len(doc.Pages), pageList(textless)))
	}
	if len(unread) > 0 {
		missing = append(missing, fmt.Sprintf("of %d PDF pages, %s were not read: add #page=N or #page=N-M to the URL", len(doc.Pages), pageList(unread)))
	}
	p.partial = strings.Join(missing, "; ")
	return p, nil
}

func pdfRefusal(err error) error {
	if errors.Is(err, pdf.ErrEncrypted) || errors.Is(err, pdf.ErrDamaged) || errors.Is(err, pdf.ErrSlow) {
		return fetch.Refusal(err.Error())
	}
	return err
}

// A pdfWriter sets a file's bookmarks among its pages, as headings.
type pdfWriter struct {
	compose.Writer
	doc     *pdf.Document
	section string
}

func (w *pdfWriter) page(number int, page *pdf.Page) {
	if len(w.doc.Pages) > 1 {
		w.Mark(pageMark(number, len(w.doc.Bookmarks) > 0))
	}
	blocks := page.Blocks
	for _, b := range w.doc.Bookmarks {
		if b.Page != number {
			continue
		}
		point, end := b.Place(blocks)
		if at, n := printedTitle(blocks[:end], b.Title); n > 0 {
			w.blocks(blocks[:at])
			w.Heading(b.Level, textOf(blocks[at:at+n]))
			blocks = blocks[at+n:]
		} else {
			w.blocks(blocks[:point])
			w.Mark(compose.HeadingLine(b.Level, b.Title))
			blocks = blocks[point:]
		}
		w.section = b.Title
	}
	w.blocks(blocks)
}

func (w *pdfWriter) blocks(blocks []layout.Block) {
	for _, b := range blocks {
		switch {
		case b.Headed:
			w.Table(content.Table{Caption: w.section, Headers: b.Rows[0], Rows: b.Rows[1:]})
		case b.Rows != nil:
			w.Table(content.Table{Caption: w.section, Rows: b.Rows})
		case b.Code:
			w.Code(b.Text)
		default:
			w.Paragraph(b.Text)
		}
	}
}

// listUnread ends the document with the upper bookmarks of the pages that it lacks.
func (w *pdfWriter) listUnread() {
	const most = 200
	entries := slices.DeleteFunc(slices.Clone(w.doc.Bookmarks), func(b pdf.Bookmark) bool {
		return b.Page > len(w.doc.Pages) || w.doc.Pages[b.Page-1] != nil
	})
	for level := 6; level > 1 && len(entries) > most; level-- {
		entries = slices.DeleteFunc(entries, func(b pdf.Bookmark) bool { return b.Level >= level })
	}
	for _, b := range entries[:min(len(entries), most)] {
		w.Mark(compose.HeadingLine(b.Level, fmt.Sprintf("%s (not read: #page=%d)", b.Title, b.Page)))
	}
}

// printedTitle finds the n blocks that a bookmark's title is printed as, with or without a number before it.
func printedTitle(blocks []layout.Block, title string) (at, n int) {
	const longestNumber = 16 // as in "Appendix B."
	squeezed := func(text string) string { return strings.Join(folded.Split(text), "") }
	want := squeezed(title)
	for _, slack := range []int{0, longestNumber} {
		for i := range blocks {
			for n := 1; n <= 2 && i+n <= len(blocks) && blocks[i+n-1].Rows == nil; n++ {
				text := textOf(blocks[i : i+n])
				if len(text) > 2*len(title)+longestNumber || n > 1 && slack > 0 {
					break
				}
				if before, ok := strings.CutSuffix(squeezed(text), want); ok && want != "" && len(before) <= slack && isNumbering(before) {
					return i, n
				}
			}
		}
	}
	return 0, 0
}

func isNumbering(text string) bool { return len(text) <= 3 || strings.ContainsAny(text, "0123456789") }

func textOf(blocks []layout.Block) string {
	var parts []string
	for _, b := range blocks {
		parts = append(parts, b.Text)
		for _, row := range b.Rows {
			parts = append(parts, row...)
		}
	}
	return strings.Join(parts, " ")
}

// joinContinued makes one table of the pieces that repeat its header in one section, as after a page break.
func joinContinued(pieces []content.Table) (tables []content.Table) {
	for _, t := range pieces {
		last := len(tables) - 1
		if last >= 0 && t.Headers != nil && slices.Equal(t.Headers, tables[last].Headers) && t.Caption == tables[last].Caption {
			tables[last].Rows = slices.Concat(tables[last].Rows, t.Rows)
		} else {
			tables = append(tables, t)
		}
	}
	return tables
}

// pageList writes ascending page numbers as ranges.
func pageList(pages []int) string {
	const shown = 8
	var names []string
	for i := 0; i < len(pages); i++ {
		if len(names) == shown {
			names = append(names, "…")
			break
		}
		first := pages[i]
		for i+1 < len(pages) && pages[i+1] == pages[i]+1 {
			i++
		}
		if names = append(names, fmt.Sprint(first)); pages[i] > first {
			names[len(names)-1] += fmt.Sprint("-", pages[i])
		}
	}
	return "p. " + strings.Join(names, ", ")
}
