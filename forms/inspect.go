package forms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value/words"
	"github.com/readback-mcp/readback/forms/internal/match"
)

// ErrNoForm is the error for a page without any form.
var ErrNoForm = errors.New("the page has no form")

// scannedField and scannedForm are the answer of formInspect in page/describe.js.
type scannedField struct {
	Field
	Traits traits
}

type scannedForm struct {
	Form
	Fields []scannedField `json:"fields"`
	Hidden []string
	Front  bool
}

// Prepare readies a tab in the background if its page has fields, so that the first Inspect or Fill there is quicker.
func Prepare(tab *browser.Tab) {
	tab.Preload(script, "input:not([type=hidden], [type=search], [name=q]), textarea, select")
}

// Inspect reads the forms of every visible frame of a tab.
// Of a code editor that [Fill] has not filled, it reads only what is drawn.
func Inspect(ctx context.Context, tab *browser.Tab) ([]Form, error) {
	return inspect(ctx, tab, false)
}

// InspectWhole is [Inspect] with the controls of toolbars, toggle buttons, trees and
// menus, and the whole text of each code editor. Reading that moves the editor's caret to its end.
func InspectWhole(ctx context.Context, tab *browser.Tab) ([]Form, error) {
	return inspect(ctx, tab, true)
}

func inspect(ctx context.Context, tab *browser.Tab, whole bool) ([]Form, error) {
	var all []Form
	for _, frame := range tab.Frames() {
		found, err := inspectFrame(ctx, frame, whole)
		// A frame that is on its way in or out must not fail the whole page.
		if err != nil && (frame == tab.Main() || ctx.Err() != nil) {
			return nil, err
		}
		all = append(all, found...)
	}
	for i := range all {
		all[i].Number = i + 1
	}
	return all, nil
}

func inspectFrame(ctx context.Context, frame *browser.Frame, whole bool) ([]Form, error) {
	var scanned []scannedForm
	if err := frame.Call(ctx, js.formInspect(whole), &scanned); err != nil || len(scanned) == 0 {
		return nil, err
	}
	var frameLabel string
	var framedInFront bool
	for inner := frame; inner.Parent() != nil; inner = inner.Parent() {
		owner, err := inner.Owner(ctx)
		if err != nil {
			return nil, err
		}
		var seen struct {
			Visible, Front bool
			Label          string
		}
		if err := inner.Parent().Call(ctx, js.formFrameOwner(owner), &seen); err != nil || !seen.Visible {
			return nil, err
		}
		if framedInFront = framedInFront || seen.Front; inner == frame {
			frameLabel = seen.Label
		}
	}
	var all []Form
	for _, s := range scanned {
		form := s.Form
		form.Frame, form.hidden, form.front = frame, s.Hidden, s.Front || framedInFront
		for _, field := range s.Fields {
			field.Traits.Front = field.Traits.Front || framedInFront
			form.Fields = append(form.Fields, field.in(frame, form.Key, form.Origin))
		}
		// An editor or a card field that has a frame to itself is labelled outside it.
		if len(scanned) == 1 && len(form.Fields) == 1 && frameLabel != "" {
			f := &form.Fields[0]
			if f.Label == "" || f.editor() {
				f.Label, frameLabel = frameLabel, f.Label
			}
			f.traits.Aliases = append(f.traits.Aliases, frameLabel)
		}
		form.entitle()
		all = append(all, form)
	}
	return all, nil
}

func (s scannedField) in(frame *browser.Frame, formKey, origin string) Field {
	f := s.Field
	f.traits, f.frame, f.formKey, f.Origin = s.Traits, frame, formKey, origin
	if f.gather(f.Verified); f.Kind == Calendar {
		f.Value = datesIn(f.traits.Month, f.Value)
	}
	return f
}

// id is how the page scripts know a field.
func (f *Field) id() string { return f.formKey + "\n" + f.Key }

// entitle sets each field's Section, and a title that names it alone.
func (f *Form) entitle() {
	inSection, withLabel, withBoth := map[string]int{}, map[string]int{}, map[[2]string]int{}
	for i := range f.Fields {
		field := &f.Fields[i]
		field.Label = cmp.Or(field.Label, "Unnamed "+string(field.Kind))
		withLabel[words.Fold(field.Label)]++
		for _, section := range field.traits.Sections {
			inSection[section]++
			withBoth[[2]string{section, words.Fold(field.Label)}]++
		}
	}
	seen := map[string]int{}
	for i := range f.Fields {
		field := &f.Fields[i]
		sections := field.traits.Sections
		if at := slices.IndexFunc(sections, func(s string) bool { return inSection[s] < len(f.Fields) || s == field.Group }); at >= 0 {
			field.Section = sections[at]
		}
		label := words.Fold(field.Label)
		if seen[label]++; withLabel[label] == 1 {
			continue
		}
		field.title = fmt.Sprintf("%s #%d", field.Label, seen[label])
		if at := slices.IndexFunc(sections, func(s string) bool { return withBoth[[2]string{s, label}] == 1 }); at >= 0 {
			field.title = sections[at] + " / " + field.Label
		}
	}
}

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
