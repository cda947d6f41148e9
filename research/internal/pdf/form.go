package pdf

import (
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

const (
	maxFields = 1000 // of one page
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

// fieldValues places each filled field of a page beside its label, by text
// index. One without a label goes to the page's end, under its own name.
func (f file) fieldValues(page requests.Page, text references.FPDF_TEXTPAGE) (before map[int]string, atEnd string) {
	count, err := f.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})
	if f.form == "" || err != nil {
		return nil, ""
	}
	before = map[int]string{}
	for i := range min(count.Count, maxFields) {
		got, err := f.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: page, Index: i})
		if err != nil {
			continue
		}
		if value := f.value(got.Annotation); value != "" {
			if at, ok := f.besideLabel(text, got.Annotation, value == tick); ok {
				before[at] += " " + value + " "
			} else if name, err := f.FPDFAnnot_GetFormFieldName(&requests.FPDFAnnot_GetFormFieldName{FormHandle: f.form, Annotation: got.Annotation}); err == nil {
				atEnd += "\n" + name.FormFieldName + ": " + value
			}
		}
		_, _ = f.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: got.Annotation})
	}
	return before, atEnd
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

// besideLabel returns the text index of the gap between a field and the
// nearest word on its line: one to its left, or for a tick on either side.
func (f file) besideLabel(text references.FPDF_TEXTPAGE, field references.FPDF_ANNOTATION, isTick bool) (int, bool) {
	got, err := f.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: field})
	if err != nil {
		return 0, false
	}
	x, reach := float64(got.Rect.Left), float64(labelReach)
	if isTick {
		x, reach = float64(got.Rect.Left+got.Rect.Right)/2, tickReach
	}
	// The tolerance spans both sides of the point.
	near, err := f.FPDFText_GetCharIndexAtPos(&requests.FPDFText_GetCharIndexAtPos{
		TextPage: text, X: x, Y: float64(got.Rect.Top+got.Rect.Bottom) / 2, XTolerance: 2 * reach, YTolerance: 4,
	})
	if err != nil || near.CharIndex < 0 {
		return 0, false
	}
	box, err := f.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: text, Index: near.CharIndex})
	if err != nil || box.Left > x && !isTick {
		return 0, false
	}
	at, err := f.FPDFText_GetTextIndexFromCharIndex(&requests.FPDFText_GetTextIndexFromCharIndex{TextPage: text, NCharIndex: near.CharIndex})
	if err != nil {
		return 0, false
	}
	if box.Left > x {
		return at.TextIndex, true
	}
	return at.TextIndex + 1, true
}
