package recording

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/readback-mcp/readback/extract/value/words"
	"github.com/readback-mcp/readback/forms"
)

func (e *export) fill(a *action) {
	if a.text("auto") != "" {
		e.byHand("fields that memory filled")
	}
	for _, f := range a.fields {
		found := cmp.Or(f.found, &forms.Field{Kind: forms.Text, Label: f.label})
		switch {
		case !namesGroup(f.label, found):
			e.enter(f, found)
		case found.Kind == forms.Checkbox:
			e.tickOnly(f, found)
		default:
			e.byHand("the parts of " + f.label)
		}
	}
}

// namesGroup reports whether a key stood for the field's whole group, and not for the field alone.
func namesGroup(key string, found *forms.Field) bool {
	key, group := words.Fold(key), words.Fold(found.Group)
	return key == group || strings.Contains(group, key) && !strings.Contains(words.Fold(found.Label), key)
}

func (e *export) place(f field, found *forms.Field) string {
	if isSelector(f.label) {
		return e.locate(f.label, nil)
	}
	place := "field(page, " + e.labelAndName(f, found) + ")"
	if section, shared := strings.CutSuffix(found.Title(), " / "+found.Label); shared {
		return "inRow(page, " + e.text(section, "section") + ", " + place + ")"
	}
	if number := placeOf(found); number > 0 {
		return fmt.Sprintf("%s.nth(%d)", place, number-1)
	}
	return place
}

func (e *export) labelAndName(f field, found *forms.Field) string {
	label := e.name(cmp.Or(found.Label, f.label))
	if len(found.Names) > 0 { // the control's own comes before those of hidden ones
		return label + ", " + e.name(found.Names[0])
	}
	return label
}

func (e *export) enter(f field, found *forms.Field) {
	switch place := e.place(f, found); found.Kind {
	case forms.Text, forms.Textarea, forms.Number, forms.Date, forms.Color, forms.RichText:
		e.add("await %s.fill(%s);", e.reach(place), e.typed(strings.Join(f.values, ""), f.label))
	case forms.Select:
		e.add("await %s.selectOption(%s);", e.reach(place), e.texts(found.Value, f.label))
	case forms.Checkbox:
		e.add("await %s.setChecked(%t);", e.reach(e.box(found, place)), !found.Empty())
	case forms.Radios:
		e.add("await %s.check();", e.reach(e.choices("radio", found.Label, found)+".and("+e.byRole("radio", strings.Join(found.Value, ""))+")"))
	case forms.File:
		e.add("await (await fileField(page, %s)).setInputFiles(%s);", e.labelAndName(f, found), e.files(f.values))
	case forms.Combobox, forms.Listbox:
		e.choose(f, found)
	default:
		e.byHand("the " + string(found.Kind) + " field " + f.label)
	}
}

// box locates a checkbox. One of a group shares its name, and one that is no <input> has only its role.
func (e *export) box(found *forms.Field, place string) string {
	switch {
	case found.Type == "":
		return e.byRole("checkbox", found.Label) + ".or(" + e.byRole("switch", found.Label) + ")"
	case found.Group != "":
		return e.choices("checkbox", found.Group, found) + ".and(" + e.byRole("checkbox", found.Label) + ")"
	}
	return place
}

// choices locates the radio buttons or checkboxes of one group, since other groups may have the same labels.
func (e *export) choices(role, group string, member *forms.Field) string {
	args := e.quote(role) + ", " + e.name(group)
	if len(member.Names) > 0 {
		args += ", " + e.name(member.Names[0])
	}
	return "choices(page, " + args + ")"
}

func (e *export) tickOnly(f field, member *forms.Field) {
	boxes := e.choices("checkbox", member.Group, member)
	e.add("await %s.first().waitFor();", boxes)
	e.add("for (const box of await %s.all()) await box.uncheck();", boxes)
	for _, label := range f.values {
		e.add("await %s.and(%s).check();", boxes, e.byRole("checkbox", label))
	}
}

func (e *export) choose(f field, found *forms.Field) {
	for _, option := range found.Value {
		box := "page.getByRole(" + e.quote(string(found.Kind)) + ", { name: " + e.name(found.Label) + " })"
		if found.Kind == forms.Combobox {
			e.add("await %s.click();", box)
		}
		if found.Type != "" {
			e.add(`await page.keyboard.press("ControlOrMeta+a");`)
			e.add("await page.keyboard.type(%s);", e.typed(option, f.label))
		}
		e.add("await %s.click();", e.byRole("option", option))
	}
}
