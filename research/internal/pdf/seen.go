package pdf

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/readback-mcp/readback/research/internal/pdf/layout"
)

const (
	// Of 255 shades of grey:
	lightShade    = 225
	leastContrast = 16
	// smallestText is in points.
	smallestText = 1.5
	proofPixels  = 800
)

// A paint is how text is drawn. The zero value is any that shows on white paper.
type paint struct {
	none bool
	// light is the shade of text that needs a darker ground.
	light uint8
}

// paintOf also returns the text's shade.
func (s sheet) paintOf(text references.FPDF_PAGEOBJECT) (paint, uint8) {
	mode, err := s.FPDFTextObj_GetTextRenderMode(&requests.FPDFTextObj_GetTextRenderMode{PageObject: text})
	shade, transparent := s.fillOf(text)
	switch {
	case err == nil && mode.TextRenderMode == enums.FPDF_TEXTRENDERMODE_INVISIBLE:
		return paint{none: true}, 0
	case err != nil || mode.TextRenderMode != enums.FPDF_TEXTRENDERMODE_FILL:
		return paint{light: 1}, 0 // an outline or a clip: only the rendered page can tell
	case transparent:
		return paint{none: true}, 0
	case shade >= lightShade:
		return paint{light: shade}, shade
	}
	return paint{}, shade
}

// fillOf returns an object's colour as a shade of grey, and whether it is all but transparent.
func (s sheet) fillOf(object references.FPDF_PAGEOBJECT) (shade uint8, transparent bool) {
	got, err := s.FPDFPageObj_GetFillColor(&requests.FPDFPageObj_GetFillColor{PageObject: object})
	if err != nil {
		return 0, false
	}
	c := got.FillColor
	return uint8((30*c.R + 59*c.G + 11*c.B) / 100), c.A < leastContrast
}

func (s sheet) paintAt(index int) paint {
	got, err := s.FPDFText_GetTextObject(&requests.FPDFText_GetTextObject{TextPage: s.text, Index: index})
	if err != nil {
		return paint{}
	}
	p, _ := s.paintOf(got.TextObject)
	return p
}

// seen parts the words that a reader sees from the passages that they do not.
// Where anything could hide a word, the page is rendered and its place looked at.
func (s sheet) seen(all []word, d *drawing) (words []layout.Word, hidden []string) {
	scanned := isRecognisedScan(all, d, s.bounds)
	var p proof
	if len(all) > 0 && d.mayHide() {
		p = proof{image: s.inGrey(), page: s.bounds}
	}
	if p.image != nil && !scanned {
		p.bare = s.withoutBuried(d)
	}
	newLine, passage := false, []string(nil)
	flush := func() {
		if len(passage) > 0 {
			hidden, passage = append(hidden, strings.Join(passage, " ")), nil
		}
	}
	for _, w := range all {
		legible := w.Overlaps(s.bounds) && max(w.Height(), w.Width()/float64(w.Glyphs)) >= smallestText
		painted := scanned || !w.paint.none && !s.isBuried(w, p)
		if newLine = newLine || w.Break; legible && painted && p.shows(w) {
			w.Break, newLine = newLine, false
			words = append(words, w.Word)
			flush()
		} else if hasLetters(w.Text) {
			passage = append(passage, w.Text)
		}
	}
	flush()
	return words, hidden
}

func hasLetters(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// isRecognisedScan reports a page that is a picture, with its text laid over it unpainted or put under it, as OCR leaves it.
func isRecognisedScan(words []word, d *drawing, page layout.Box) bool {
	covered, painted := 0.0, 0
	for _, picture := range d.pictures {
		covered += picture.Width() * picture.Height()
	}
	for _, w := range words {
		if !w.paint.none {
			painted++
		}
	}
	above := 0
	for _, text := range d.texts {
		if !text.buried {
			above++
		}
	}
	return covered > page.Width()*page.Height()/2 && (5*painted < len(words) || 5*above < len(d.texts))
}

// A proof is the page in grey. Without an image it has nothing against any word.
type proof struct {
	image *image.Gray
	// bare is the page without the text that pictures were drawn over, or nil if there is none.
	bare *image.Gray
	page layout.Box
}

// inGrey returns nil if the page cannot be rendered.
func (s sheet) inGrey() *image.Gray {
	if _, err := s.FPDFPage_SetRotation(&requests.FPDFPage_SetRotation{Page: s.handle, Rotate: enums.FPDF_PAGE_ROTATION(s.turns)}); err != nil {
		return nil
	}
	got, err := s.RenderPageInPixels(&requests.RenderPageInPixels{
		Page: s.handle, Width: proofPixels, Height: proofPixels, ImageFormat: requests.RenderImageFormatGrayscale,
		RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT | enums.FPDF_RENDER_FLAG_RENDER_LIMITEDIMAGECACHE,
	})
	if err != nil {
		return nil
	}
	defer got.Cleanup()
	grey, ok := got.Result.RenderedImage.(*image.Gray)
	if !ok {
		return nil
	}
	return &image.Gray{Pix: slices.Clone(grey.Pix), Stride: grey.Stride, Rect: grey.Rect}
}

// withoutBuried unpaints the text under pictures, for good, and renders the page if there was any.
func (s sheet) withoutBuried(d *drawing) *image.Gray {
	changed := false
	for _, text := range d.texts {
		if text.buried {
			_, err := s.FPDFTextObj_SetTextRenderMode(&requests.FPDFTextObj_SetTextRenderMode{PageObject: text.object, TextRenderMode: enums.FPDF_TEXTRENDERMODE_INVISIBLE})
			changed = changed || err == nil
		}
	}
	if !changed {
		return nil
	}
	return s.inGrey()
}

// isBuried reports whether a word is under a picture and leaves no trace on the page. A picture may let it shine through.
func (s sheet) isBuried(w word, p proof) bool {
	return p.bare != nil && slices.Equal(p.shades(p.image, core(w)), p.shades(p.bare, core(w))) && s.paintAt(w.from).none
}

// core is a word's box, clear of the neighbours' ink.
func core(w word) layout.Box {
	box := w.Box
	if !hasLetters(w.Text) {
		return box
	}
	h, side := box.Height(), min(box.Height()/6, box.Width()/4)
	return layout.Box{Left: box.Left + side, Top: box.Top + h/4, Right: box.Right - side, Bottom: box.Bottom - h/4}
}

// shows reports whether a word's place has any mark on it and, for a light word, a darker ground.
func (p proof) shows(w word) bool {
	if p.image == nil {
		return true
	}
	shades := p.shades(p.image, core(w))
	if len(shades) < 4 {
		return !w.paint.none && w.paint.light < lightShade // too small to judge at this scale
	}
	slices.Sort(shades)
	ground := int(shades[len(shades)/2])
	marked := shades[len(shades)-1]-shades[0] >= leastContrast
	return marked && (w.paint.light < lightShade || max(ground-int(w.paint.light), int(w.paint.light)-ground) >= leastContrast)
}

func (p proof) shades(of *image.Gray, box layout.Box) (shades []uint8) {
	scale := float64(p.image.Rect.Dx()) / p.page.Width()
	area := image.Rect(
		int((box.Left-p.page.Left)*scale), int((box.Top-p.page.Top)*scale),
		int((box.Right-p.page.Left)*scale)+1, int((box.Bottom-p.page.Top)*scale)+1,
	).Intersect(p.image.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		shades = append(shades, of.Pix[of.PixOffset(area.Min.X, y):][:area.Dx()]...)
	}
	return shades
}
