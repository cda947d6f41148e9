// Package pdftest writes small PDFs for tests.
package pdftest

import (
	"fmt"
	"slices"
	"strings"
)

// Picture is the content of a page that holds an image and no text.
const Picture = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"

// Lines is the content of a page with these lines of text.
func Lines(lines ...string) string {
	return "BT /F 12 Tf 14 TL 72 720 Td (" + strings.Join(lines, ") Tj T* (") + ") Tj ET"
}

// At is content that sets text at a place, in one of the fonts of [Options.File].
func At(font string, x, y int, text string) string {
	return fmt.Sprintf(" BT /%s 10 Tf %d %d Td (%s) Tj ET ", font, x, y, text)
}

// File returns a PDF with a page for each content stream.
func File(pages ...string) []byte { return Options{}.File(pages...) }

// Options is what a file has beside its pages.
type Options struct {
	// Annotations are the dictionary entries of the first page's form fields and notes.
	Annotations []string
	// Bookmarks has a title, or "", for each of the first pages. It leads to the second of [Lines].
	Bookmarks []string
	// Unicode maps the codes of font /U, as in "<2D> <0001>".
	Unicode []string
}

// File returns a PDF whose fonts are /F (Helvetica), /C (Courier) and /U. /Off is a layer that is not shown.
func (o Options) File(pages ...string) []byte {
	objects := make([]string, 3)
	add := func(format string, args ...any) string {
		objects = append(objects, fmt.Sprintf(format, args...))
		return fmt.Sprintf("%d 0 R ", len(objects))
	}
	stream := func(data string) string { return add("<< /Length %d >>\nstream\n%s\nendstream", len(data), data) }
	const font = "<< /Type /Font /Subtype /Type1 /Encoding /WinAnsiEncoding /BaseFont /%s %s >>"
	unicode := stream(fmt.Sprintf("1 begincodespacerange <00> <FF> endcodespacerange %d beginbfchar %s endbfchar", len(o.Unicode), strings.Join(o.Unicode, " ")))
	layer := add("<< /Type /OCG /Name (Off) >>")
	resources := add("<< /Font << /F %s/C %s/U %s>> /Properties << /Off %s>> >>",
		add(font, "Helvetica", ""), add(font, "Courier", ""), add(font, "Helvetica", "/ToUnicode "+unicode), layer)
	var notes, form string
	for _, entries := range o.Annotations {
		notes += add("<< /Type /Annot %s >>", entries)
		form = "/AcroForm << /Fields [" + notes + "] >>"
	}
	kids := make([]string, len(pages))
	for i, content := range pages {
		kids[i] = add("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources %s /Contents %s /Annots [%s] >>", resources, stream(content), notes)
		notes = ""
	}
	next := "null "
	for i, title := range slices.Backward(o.Bookmarks) {
		if title != "" {
			next = add("<< /Title (%s) /Parent 3 0 R /Dest [%s/XYZ 72 716 0] /Next %s>>", title, kids[i], next)
		}
	}
	objects[0] = fmt.Sprintf("<< /Type /Catalog /Pages 2 0 R /Outlines 3 0 R /OCProperties << /OCGs [%s] /D << /OFF [%[1]s] >> >> %s >>", layer, form)
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", strings.Join(kids, ""), len(pages))
	objects[2] = "<< /First " + next + ">>"

	file, table := []byte("%PDF-1.5\n"), []byte("0000000000 65535 f \n")
	for i, object := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "xref\n0 %d\n%strailer\n<< /Size %[1]d /Root 1 0 R >>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, table, len(file))
}
