package pdf

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// markExponents puts a caret before a raised digit or sign that follows a
// digit. A PDF only draws it higher, and plain text would turn 10³ into 103.
func (f file) markExponents(page references.FPDF_TEXTPAGE, text string) string {
	var out strings.Builder
	index, last := 0, ' '
	for _, r := range text {
		if unicode.IsDigit(last) && (unicode.IsDigit(r) || r == '-' || r == '−') && f.raised(page, index) {
			out.WriteByte('^')
		}
		out.WriteRune(r)
		index, last = index+utf16.RuneLen(r), r
	}
	return out.String()
}

// raised reports whether the character at a text index is smaller than the
// one before it and stands above that one's baseline.
func (f file) raised(page references.FPDF_TEXTPAGE, index int) bool {
	char, err := f.FPDFText_GetCharIndexFromTextIndex(&requests.FPDFText_GetCharIndexFromTextIndex{TextPage: page, NTextIndex: index})
	if err != nil {
		return false
	}
	base, err := f.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: page, Index: char.CharIndex - 1})
	if err != nil {
		return false
	}
	box, err := f.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: page, Index: char.CharIndex})
	if err != nil {
		return false
	}
	height := base.Top - base.Bottom
	beside := box.Left > (base.Left+base.Right)/2
	// A hyphen floats at mid-height, and an old-style figure may rise or hang;
	// neither has its foot this high and its middle near the other's top.
	return beside && box.Bottom > base.Bottom+0.4*height && (box.Top+box.Bottom)/2 > base.Bottom+0.8*height && box.Top-box.Bottom < height
}
