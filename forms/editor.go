package forms

import (
	"context"
	"errors"
	"strings"
)

// maxSelections is how often the key that selects all is pressed in a row. A
// block editor selects the block first, and then what is around it.
const maxSelections = 3

// editor replaces the text of a code or rich-text editor. The text is pasted,
// since typing makes an editor indent, close brackets, or send on Enter.
func (d *driver) editor(ctx context.Context) error {
	d.typed = strings.ReplaceAll(single(d.values), "\r\n", "\n")
	r, err := d.ready(ctx, "editorFocus")
	if err != nil {
		return err
	}
	code := d.field.Kind == Code
	if code {
		if err := d.ask(ctx, nil, "codeFollow"); err != nil {
			return err
		}
	}
	if code && d.attempts == 0 && d.typed != "" {
		err = d.selectAll(ctx, 1)
	} else if !r.Empty {
		r, err = d.emptyEditor(ctx)
	}
	if d.touched = true; err != nil || d.typed == "" {
		return err
	}
	// A rich-text editor may read marks in what is pasted, such as *stars*, and leave inserted text alone.
	if !code && d.attempts > 0 {
		return d.tab.InsertText(ctx, d.typed)
	}
	d.modelled, err = d.frame.Element(r.Ref).Paste(ctx, d.typed)
	return err
}

func (d *driver) selectAll(ctx context.Context, times int) error {
	for range times {
		if err := d.press(ctx, "ControlOrMeta+a"); err != nil {
			return err
		}
		// Editors learn of a selection from an event.
		if err := call(ctx, d.frame, nil, "nextFrame"); err != nil {
			return err
		}
	}
	return nil
}

// emptyEditor removes an editor's text and leaves the focus in it. It is an
// error if some stays, since new text would then be added to the old.
func (d *driver) emptyEditor(ctx context.Context) (r readiness, err error) {
	for times := 1; times <= maxSelections; times++ {
		// A block editor learns from a click which block is meant.
		if times > 1 && d.field.Kind == RichText {
			if err := errors.Join(d.reread(ctx), d.click(ctx, d.field.Ref, nil)); err != nil {
				return r, err
			}
		}
		if err := d.selectAll(ctx, times); err != nil {
			return r, err
		}
		if err := d.press(ctx, "Backspace"); err != nil {
			return r, err
		}
		var empty bool
		if err := d.ask(ctx, &empty, "editorIsEmpty"); err != nil {
			return r, err
		}
		if r, err = d.ready(ctx, "editorFocus"); err != nil || empty {
			return r, err
		}
	}
	return r, &refusal{verdict: NotEditable, reason: "it is not letting its text be removed"}
}
