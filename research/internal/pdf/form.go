package pdf

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"github.com/readback-mcp/readback/research/internal/pdf/layout"
)

const (
	maxAnnotations = 1000 // of one page
	// How far from a field its label may stand, in points.
	labelReach = 120
	tickReach  = 20

	passwordFlag = 1 << 13
	tick         = "☑"
)

// openForm loads the document's form fields, if it has any. Their values are
// no part of the pages' text.
func (f *file) openForm() (done func()) {
	kind, err := f.FPDF_GetFormType(&requests.FPDF_GetFormType{Document: f.document})
	if err != nil || kind.FormType == enums.FPDF_FORMTYPE_NONE {
		return func() {}
	}
	opened, err := f.FPDFDOC_InitFormFillEnvironment(&requests.FPDFDOC_InitFormFillEnvironment{Document: f.document, FormFillInfo: structs.FPDF_FORMFILLINFO{
		FFI_Invalidate:         func(references.FPDF_PAGE, float64, float64, float64, float64) {},
		FFI_SetCursor:          func(enums.FXCT) {},
		FFI_SetTimer:           func(int, func(int)) int { return 0 },
		FFI_KillTimer:          func(int) {},
		FFI_GetLocalTime:       func() structs.FPDF_SYSTEMTIME { return structs.FPDF_SYSTEMTIME{} },
		FFI_GetPage:            func(references.FPDF_DOCUMENT, int) *references.FPDF_PAGE { return nil },
		FFI_GetRotation:        func(references.FPDF_PAGE) enums.FPDF_PAGE_ROTATION { return enums.FPDF_PAGE_ROTATION_NONE },
		FFI_ExecuteNamedAction: func(string) {},
	}})
	if err != nil {
		return func() {}
	}
	f.form = opened.FormHandle
	return func() {
		_, _ = f.FPDFDOC_ExitFormFillEnvironment(&requests.FPDFDOC_ExitFormFillEnvironment{FormHandle: f.form})
	}
}

// annotate adds each filled field beside its label, or else at the page's end
// under its own name. It also returns the rules by which notes strike text out.
func (s sheet) annotate(words []layout.Word) (_ []layout.Word, strikes []layout.Box) {
	count, err := s.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: s.handle})
	for i := 0; err == nil && i < min(count.Count, maxAnnotations); i++ {
		got, err := s.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: s.handle, Index: i})
		if err != nil {
			continue
		}
		kind, err := s.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: got.Annotation})
		switch {
		case err != nil:
		case kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_STRIKEOUT:
			strikes = append(strikes, s.strikes(got.Annotation)...)
		case kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_WIDGET && s.form != "":
			words = s.withField(words, got.Annotation)
		}
		_, _ = s.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: got.Annotation})
	}
	return words, strikes
}

func (s sheet) strikes(note references.FPDF_ANNOTATION) (rules []layout.Box) {
	for i := range uint64(maxAnnotations) {
		got, err := s.FPDFAnnot_GetAttachmentPoints(&requests.FPDFAnnot_GetAttachmentPoints{Annotation: note, Index: i})
		if err != nil {
			break
		}
		q := got.QuadPoints
		line := s.upright(structs.FPDF_FS_RECTF{Left: min(q.X1, q.X3), Right: max(q.X2, q.X4), Top: q.Y1, Bottom: q.Y3})
		line.Top += line.Height() / 2
		line.Bottom = line.Top
		rules = append(rules, line)
	}
	return rules
}

func (s sheet) withField(words []layout.Word, field references.FPDF_ANNOTATION) []layout.Word {
	value := s.value(field)
	rect, errRect := s.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: field})
	name, errName := s.FPDFAnnot_GetFormFieldName(&requests.FPDFAnnot_GetFormFieldName{FormHandle: s.form, Annotation: field})
	if value == "" || errRect != nil || errName != nil {
		return words
	}
	w := layout.Word{Box: s.upright(rect.Rect), Text: value, Glyphs: utf8.RuneCountInString(value)}
	at := labelOf(words, w)
	if at < 0 {
		w.Text, w.Break = name.FormFieldName+": "+value, true
		return append(words, w)
	}
	// The value is set close to its label, so that the two are read as one phrase.
	label := words[at]
	if label.Left > w.Left {
		w.Box, w.Break, words[at].Break = label.Box, label.Break, false
		w.Right = w.Left
		return slices.Insert(words, at, w)
	}
	w.Box = label.Box
	w.Left = w.Right
	return slices.Insert(words, at+1, w)
}

// value is what a person sees in a field.
func (f file) value(field references.FPDF_ANNOTATION) string {
	shown, err := f.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: field})
	if err != nil || shown.Flags&(enums.FPDF_ANNOT_FLAG_HIDDEN|enums.FPDF_ANNOT_FLAG_NOVIEW) != 0 {
		return ""
	}
	kind, err := f.FPDFAnnot_GetFormFieldType(&requests.FPDFAnnot_GetFormFieldType{FormHandle: f.form, Annotation: field})
	if err != nil {
		return ""
	}
	switch kind.FormFieldType {
	case enums.FPDF_FORMFIELD_TYPE_CHECKBOX, enums.FPDF_FORMFIELD_TYPE_RADIOBUTTON:
		if state, err := f.FPDFAnnot_IsChecked(&requests.FPDFAnnot_IsChecked{FormHandle: f.form, Annotation: field}); err == nil && state.IsChecked {
			return tick
		}
	case enums.FPDF_FORMFIELD_TYPE_TEXTFIELD, enums.FPDF_FORMFIELD_TYPE_COMBOBOX, enums.FPDF_FORMFIELD_TYPE_LISTBOX:
		flags, err := f.FPDFAnnot_GetFormFieldFlags(&requests.FPDFAnnot_GetFormFieldFlags{FormHandle: f.form, Annotation: field})
		if err != nil || flags.Flags&passwordFlag != 0 {
			return ""
		}
		if got, err := f.FPDFAnnot_GetFormFieldValue(&requests.FPDFAnnot_GetFormFieldValue{FormHandle: f.form, Annotation: field}); err == nil {
			return strings.Join(strings.Fields(got.FormFieldValue), " ")
		}
	}
	return ""
}

// labelOf returns the index of the nearest word on a field's line: one to its left, or for a tick on either side. Without one it is -1.
func labelOf(words []layout.Word, field layout.Word) int {
	best, reach := -1, float64(labelReach)
	if field.Text == tick {
		reach = tickReach
	}
	for i, w := range words {
		onLine := w.Bottom > field.Top+min(field.Height(), w.Height())/2 && w.Top < field.Bottom-min(field.Height(), w.Height())/2
		if gap := w.Gap(field.Box); onLine && gap < reach && (w.Left < field.Left || field.Text == tick) {
			best, reach = i, gap
		}
	}
	return best
}
