package pdf

import (
	"strings"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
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
	b := Bookmark{Level: level}
	if got, err := f.FPDFBookmark_GetTitle(&requests.FPDFBookmark_GetTitle{Bookmark: entry}); err == nil {
		b.Title = strings.ToValidUTF8(strings.TrimSpace(got.Title[:min(len(got.Title), maxTitleBytes)]), "")
	}
	if got, err := f.FPDFBookmark_GetDest(&requests.FPDFBookmark_GetDest{Document: f.document, Bookmark: entry}); err == nil && got.Dest != nil {
		if page, err := f.FPDFDest_GetDestPageIndex(&requests.FPDFDest_GetDestPageIndex{Document: f.document, Dest: *got.Dest}); err == nil {
			b.Page = page.Index + 1
		}
	}
	return b
}
