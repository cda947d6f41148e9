package pdf

import (
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"github.com/readback-mcp/readback/research/internal/pdf/layout"
)

func isRule(b layout.Box) bool {
	return min(b.Width(), b.Height()) <= thickestRule && max(b.Width(), b.Height()) > thickestRule
}

// notePath takes a path that is one rule, or finds those in a larger one: its
// stroked edges, or its thin filled parts.
func (s sheet) notePath(d *drawing, path references.FPDF_PAGEOBJECT, toPage matrix) {
	bounds := s.boundsOf(path, toPage)
	if isRule(bounds) {
		d.rules = append(d.rules, bounds)
		return
	}
	mode, errMode := s.FPDFPath_GetDrawMode(&requests.FPDFPath_GetDrawMode{PageObject: path})
	count, errCount := s.FPDFPath_CountSegments(&requests.FPDFPath_CountSegments{PageObject: path})
	if errMode != nil || errCount != nil || d.segments+count.Count > maxSegments {
		d.masked = true
		return
	}
	if !d.masked {
		s.noteCover(d, path, bounds, mode.Stroke, mode.FillMode != enums.FPDF_FILLMODE_NONE)
	}
	d.segments += count.Count
	toPage = s.matrixOf(path).then(toPage)
	var parts []layout.Box
	var last layout.Box
	for i := range count.Count {
		at, kind := s.segment(path, i, toPage)
		switch {
		case kind == enums.FPDF_SEGMENT_MOVETO || len(parts) == 0:
			parts = append(parts, at)
		case !mode.Stroke:
			parts[len(parts)-1] = parts[len(parts)-1].Union(at)
		case kind == enums.FPDF_SEGMENT_LINETO:
			parts = append(parts, last.Union(at))
		}
		last = at
	}
	for _, part := range parts {
		if isRule(part) {
			d.rules = append(d.rules, part)
		}
	}
}

// noteCover notes how a path could hide text: by lying over it, or by being as dark.
func (s sheet) noteCover(d *drawing, path references.FPDF_PAGEOBJECT, bounds layout.Box, stroked, filled bool) {
	if stroked {
		pen, err := s.FPDFPageObj_GetStrokeWidth(&requests.FPDFPageObj_GetStrokeWidth{PageObject: path})
		d.masked = err != nil || pen.StrokeWidth > thickestRule
	}
	if filled {
		shade, _ := s.fillOf(path)
		d.darkestFill = min(d.darkestFill, shade)
		d.masked = d.masked || slices.ContainsFunc(d.texts, func(text *textObject) bool { return text.bounds().Overlaps(bounds) })
	}
}

// segment returns the point at which a path's segment ends.
func (s sheet) segment(path references.FPDF_PAGEOBJECT, index int, toPage matrix) (layout.Box, enums.FPDF_SEGMENT) {
	got, err := s.FPDFPath_GetPathSegment(&requests.FPDFPath_GetPathSegment{PageObject: path, Index: index})
	if err != nil {
		return layout.Box{}, enums.FPDF_SEGMENT_MOVETO
	}
	point, errPoint := s.FPDFPathSegment_GetPoint(&requests.FPDFPathSegment_GetPoint{PathSegment: got.PathSegment})
	kind, errKind := s.FPDFPathSegment_GetType(&requests.FPDFPathSegment_GetType{PathSegment: got.PathSegment})
	if errPoint != nil || errKind != nil {
		return layout.Box{}, enums.FPDF_SEGMENT_MOVETO
	}
	x, y := toPage.point(point.X, point.Y)
	return s.upright(structs.FPDF_FS_RECTF{Left: x, Right: x, Top: y, Bottom: y}), kind.Type
}
