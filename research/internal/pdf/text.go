package pdf

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"
)

// amend adds to a page's text what it shows by position alone: the values in
// fields, and a caret before a raised digit or sign that follows a digit.
// Plain text would turn 10³ into 103.
func (f file) amend(page requests.Page, handle references.FPDF_TEXTPAGE, text string) string {
	values, atEnd := f.fieldValues(page, handle)
	var out strings.Builder
	var pending, lineBreak string
	var base responses.FPDFText_GetCharBox // of the last exponent
	index, last, lastIndex := 0, ' ', 0
	for _, r := range text {
		// A value waits for the end of its label's word.
		if pending += values[index]; pending != "" && (unicode.IsSpace(r) || unicode.IsSpace(last) || lineBreak != "") {
			if !unicode.IsSpace(r) {
				pending, lineBreak = lineBreak+pending, ""
			}
			out.WriteString(pending)
			pending, last = "", ' '
		}
		if r == '\r' || r == '\n' {
			lineBreak = "\n" // PDFium may take a raised character for a new line
		} else {
			if unicode.IsDigit(last) && (unicode.IsDigit(r) || r == '-' || r == '−') && raised(f.box(handle, lastIndex), f.box(handle, index)) {
				lineBreak, base = "^", f.box(handle, lastIndex)
			} else if lineBreak != "" && base.Top > base.Bottom {
				if box := f.box(handle, index); box.Left > base.Right && box.Bottom < base.Top && box.Top > base.Bottom {
					lineBreak = " " // and likewise the return to the baseline
				}
				base = responses.FPDFText_GetCharBox{}
			}
			out.WriteString(lineBreak)
			out.WriteRune(r)
			last, lastIndex, lineBreak = r, index, ""
		}
		index += utf16.RuneLen(r)
	}
	return out.String() + pending + values[index] + atEnd
}

// box is where the character at a text index is drawn, or empty.
func (f file) box(handle references.FPDF_TEXTPAGE, index int) responses.FPDFText_GetCharBox {
	if char, err := f.FPDFText_GetCharIndexFromTextIndex(&requests.FPDFText_GetCharIndexFromTextIndex{TextPage: handle, NTextIndex: index}); err == nil {
		if box, err := f.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: handle, Index: char.CharIndex}); err == nil {
			return *box
		}
	}
	return responses.FPDFText_GetCharBox{}
}

// raised reports whether box is a superscript of base. A hyphen floats at
// mid-height, and an old-style figure may rise or hang; neither has its foot
// this high and its middle near the other's top.
func raised(base, box responses.FPDFText_GetCharBox) bool {
	height := base.Top - base.Bottom
	beside := box.Left > (base.Left+base.Right)/2 && box.Left < base.Right+height && box.Bottom < base.Top+height/2
	return beside && box.Bottom > base.Bottom+0.4*height && (box.Top+box.Bottom)/2 > base.Bottom+0.8*height && box.Top-box.Bottom < height
}
