package pdf

import (
	"math"
	"slices"
	"strings"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/readback-mcp/readback/research/internal/pdf/layout"
)

// These also end an outline that runs in a circle.
const (
	maxBookmarks     = 10_000
	maxBookmarkLevel = 6
	maxTitleBytes    = 300
)

// A Bookmark is an entry of the file's outline. Level and Page count from 1.
type Bookmark struct {
	Title       string
	Level, Page int
	// x and y are the point that it leads to, as the boxes of an upright page have it.
	x, y float64
}

// Place returns the index of the block that the bookmark leads to: the first at or below its point, in its
// column. If its title is printed, that is before end. A bookmark without a point leads to the whole page.
func (b Bookmark) Place(blocks []layout.Block) (at, end int) {
	if math.IsInf(b.y, -1) {
		return 0, len(blocks)
	}
	at = slices.IndexFunc(blocks, func(block layout.Block) bool { return block.First.Bottom > b.y && block.First.Right > b.x })
	if at < 0 {
		at = len(blocks)
	}
	const reach = 3 // a page's header, "Chapter 2", the title
	return at, min(at+reach, len(blocks))
}

func (f file) bookmarks() []Bookmark {
	var all []Bookmark
	visited := 0
	var walk func(parent *references.FPDF_BOOKMARK, level int)
	walk = func(parent *references.FPDF_BOOKMARK, level int) {
		first, err := f.FPDFBookmark_GetFirstChild(&requests.FPDFBookmark_GetFirstChild{Document: f.document, Bookmark: parent})
		if err != nil || level > maxBookmarkLevel {
			return
		}
		for entry := first.Bookmark; entry != nil && visited < maxBookmarks; {
			visited++
			if b := f.bookmark(*entry, level); b.Title != "" && b.Page > 0 {
				all = append(all, b)
			}
			walk(entry, level+1)
			next, err := f.FPDFBookmark_GetNextSibling(&requests.FPDFBookmark_GetNextSibling{Document: f.document, Bookmark: *entry})
			if err != nil {
				return
			}
			entry = next.Bookmark
		}
	}
	walk(nil, 1)
	return all
}

func (f file) bookmark(entry references.FPDF_BOOKMARK, level int) Bookmark {
	b := Bookmark{Level: level, x: math.Inf(-1), y: math.Inf(-1)}
	if got, err := f.FPDFBookmark_GetTitle(&requests.FPDFBookmark_GetTitle{Bookmark: entry}); err == nil {
		b.Title = strings.ToValidUTF8(strings.TrimSpace(got.Title[:min(len(got.Title), maxTitleBytes)]), "")
	}
	if got, err := f.FPDFBookmark_GetDest(&requests.FPDFBookmark_GetDest{Document: f.document, Bookmark: entry}); err == nil && got.Dest != nil {
		if page, err := f.FPDFDest_GetDestPageIndex(&requests.FPDFDest_GetDestPageIndex{Document: f.document, Dest: *got.Dest}); err == nil {
			b.Page = page.Index + 1
		}
		if point, err := f.FPDFDest_GetLocationInPage(&requests.FPDFDest_GetLocationInPage{Dest: *got.Dest}); err == nil && point.X != nil && point.Y != nil {
			b.x, b.y = float64(*point.X), -float64(*point.Y)
		}
	}
	return b
}
