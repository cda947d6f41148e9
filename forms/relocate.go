package forms

import (
	"slices"

	"github.com/readback-mcp/readback/browser"
)

// A place is a field's identity across readings.
type place struct {
	frame *browser.Frame
	id    string
}

func (f *Field) place() place { return place{f.frame, f.id()} }

func (f *Form) place() place { return place{f.Frame, f.Key} }

// A caption is what a person knows a field by.
type caption struct{ origin, title, group string }

func (f *Field) caption() caption { return caption{f.Origin, f.Title(), f.Group} }

// A reading is the fields of one look at the page, by what can identify them.
type reading struct {
	byPlace   map[place]*Field
	byRef     map[string]*Field
	byCaption map[caption][]*Field
	byName    map[string][]*Field
}

func newReading(all []Form) reading {
	r := reading{map[place]*Field{}, map[string]*Field{}, map[caption][]*Field{}, map[string][]*Field{}}
	for _, form := range all {
		for i := range form.Fields {
			field := &form.Fields[i]
			r.byPlace[field.place()], r.byRef[field.Ref] = field, field
			r.byCaption[field.caption()] = append(r.byCaption[field.caption()], field)
			for _, name := range field.Names {
				r.byName[name] = append(r.byName[name], field)
			}
		}
	}
	return r
}

// same returns the field that is still the one that was read before, or nil.
func (r reading) same(was *Field) *Field {
	if now := r.byPlace[was.place()]; now != nil {
		return now
	}
	// A widget may relabel itself when it has a value.
	if now := r.byRef[was.Ref]; now != nil && now.Kind == was.Kind && !was.typed() {
		return now
	}
	return nil
}

// successor returns the only eligible field with the caption of one that has gone or, failing that, with its name.
func (r reading) successor(was *Field, eligible func(*Field) bool) *Field {
	kin := [][]*Field{r.byCaption[was.caption()]}
	// Boxes and buttons share their name with others that mean something else.
	if was.Kind != Checkbox && was.Kind != Radios {
		kin = append(kin, r.byName[single(was.Names)])
	}
	for _, fields := range kin {
		if len(fields) == 1 && eligible(fields[0]) {
			return fields[0]
		}
	}
	return nil
}

// relocate finds each step's field in the last reading. A re-mount may have changed
// its identity, and a script that came late may have put a widget in its place.
func (f *filler) relocate() {
	fields, remounted := newReading(f.all), f.mainForm() == nil && !f.changes.NewDocument
	for _, s := range f.steps() {
		was := s.field.place()
		now := fields.same(&s.field)
		if now == nil {
			now = fields.successor(&s.field, func(other *Field) bool {
				ours := other.formKey == s.field.formKey || remounted && !other.Filled
				return ours && !f.isAnothers(other, s)
			})
		}
		if s.gone = now == nil || !s.mayGoInto(now); s.gone {
			continue
		}
		if f.main == (place{s.field.frame, s.field.formKey}) {
			f.main = place{now.frame, now.formKey}
		}
		if now.Ref != s.field.Ref && now.Kind != s.field.Kind {
			s.startOver(now)
		}
		s.field = *now
		f.claimed[now.place()] = f.claimed[was]
	}
}

// isAnothers reports whether a field is given its value by another step than s.
func (f *filler) isAnothers(field *Field, s *step) bool {
	owner := f.claimed[field.place()].job
	return owner != nil && !slices.Contains(owner.steps, s)
}

// mayGoInto reports whether the step's value may follow its field to where that is now.
func (s *step) mayGoInto(now *Field) bool {
	bound := s.secret && s.origin != ""
	return now.Origin == s.field.Origin && (!bound || now.takesText())
}

// startOver forgets all that was tried on a control, now that another kind stands in its place.
func (s *step) startOver(now *Field) {
	*s = step{order: s.order, before: *now, original: s.original}
}

// lost reports whether a field has left a form that is still there.
func (f *filler) lost() bool {
	return f.mainForm() != nil && slices.ContainsFunc(f.steps(), func(s *step) bool { return s.gone })
}
