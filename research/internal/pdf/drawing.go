package pdf

import (
	"sync"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"github.com/readback-mcp/readback/research/internal/pdf/layout"
)

const (
	// The most that is looked at on one page. A chart may have far more.
	maxShapes   = 5000
	maxSegments = 5000
	maxNesting  = 8
	// thickestRule is in points.
	thickestRule = 3.2
)

// A drawing is what a page holds beside its characters.
type drawing struct {
	rules    []layout.Box
	pictures []layout.Box
	// faint is where text is set in a paint that may not show.
	faint []layout.Box
	// masked is set if anything could hide text of any paint: a fill over it, a picture, a clip or a layer.
	masked bool
	// Shades of grey, from 0 for black.
	lightestText, darkestFill uint8

	// texts are the text objects so far. Their bounds are asked for once a fill may lie over them.
	texts            []*textObject
	shapes, segments int
}

type textObject struct {
	object references.FPDF_PAGEOBJECT
	bounds func() layout.Box
	// buried is set if a picture was drawn over it.
	buried bool
}

// mayHide reports whether only the rendered page can tell which words show. Most pages need not be rendered.
func (d *drawing) mayHide() bool {
	return d.masked || len(d.faint) > 0 || int(d.darkestFill)-int(d.lightestText) < 2*leastContrast
}

func (d *drawing) notePicture(bounds layout.Box) {
	d.pictures, d.masked = append(d.pictures, bounds), true
	for _, text := range d.texts {
		text.buried = text.buried || len(d.pictures) > maxShapes || text.bounds().Overlaps(bounds)
	}
}

// outlines reports so many shapes that they may be letters.
func (d *drawing) outlines() bool { return d.shapes > 20 }

// A matrix maps an object's coordinates to its container's.
type matrix structs.FPDF_FS_MATRIX

func (m matrix) point(x, y float32) (float32, float32) {
	return m.A*x + m.C*y + m.E, m.B*x + m.D*y + m.F
}

func (m matrix) then(n matrix) matrix {
	e, f := n.point(m.E, m.F)
	return matrix{A: m.A*n.A + m.B*n.C, B: m.A*n.B + m.B*n.D, C: m.C*n.A + m.D*n.C, D: m.C*n.B + m.D*n.D, E: e, F: f}
}

func (s sheet) survey() *drawing {
	d := &drawing{darkestFill: 255}
	count, err := s.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: s.handle})
	for i := 0; err == nil && i < count.Count; i++ {
		if got, err := s.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: s.handle, Index: i}); err == nil {
			s.note(d, got.PageObject, matrix{A: 1, D: 1}, 0)
		}
	}
	return d
}

func (s sheet) note(d *drawing, object references.FPDF_PAGEOBJECT, toPage matrix, depth int) {
	kind, err := s.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})
	if err != nil {
		return
	}
	switch kind.Type {
	case enums.FPDF_PAGEOBJ_TEXT:
		bounds := sync.OnceValue(func() layout.Box { return s.boundsOf(object, toPage) })
		p, shade := s.paintOf(object)
		if p != (paint{}) {
			d.faint = append(d.faint, bounds())
		}
		d.texts, d.lightestText = append(d.texts, &textObject{object: object, bounds: bounds}), max(d.lightestText, shade)
		d.masked = d.masked || s.isClipped(object) || s.isLayered(object)
	case enums.FPDF_PAGEOBJ_PATH:
		if d.shapes++; d.shapes > maxShapes {
			d.masked = true
			return
		}
		s.notePath(d, object, toPage)
	case enums.FPDF_PAGEOBJ_IMAGE:
		d.notePicture(s.boundsOf(object, toPage))
	case enums.FPDF_PAGEOBJ_FORM:
		d.masked = true
		count, err := s.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: object})
		inner := s.matrixOf(object).then(toPage)
		for i := 0; err == nil && i < count.Count && depth < maxNesting; i++ {
			if got, err := s.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: object, Index: uint64(i)}); err == nil {
				s.note(d, got.PageObject, inner, depth+1)
			}
		}
	default:
		d.masked = true
	}
}

func (s sheet) boundsOf(object references.FPDF_PAGEOBJECT, toPage matrix) layout.Box {
	got, err := s.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object})
	if err != nil {
		return s.bounds
	}
	var r structs.FPDF_FS_RECTF
	r.Left, r.Top = toPage.point(got.Left, got.Top)
	r.Right, r.Bottom = toPage.point(got.Right, got.Bottom)
	return s.upright(r)
}

func (s sheet) matrixOf(object references.FPDF_PAGEOBJECT) matrix {
	got, err := s.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: object})
	if err != nil {
		return matrix{A: 1, D: 1}
	}
	return matrix(got.Matrix)
}

func (s sheet) isClipped(object references.FPDF_PAGEOBJECT) bool {
	clip, err := s.FPDFPageObj_GetClipPath(&requests.FPDFPageObj_GetClipPath{PageObject: object})
	if err != nil {
		return false
	}
	paths, err := s.FPDFClipPath_CountPaths(&requests.FPDFClipPath_CountPaths{ClipPath: clip.ClipPath})
	return err == nil && paths.Count > 0
}

// isLayered reports whether an object is optional content, which may be switched off.
func (s sheet) isLayered(object references.FPDF_PAGEOBJECT) bool {
	marks, err := s.FPDFPageObj_CountMarks(&requests.FPDFPageObj_CountMarks{PageObject: object})
	for i := 0; err == nil && i < marks.Count; i++ {
		mark, err := s.FPDFPageObj_GetMark(&requests.FPDFPageObj_GetMark{PageObject: object, Index: uint64(i)})
		if err != nil {
			continue
		}
		if name, err := s.FPDFPageObjMark_GetName(&requests.FPDFPageObjMark_GetName{PageObjectMark: mark.Mark}); err == nil && name.Name == "OC" {
			return true
		}
	}
	return false
}
