package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"github.com/readback-mcp/readback/research/internal/pdf/layout"
)

// A page with a picture and fewer characters than this (a stamp, a page number) is a scan.
const scanText = 16

// A sheet is an open page. Its boxes are turned so that most of its text is upright.
type sheet struct {
	file
	handle requests.Page
	text   references.FPDF_TEXTPAGE
	chars  int
	turns  int // quarter turns, clockwise
	bounds layout.Box
}

func (f file) page(index int) (*Page, error) {
	opened, err := f.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: f.document, Index: index})
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = f.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: opened.Page}) }()
	s := sheet{file: f, handle: requests.Page{ByReference: &opened.Page}}
	loaded, err := f.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: s.handle})
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = f.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) }()
	count, err := f.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil {
		return nil, err
	}
	bounds, err := f.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: s.handle})
	if err != nil {
		return nil, err
	}
	s.text, s.chars = loaded.TextPage, count.Count
	s.turns = s.usualTurns()
	s.bounds = s.upright(bounds.Rect)
	return s.read()
}

func (s sheet) read() (*Page, error) {
	drawn := s.survey()
	all, err := s.words(drawn.faint)
	if err != nil {
		return nil, err
	}
	words, hidden := s.seen(all, drawn)
	words, strikes := s.annotate(words)
	known, unknown := 0, 0
	for _, w := range words {
		n := strings.Count(w.Text, string(utf8.RuneError))
		known, unknown = known+w.Glyphs-n, unknown+n
	}
	page := &Page{Hidden: hidden, words: len(words)}
	if 2*unknown > known {
		page.Textless = true
		return page, nil
	}
	page.Textless = known < scanText && len(drawn.pictures) > 0 || known == 0 && drawn.outlines()
	page.Blocks = layout.Blocks(words, slices.Concat(drawn.rules, strikes))
	return page, nil
}

// usualTurns samples the characters' angles, since a wide table is often set on its side.
func (s sheet) usualTurns() int {
	const samples = 15
	var votes [4]int
	for i := 0; i < s.chars; i += s.chars/samples + 1 {
		generated, err := s.FPDFText_IsGenerated(&requests.FPDFText_IsGenerated{TextPage: s.text, Index: i})
		if err != nil || generated.IsGenerated {
			continue
		}
		if got, err := s.FPDFText_GetCharAngle(&requests.FPDFText_GetCharAngle{TextPage: s.text, Index: i}); err == nil {
			votes[-int(math.Round(float64(got.CharAngle)/(math.Pi/2)))&3]++
		}
	}
	return slices.Index(votes[:], slices.Max(votes[:]))
}

// upright converts from the file's coordinates, in which y grows upwards.
func (s sheet) upright(r structs.FPDF_FS_RECTF) layout.Box {
	b := layout.Box{
		Left: float64(min(r.Left, r.Right)), Right: float64(max(r.Left, r.Right)),
		Top: -float64(max(r.Top, r.Bottom)), Bottom: -float64(min(r.Top, r.Bottom)),
	}
	for range s.turns {
		b = layout.Box{Left: -b.Bottom, Top: b.Left, Right: -b.Top, Bottom: b.Right}
	}
	return b
}
