package forms

import (
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms/internal/match"
)

// Pick returns the form that which names by ref, number, name or button. If
// which is empty, it is the form in an open dialog, or the one that was filled
// last, or the only one that is not a search box or the like. The error is
// ErrNoForm, a *browser.NotFoundError or a *browser.AmbiguousError.
func Pick(all []Form, which string) (*Form, error) {
	if len(all) == 0 {
		return nil, ErrNoForm
	}
	var found []*Form
	for i := range all {
		found = append(found, &all[i])
	}
	if which = strings.TrimSpace(which); which == "" {
		which, found = "form", likeliest(found)
	} else if found = named(found, which); len(found) == 0 {
		missing := &browser.NotFoundError{Target: which}
		for i := range all[:min(len(all), 8)] {
			missing.Near = append(missing.Near, all[i].describe())
		}
		return nil, missing
	}
	if len(found) == 1 {
		return found[0], nil
	}
	several := &browser.AmbiguousError{Target: which, Total: len(found)}
	for _, form := range found[:min(len(found), 8)] {
		several.Matches = append(several.Matches, form.describe())
	}
	return nil, several
}

// likeliest narrows forms down to those that a person would take to be meant.
func likeliest(forms []*Form) []*Form {
	for _, wins := range []func(*Form) bool{
		func(f *Form) bool { return !f.minor() || f.Touched },
		func(f *Form) bool { return f.front },
		func(f *Form) bool { return f.Modal && f.Touched },
		func(f *Form) bool { return f.Touched },
		func(f *Form) bool {
			return slices.ContainsFunc(f.Fields, func(field Field) bool { return field.traits.Editing })
		},
		func(f *Form) bool { return f.Modal },
		func(f *Form) bool { return !f.Search },
		func(f *Form) bool { return len(f.Buttons) > 0 && f.Buttons[0].Submits },
		func(f *Form) bool { return len(f.Fields) > 0 },
	} {
		if kept := slices.DeleteFunc(slices.Clone(forms), func(f *Form) bool { return !wins(f) }); len(kept) > 0 {
			forms = kept
		}
	}
	return forms
}

func named(forms []*Form, which string) (found []*Form) {
	var targets []match.Target
	for _, form := range forms {
		holds := slices.ContainsFunc(form.Fields, func(f Field) bool { return f.Ref == which }) ||
			slices.ContainsFunc(form.Buttons, func(b Button) bool { return b.Ref == which })
		if holds || form.Ref == which || strconv.Itoa(form.Number) == which {
			return []*Form{form}
		}
		_, id, _ := strings.Cut(form.Key, ":")
		target := match.Target{Label: form.Name, IDs: []string{id}}
		for _, button := range form.Buttons {
			target.Aliases = append(target.Aliases, button.Name)
		}
		targets = append(targets, target)
	}
	for _, i := range match.New(targets).Find(which, nil).Targets {
		found = append(found, forms[i])
	}
	return found
}

// caption is what to call the form: its name, or else its button's.
func (f *Form) caption() string {
	if f.Name == "" && len(f.Buttons) > 0 {
		return f.Buttons[0].Name
	}
	return f.Name
}

func (f *Form) describe() browser.Description {
	return browser.Description{Ref: f.Ref, Role: "form", Name: f.caption()}
}
