package forms

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/browser"
)

// TextField finds the text field or editor that a target names. It is
// [browser.Tab.ResolveWith] for a field, and also knows an editor by its label in a form.
func TextField(ctx context.Context, tab *browser.Tab, target string, patience time.Duration) (*browser.Element, error) {
	el, err := tab.ResolveWith(ctx, target, browser.ResolveOptions{Field: true, Patience: browser.NoPatience})
	if err == nil {
		var ref string
		if err := el.Call(ctx, js.typingField(), &ref); err != nil || ref != "" {
			return el.Frame.Element(ref), err
		}
	}
	all, err := Inspect(ctx, tab)
	if err != nil {
		return nil, err
	}
	key := &job{Entry: Entry{Key: target}}
	if _, found := newCatalog(inScope(all, key)...).find(key); len(found) == 1 && found[0].fields[0].editor() {
		return found[0].form.Frame.Element(found[0].fields[0].Ref), nil
	}
	return tab.ResolveWith(ctx, target, browser.ResolveOptions{Field: true, Patience: patience})
}

// TypeOptions say how [Type] enters a text.
type TypeOptions struct {
	// ByKeys types key by key, but never presses Enter or Tab: a text that holds one goes in whole, up to its last character.
	ByKeys bool
	// SecretOf is the origin whose secret the text is, as in [browser.Keyboard.SecretOf].
	SecretOf string
}

// Type puts text in place of what a text field or editor holds, and leaves the focus there.
func Type(ctx context.Context, field *browser.Element, text string, options TypeOptions) error {
	keyboard := field.Frame.Tab().Keyboard().SecretOf(options.SecretOf)
	var begun struct {
		ID      string // set for an editor
		OneLine bool
	}
	if err := field.Call(ctx, js.typingBegin(), &begun); err != nil {
		return err
	}
	if begun.OneLine {
		text = oneLine.Replace(text)
	}
	whole, keyed := text, ""
	if last, size := utf8.DecodeLastRuneInString(text); options.ByKeys && !strings.ContainsFunc(text, unicode.IsControl) {
		whole, keyed = "", text
	} else if options.ByKeys && !unicode.IsControl(last) {
		whole, keyed = text[:len(text)-size], text[len(text)-size:]
	}
	var err error
	if begun.ID == "" {
		err = keyboard.Replace(ctx, field, whole)
	} else {
		err = typeInEditor(ctx, field, begun.ID, whole, options.SecretOf)
	}
	if err != nil || keyed == "" {
		return err
	}
	return keyboard.Type(ctx, keyed)
}

func typeInEditor(ctx context.Context, field *browser.Element, id, text, secretOf string) error {
	d := &driver{filler: &filler{tab: field.Frame.Tab()}, step: &step{order: order{values: []string{text}, secret: secretOf != "", origin: secretOf}}, frame: field.Frame, id: id}
	defer func() { _ = d.frame.Call(context.WithoutCancel(ctx), js.formRemember("", nil), nil) }() // lifts the guard on typing
	err := d.reread(ctx)
	if err == nil && d.field.ReadOnly {
		err = d.refuse(readOnly)
	} else if err == nil {
		err = d.editor(ctx)
	}
	if no, ok := errors.AsType[*refusal](err); ok {
		described, _ := field.Describe(ctx)
		return &browser.NotActionableError{Element: described, Reason: string(no.obstacle)}
	}
	return err
}

// Leave takes the focus out of a field after [Type], since that is when many
// pages rewrite a value, and reports whether it did. It does not if that would
// close a list of suggestions, or end an edit in place.
func Leave(ctx context.Context, field *browser.Element) (left bool, err error) {
	err = field.Frame.Call(ctx, js.typingLeave(), &left)
	return left, err
}

// Resume gives a text field or editor the focus, unless it has it.
func Resume(ctx context.Context, field *browser.Element) error {
	var ref string
	if err := field.Call(ctx, js.typingKeys(), &ref); err != nil || ref == "" {
		return err
	}
	return field.Frame.Element(ref).Within(browser.NoPatience).Focus(ctx)
}

// Kept judges a text field that was given text by other means than [Fill], by
// the same rule. The verdict is [Filled], [Reformatted], [Mismatch] or [Uncertain].
func Kept(ctx context.Context, field *browser.Element, text string) (Verdict, browser.Value, error) {
	held, err := field.Value(ctx)
	if err != nil {
		return Mismatch, held, err
	}
	if held.Text == text && !held.Rich {
		return Filled, held, nil
	}
	var found scannedField
	if err := field.Call(ctx, js.fieldDescribeControl(), &found); err != nil {
		return Mismatch, held, err
	}
	s := step{order: order{values: []string{text}}, field: found.in(field.Frame, "", "")}
	if s.field.editor() {
		held.Text = single(s.field.Value)
	}
	if s.field.Value = []string{held.Text}; s.field.Partial {
		return Uncertain, held, nil
	}
	return s.judgeText(), held, nil
}
