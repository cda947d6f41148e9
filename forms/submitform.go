package forms

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow"
)

func sameField(a, b *Field) bool {
	// An error message can find its way into a label.
	overlap := strings.Contains(b.Label, a.Label) || strings.Contains(a.Label, b.Label)
	return a.Kind == b.Kind && (a.Label == b.Label || a.Key == b.Key && overlap)
}

func (f *Form) counterpart(field *Field) *Field {
	var found *Field
	for i := range f.Fields {
		if other := &f.Fields[i]; sameField(field, other) && (found == nil || other.Key == field.Key) {
			found = other
		}
	}
	return found
}

// sameForm finds the submitted form again. A sign-in form has much the same
// fields as the sign-up form before it, so on a new page the button must agree too.
func (w *witness) sameForm(after []Form, newDocument bool) *Form {
	was := w.intent.form
	if was == nil {
		return nil
	}
	var best *Form
	most := 0
	for i := range after {
		form := &after[i]
		shared := 0
		for j := range was.Fields {
			if form.counterpart(&was.Fields[j]) != nil {
				shared += 2
			}
		}
		sameButton := len(was.Buttons) == 0 || slices.ContainsFunc(form.Buttons, func(b Button) bool { return b.Name == w.intent.Attempt.Button })
		neighbour := form.Key != was.Key && slices.ContainsFunc(w.forms, func(old Form) bool { return old.Key == form.Key && len(old.Fields) == len(form.Fields) })
		sameElement := !newDocument && form.Ref == was.Ref || form.Key == was.Key && !signsIn(form)
		alike := form.Search == was.Search && (sameButton || sameElement || form.Frame.URL() == w.from)
		if shared == 0 || neighbour || !alike {
			continue
		}
		if form.Key == was.Key {
			shared++
		}
		if shared > most {
			best, most = form, shared
		}
	}
	return best
}

// readAgain notes what each field holds now, and the messages tied to it.
func (w *witness) readAgain(again *Form, o *workflow.Observation) {
	was := w.intent.form
	for i := range was.Fields {
		old := &was.Fields[i]
		f := again.counterpart(old)
		if f == nil {
			continue
		}
		o.Values[i].Present, o.Values[i].After = true, f.Value
		notice := func(text string, mark workflow.Mark, known bool) {
			o.Page.Notices = append(o.Page.Notices, workflow.Notice{Text: text, Field: old.Title(), Mark: mark, Old: known, Redrawn: o.Page.NewDocument})
		}
		for _, text := range f.Errors {
			notice(text, workflow.MarkError, slices.Contains(old.Errors, text))
		}
		if f.Invalid && len(f.Errors) == 0 {
			notice(workflow.Flagged, workflow.MarkError, old.Invalid)
		}
		if f.Validation != "" && old.Validation != "" && len(f.Errors) == 0 {
			notice(f.Validation, workflow.MarkInvalid, false)
		}
	}
}

// findNext finds the fields that the page has brought up.
func (w *witness) findNext(after []Form, again *Form, page *workflow.Page, s *Submission) {
	for i := range after {
		form := &after[i]
		if form.Search {
			continue
		}
		var fresh []Field
		for j := range form.Fields {
			f := &form.Fields[j]
			known := slices.ContainsFunc(w.forms, func(old Form) bool {
				submitted := w.intent.form != nil && old.Key == w.intent.form.Key
				return (!submitted || form == again) && old.counterpart(f) != nil
			})
			if open := !f.Disabled && !f.ReadOnly; open && !known && (f.Kind != File || f.Label != "") {
				fresh = append(fresh, *f)
			}
		}
		// Boxes that select the rows of a list ask for nothing, and nor does a place to drop files.
		if !slices.ContainsFunc(fresh, func(f Field) bool { return f.Kind != Checkbox && f.Kind != File || f.Required || w.pressedOnward() }) {
			continue
		}
		page.SignIn = page.SignIn || form != again && signsIn(form)
		if len(fresh) > len(s.Next) {
			s.Next, w.next = fresh, form.Key
		}
	}
	page.NewFields = len(s.Next)
	for i := range s.Next {
		f := &s.Next[i]
		if page.Labels = append(page.Labels, f.Title()); f.Required && f.Empty() {
			page.NewRequired++
		}
	}
	if len(s.Next) == 0 {
		w.next = ""
	}
}

// pressedOnward reports whether the button is named like "Next".
func (w *witness) pressedOnward() bool { return workflow.NamesOnward(w.intent.Attempt.Button) }

// signsIn reports whether a form asks for an existing password and little else.
func signsIn(form *Form) bool {
	passwords, others := 0, 0
	for i := range form.Fields {
		switch f := &form.Fields[i]; {
		case f.Type == "password" && f.Autocomplete != "new-password":
			passwords++
		case f.Kind != Checkbox:
			others++
		}
	}
	return passwords == 1 && others <= 1
}
