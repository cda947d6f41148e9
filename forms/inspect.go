package forms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value/words"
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
