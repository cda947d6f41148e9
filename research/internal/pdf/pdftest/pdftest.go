// Package pdftest writes small PDFs for tests.
package pdftest

import (
	"fmt"
	"strings"
)

// Picture is the content of a page that holds an image and no text.
const Picture = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"

// Lines is the content of a page with these lines of text.
func Lines(lines ...string) string {
	return "BT /F 12 Tf 14 TL 72 720 Td (" + strings.Join(lines, ") Tj T* (") + ") Tj ET"
}

// File returns a PDF with a page for each content stream. Its font is /F.
func File(pages ...string) []byte { return Form(nil, pages...) }

// Form is [File] with form fields, given as dictionary entries, on the first page.
func Form(fields []string, pages ...string) []byte {
	objects := []string{"", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"}
	var widgets, kids, form string
	for _, field := range fields {
		objects = append(objects, "<< /Type /Annot /Subtype /Widget "+field+" >>")
		widgets += fmt.Sprintf("%d 0 R ", len(objects))
		form = "/AcroForm << /Fields [" + widgets + "] >>"
	}
	for _, content := range pages {
		objects = append(objects, fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content))
		objects = append(objects, fmt.Sprintf(
			"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R /Annots [%s] >>", len(objects), widgets))
		kids, widgets = kids+fmt.Sprintf("%d 0 R ", len(objects)), ""
	}
	objects[0] = "<< /Type /Catalog /Pages 2 0 R " + form + " >>"
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", kids, len(pages))

	file, table := "%PDF-1.4\n", "0000000000 65535 f \n"
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%sxref\n0 %d\n%strailer\n<< /Size %[2]d /Root 1 0 R >>\nstartxref\n%[4]d\n%%%%EOF\n", file, len(objects)+1, table, len(file))
}
