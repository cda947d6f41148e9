package research

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/pdf"
)

// pagesAhead is how many pages are read after a single one that is asked for, so that reading can go on.
const pagesAhead = 19

// A pageRange is the pages that a URL asks for, from 1. Those that it leaves open are 0.
type pageRange struct {
	first, last int
	// earlier is what has been read of the same file.
	earlier *pdf.Document
}

// pagesIn reads "#page=12", as PDF viewers do (RFC 8118), and "#page=12-15".
func pagesIn(u *url.URL) pageRange {
	parameters, _ := url.ParseQuery(u.Fragment)
	from, to, _ := strings.Cut(parameters.Get("page"), "-")
	first, err := strconv.ParseUint(from, 10, 30)
	if err != nil {
		return pageRange{}
	}
	r := pageRange{first: max(int(first), 1)}
	if last, err := strconv.ParseUint(to, 10, 30); err == nil {
		r.last = max(int(last), r.first)
	}
	return r
}

func (r pageRange) toRead() (first, last int) {
	switch {
	case r.first == 0:
		return 1, pdf.MaxPages
	case r.last == 0:
		return r.first, r.first + pagesAhead
	}
	return r.first, r.last
}

// isLacking reports whether the earlier reading of a PDF falls short of the range.
func (r pageRange) isLacking() bool {
	if r.earlier == nil {
		return false
	}
	pages, first := r.earlier.Pages, max(r.first, 1)
	if r.first == 0 {
		// One page past what "#page=1" reads shows that the file was read from its start as far as the limits allow.
		return slices.Contains(pages[:min(pagesAhead+2, len(pages))], nil)
	}
	return first > len(pages) || slices.Contains(pages[first-1:min(max(r.last, first), len(pages))], nil)
}

// pageMark is the line that opens a page. It is a heading unless bookmarks are.
func pageMark(number int, bookmarked bool) string {
	if bookmarked {
		return fmt.Sprintf("[Page %d]", number)
	}
	return fmt.Sprintf("## Page %d", number)
}

// PageSpan returns the part of Source.Markdown that holds the pages of a PDF
// which rawURL names by "#page=N" or "#page=N-M". ok is false if it names none.
func (d *Document) PageSpan(rawURL string) (start, end int, ok bool) {
	u, err := parseURL(rawURL)
	if err != nil || d.Format != PDF || pagesIn(u).first == 0 {
		return 0, 0, false
	}
	wanted, markdown := pagesIn(u), d.Source.Markdown
	end, at := len(markdown), 0
	for line := range strings.Lines(markdown) {
		number, _ := strconv.Atoi(strings.Trim(line, "#[Page ]\n"))
		isMark := number > 0 && strings.TrimSpace(line) == pageMark(number, line[0] == '[')
		if isMark && number == wanted.first {
			start = at
		}
		if isMark && number > max(wanted.first, wanted.last) {
			return start, at, true
		}
		at += len(line)
	}
	return start, end, true
}

// A Picture is one page of a PDF as it is printed.
type Picture struct {
	URL string
	// Page is its number from 1, and Pages how many the file has.
	Page, Pages int
	JPEG        []byte
}

// Picture draws the page of a PDF that rawURL names by "#page=N", or else the
// first. It works for a scan too. Nothing goes into the ledger: a picture cannot be quoted.
func (r *Reader) Picture(ctx context.Context, rawURL string) (*Picture, error) {
	u, err := parseURL(rawURL)
	if err != nil {
		return nil, err
	}
	picture, err := r.draw(ctx, u)
	if err != nil {
		return nil, public(address(u), err)
	}
	return picture, nil
}

func (r *Reader) draw(ctx context.Context, u *url.URL) (*Picture, error) {
	got, err := r.static(ctx, u, visit{unparsed: true})
	if err != nil {
		return nil, err
	}
	if got.status >= http.StatusMultipleChoices {
		return nil, statusError(address(u), got.status, got.header, "")
	}
	data, err := fetch.Gunzip(got.body, content.MaxBytes)
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(data[:min(len(data), headBytes)], []byte(pdfMagic)) {
		return nil, &NotReadError{URL: address(u), Reason: "only a PDF has pages to draw", Next: "For a web page, use navigate and screenshot"}
	}
	page := max(pagesIn(u).first, 1)
	drawn, err := pdf.Draw(ctx, data, page, r.options.CacheDir)
	if err != nil {
		return nil, pdfRefusal(err)
	}
	if text := textOf(drawn.Page.Blocks); r.options.Scrub != nil && r.options.Scrub(text) != text {
		return nil, &NotReadError{URL: address(u), Reason: "the page shows a secret, which a picture would give away", Next: "Read it as text, where the secret is masked"}
	}
	return &Picture{URL: got.url, Page: page, Pages: drawn.Total, JPEG: drawn.JPEG}, nil
}
