package pdf

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/readback-mcp/readback/research/internal/pdf/layout"
)

const (
	// MaxPages is the most pages that one call reads.
	MaxPages = 2000
	// A file of at most shortFile pages is read whole, whatever range is asked for.
	shortFile = 200
	maxWords  = 4 << 20
	// No page is begun after softLimit, and the sandbox is ended at hardLimit.
	softLimit = 20 * time.Second
	hardLimit = 30 * time.Second
)

// Why a PDF cannot be read.
var (
	ErrEncrypted = errors.New("an encrypted PDF")
	ErrDamaged   = errors.New("a damaged PDF")
	ErrSlow      = fmt.Errorf("a PDF that takes over %s to read", hardLimit)
)

// NoPageError is a page past the end of a file.
type NoPageError struct{ Total int }

func (e NoPageError) Error() string { return fmt.Sprintf("the PDF ends at page %d", e.Total) }

// Document is what has been read of a PDF.
type Document struct {
	Title string
	// Pages has an entry for every page of the file, nil until it is read.
	Pages     []*Page
	Bookmarks []Bookmark
}

// A Page is what a reader sees on one page.
type Page struct {
	Blocks []layout.Block
	// Hidden holds the passages that are in the file but not on the page.
	Hidden []string
	// Textless is set for a picture, a damaged page, and glyphs that stand for no known characters.
	Textless bool

	words int
}

// Read reads the pages from first to last, counted from 1, as far as the limits
// allow. earlier, if not nil, is a reading of the same file whose pages are
// kept. cacheDir, if given, keeps the compiled engine between runs.
func Read(ctx context.Context, data []byte, first, last int, earlier *Document, cacheDir string) (doc *Document, err error) {
	err = open(ctx, data, first, cacheDir, func(ctx context.Context, f file) error {
		doc = &Document{Pages: make([]*Page, f.total), Bookmarks: f.bookmarks()}
		if earlier != nil {
			copy(doc.Pages, earlier.Pages)
		}
		if title, err := f.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: f.document, Tag: "Title"}); err == nil {
			doc.Title = strings.TrimSpace(title.Value)
		}
		defer f.openForm()()
		ctx, cancel := context.WithTimeout(ctx, softLimit)
		defer cancel()
		fresh := f.readPages(ctx, doc.Pages[:min(last, f.total, first-1+MaxPages)], first-1)
		if f.total <= shortFile {
			fresh = append(fresh, f.readPages(ctx, doc.Pages, 0)...)
		}
		layout.MendHyphens(fresh)
		return nil
	})
	return doc, err
}

func (f file) readPages(ctx context.Context, pages []*Page, from int) (fresh [][]layout.Block) {
	for i, words := from, 0; i < len(pages) && words < maxWords && ctx.Err() == nil; i++ {
		if pages[i] != nil {
			continue
		}
		page, err := f.page(i)
		if err != nil {
			page = &Page{Textless: true}
		}
		pages[i], fresh, words = page, append(fresh, page.Blocks), words+page.words
	}
	return fresh
}

type file struct {
	pdfium.Pdfium
	document references.FPDF_DOCUMENT
	total    int
	form     references.FPDF_FORMHANDLE
}

// open calls use with data in a sandbox of its own, if it has the page of that number.
func open(ctx context.Context, data []byte, page int, cacheDir string, use func(context.Context, file) error) error {
	sandbox, err := instance(ctx, cacheDir)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, hardLimit, ErrSlow)
	defer cancel()
	// Kill interrupts a call in progress and frees everything the sandbox holds.
	end := sync.OnceFunc(func() { _ = sandbox.Kill() })
	defer end()
	defer context.AfterFunc(ctx, end)()

	f, err := load(sandbox, data)
	if err == nil && page > f.total {
		return NoPageError{f.total}
	}
	if err == nil {
		err = use(ctx, f)
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, pdfiumerrors.ErrPassword), errors.Is(err, pdfiumerrors.ErrSecurity):
		return ErrEncrypted
	case err != nil:
		return ErrDamaged
	}
	return nil
}

func load(sandbox pdfium.Pdfium, data []byte) (file, error) {
	opened, err := sandbox.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return file{}, err
	}
	count, err := sandbox.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return file{}, err
	}
	return file{Pdfium: sandbox, document: opened.Document, total: count.PageCount}, nil
}
