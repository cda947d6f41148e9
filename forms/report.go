package forms

import "slices"

// An Entry asks for a field to be given a value.
type Entry struct {
	// Key is a label, "Section / Label", a control's name, or a ref. "Label #2"
	// is the second of several fields with that label.
	Key string
	// Values has one element, or one for each choice, chip or file. With none,
	// the field is emptied.
	Values []string
	// Origin, if set, keeps the value out of frames of any other origin.
	Origin string
	// Secret makes the field Sensitive for the life of its document.
	Secret bool
}

// FillOptions are the optional settings of Fill.
type FillOptions struct {
	// Form names the form, as for Pick. By default the keys decide.
	Form string
	// UploadDirs are the only folders whose files may be uploaded.
	UploadDirs []string
	// NoReadBack is as for [Submit], for a choice or an upload that sends itself.
	NoReadBack bool
	// SubmitsNext says that [Submit] follows at once. The page's slower timers are
	// then not waited for, where the browser itself will send what the fields hold.
	SubmitsNext bool
}

// A Verdict says what became of an Entry.
type Verdict string

// The verdicts of Fill.
const (
	// Filled: the field holds the value.
	Filled Verdict = "FILLED"
	// Reformatted: the field holds the same meaning, written differently.
	Reformatted Verdict = "REFORMATTED"
	// Mismatch: the field holds something else, or cannot hold such a value.
	Mismatch Verdict = "MISMATCH"
	// Uncertain: the value was entered, and nothing shows that the field holds it.
	Uncertain Verdict = "UNCERTAIN"
	// Unmatched: no visible field answers to the key.
	Unmatched Verdict = "UNMATCHED"
	// Ambiguous: the key or the value has several readings. Nothing was chosen.
	Ambiguous Verdict = "AMBIGUOUS"
	// NoOption: the field does not offer the value.
	NoOption Verdict = "NO OPTION"
	// NotEditable: the field is locked, or the value may not go there.
	NotEditable Verdict = "NOT EDITABLE"
)

// OK reports whether the field holds what was asked for.
func (v Verdict) OK() bool { return v == Filled || v == Reformatted }

// A Result is the outcome of one Entry.
type Result struct {
	Key     string
	Verdict Verdict
	// Field is the field as last seen; of a group, the first that is wrong. It
	// is nil if the key names no single field.
	Field *Field
	// Loose is set if the key is only a part of the field's label.
	Loose bool
	// Pending is set for an Uncertain field that shows the value, and whose
	// hidden control may be written only on sending. The request will tell.
	Pending bool
	// Want and Got are empty for a sensitive field.
	Want, Got []string
	// Reason explains the verdict. It never holds text from the page.
	Reason string
	// Candidates are the fields or options that came into question: page text.
	Candidates []string
}

// A Report is the outcome of Fill.
type Report struct {
	// Form is the form as it was read back, or nil if it has gone or no key
	// matched any form.
	Form *Form
	// Results has one element for each Entry, in the same order.
	Results []Result
	// Missing lists the required fields that are empty and were not addressed.
	Missing []Field
	// Navigated is set if the page or the form went away while it was filled, as
	// happens when code boxes submit by themselves.
	Navigated bool
	// Sent is the verdict on a form without a button that sent itself when a
	// choice was made in it, or nil.
	Sent *Submission
	// Unsettled is set if the page was still busy when it was read back.
	Unsettled bool
}

// OK reports whether every entry is right.
func (r *Report) OK() bool {
	for _, result := range r.Results {
		if !result.Verdict.OK() {
			return false
		}
	}
	return true
}

// Sendable reports whether every entry is right or Pending.
func (r *Report) Sendable() bool {
	return !slices.ContainsFunc(r.Results, func(result Result) bool { return !result.Verdict.OK() && !result.Pending })
}
