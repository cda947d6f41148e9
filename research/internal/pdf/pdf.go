package pdf

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

const (
	maxPages     = 2000
	maxTextBytes = 32 << 20
	// No page is begun after softLimit, and the sandbox is ended at hardLimit.
	softLimit = 20 * time.Second
	hardLimit = 30 * time.Second
	// A page with a picture and less text than this (a stamp, a page number) is a scan.
	scanText = 16
)

// Why a PDF cannot be read.
var (
	ErrEncrypted = errors.New("an encrypted PDF")
	ErrDamaged   = errors.New("a damaged PDF")
	ErrSlow      = fmt.Errorf("a PDF that takes over %s to read", hardLimit)
)

// Document is the text of a PDF.
type Document struct {
	Title  string
	Pages  []string // paragraphs on a line each; may stop short of Total at a limit
	Total  int
	Unread []int // numbers of the pages that are pictures or are damaged
}

// Read extracts the text of data. cacheDir, if given, keeps the compiled engine between runs.
func Read(ctx context.Context, data []byte, cacheDir string) (*Document, error) {
	sandbox, err := instance(ctx, cacheDir)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, hardLimit, ErrSlow)
	defer cancel()
	// Kill interrupts a call in progress and frees everything the sandbox holds.
	end := sync.OnceFunc(func() { _ = sandbox.Kill() })
	defer end()
	defer context.AfterFunc(ctx, end)()

	doc, err := read(ctx, sandbox, data)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, pdfiumerrors.ErrPassword), errors.Is(err, pdfiumerrors.ErrSecurity):
		return nil, ErrEncrypted
	case err != nil:
		return nil, ErrDamaged
	}
	return doc, nil
}

func read(ctx context.Context, sandbox pdfium.Pdfium, data []byte) (*Document, error) {
	opened, err := sandbox.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return nil, err
	}
	f := file{Pdfium: sandbox, document: opened.Document}
	count, err := f.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: f.document})
	if err != nil {
		return nil, err
	}
	doc := &Document{Total: count.PageCount}
	if title, err := f.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: f.document, Tag: "Title"}); err == nil {
		doc.Title = strings.TrimSpace(title.Value)
	}
	defer f.openForm()()

	start, size := time.Now(), 0
	for i := 0; i < min(doc.Total, maxPages) && size < maxTextBytes && time.Since(start) < softLimit && ctx.Err() == nil; i++ {
		text, scanned, err := f.page(i)
		if scanned || err != nil {
			doc.Unread = append(doc.Unread, i+1)
		}
		doc.Pages = append(doc.Pages, text)
		size += len(text)
	}
	doc.Pages = reflow(doc.Pages)
	return doc, nil
}

type file struct {
	pdfium.Pdfium
	document references.FPDF_DOCUMENT
	form     references.FPDF_FORMHANDLE
}

func (f file) page(index int) (text string, scanned bool, err error) {
	opened, err := f.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: f.document, Index: index})
	if err != nil {
		return "", false, err
	}
	defer func() { _, _ = f.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: opened.Page}) }()
	page := requests.Page{ByReference: &opened.Page}
	loaded, err := f.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return "", false, err
	}
	defer func() { _, _ = f.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) }()
	count, err := f.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil {
		return "", false, err
	}
	if count.Count > 0 {
		got, err := f.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: loaded.TextPage, Count: count.Count})
		if err != nil {
			return "", false, err
		}
		text = got.Text
	}
	text = f.amend(page, loaded.TextPage, text)
	return text, len(strings.TrimSpace(text)) < scanText && f.pictured(page, strings.TrimSpace(text) == ""), nil
}

// pictured reports whether a page holds an image or, if it has no text at
// all, any drawing: letters may have been turned into outlines.
func (f file) pictured(page requests.Page, textless bool) bool {
	count, err := f.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if err != nil {
		return false
	}
	const probed = 20
	for i := range min(count.Count, probed) {
		object, err := f.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})
		if err != nil {
			continue
		}
		kind, err := f.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		if err == nil && (kind.Type == enums.FPDF_PAGEOBJ_IMAGE || textless && kind.Type == enums.FPDF_PAGEOBJ_FORM) {
			return true
		}
	}
	return textless && count.Count > probed
}
