package forms

import "slices"

// inScope returns the forms in which a label is looked for: those of an open
// modal dialog, if it has fields, and otherwise all.
func inScope(all []Form) []*Form {
	var forms []*Form
	for i := range all {
		forms = append(forms, &all[i])
	}
	if !slices.ContainsFunc(all, func(f Form) bool { return f.front && len(f.Fields) > 0 }) {
		return forms
	}
	return slices.DeleteFunc(forms, func(f *Form) bool { return !f.front })
}
