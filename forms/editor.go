package forms

import (
	"context"
	"strings"
)

// maxBlocks bounds the blocks of a block editor that are removed one by one.
const maxBlocks = 300

// editor replaces the text of a code or rich-text editor. The text is pasted,
// since typing makes an editor indent, close brackets, or send on Enter.
func (d *driver) editor(ctx context.Context) error {
	d.typed = strings.ReplaceAll(single(d.values), "\r\n", "\n")
	r, err := d.ready(ctx, js.editorFocus(false))
	if err != nil {
		return err
	}
	code := d.field.Kind == Code
	if code {
		if err := d.ask(ctx, js.codeFollow(), nil); err != nil {
			return err
		}
	}
	if code && d.attempts == 0 && d.typed != "" {
		err = d.selectAll(ctx)
	} else if !r.Empty {
		r, err = d.emptyEditor(ctx, r)
	}
	if d.touched = true; err != nil || d.typed == "" {
		return err
	}
	// A rich-text editor may read marks in what is pasted, such as *stars*, and leave inserted text alone.
	if !code && d.attempts > 0 {
		return d.keyboard().Insert(ctx, d.typed)
	}
	d.modelled, err = d.keyboard().Paste(ctx, d.frame.Element(r.Ref), d.typed)
	return err
}

func (d *driver) selectAll(ctx context.Context) error {
	if err := d.press(ctx, "ControlOrMeta+a"); err != nil {
		return err
	}
	return d.frame.Call(ctx, js.nextFrame(), nil) // editors learn of a selection from an event
}

// emptyEditor removes an editor's text, in a block editor from the last block
// back, and leaves the focus in it. It is an error if some stays, since new text
// would then be added to the old.
func (d *driver) emptyEditor(ctx context.Context, r readiness) (readiness, error) {
	for presses, stuck := 0, 0; presses < 2*maxBlocks && stuck < 3; presses++ {
		// A block editor may learn only from a click which block is meant.
		if stuck > 0 && r.Block != "" {
			if err := d.click(ctx, r.Block, nil); err != nil {
				return r, err
			}
		}
		if !r.Bare {
			if err := d.selectAll(ctx); err != nil {
				return r, err
			}
		}
		if err := d.press(ctx, "Backspace"); err != nil {
			return r, err
		}
		before := r.Size
		var err error
		if r, err = d.ready(ctx, js.editorFocus(true)); err != nil || r.Empty {
			return r, err
		}
		if stuck++; r.Size < before {
			stuck = 0
		}
	}
	return r, keepsText.refusal()
}
