package browser

import (
	"context"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// Focus gives the element the keyboard focus.
func (e *Element) Focus(ctx context.Context) error {
	_, err := e.ready(ctx, js.InputFocus())
	return err
}

// Focused returns the element that has the keyboard focus, in whichever frame; nil if none has.
func (t *Tab) Focused(ctx context.Context) (*Element, error) {
	for f := t.main; ; {
		var focused struct {
			Ref   string
			Frame bool
		}
		if err := f.Call(ctx, js.InputFocused(), &focused); err != nil || focused.Ref == "" {
			return nil, err
		}
		el := f.Element(focused.Ref)
		if !focused.Frame {
			return el, nil
		}
		if f = t.frameOf(ctx, el); f == nil {
			return el, nil
		}
	}
}

// Replace puts text in place of a text field's content, as a paste would. A
// field that is not editable is left as it is. The focus stays in the field.
func (e *Element) Replace(ctx context.Context, text string) error {
	r, err := e.ready(ctx, js.InputSelectAll())
	switch {
	case err != nil:
		return err
	case text != "":
		return e.Frame.tab.InsertText(ctx, text)
	case r.Empty:
		return nil
	}
	return e.Frame.tab.Press(ctx, "Delete")
}

// Value is the content of a text field.
type Value struct {
	Text   string
	Secret bool // a password, card number or one-time code
	Rich   bool // an editable region, whose white space follows its markup
}

// Value reads a text field.
func (e *Element) Value(ctx context.Context) (v Value, err error) {
	err = e.Call(ctx, js.InputValue(), &v)
	return v, err
}

// InsertText enters text at the focus in one step, with input events but no key events.
func (t *Tab) InsertText(ctx context.Context, text string) error {
	if origin, secret := ctx.Value(originKey{}).(string); secret {
		return t.insertSecret(ctx, origin, text)
	}
	t.noteTyped(text)
	return t.input(ctx, proto.InputInsertText{Text: text})
}

// TypeKeys enters text at the focus key by key. A line break is the Enter key.
func (t *Tab) TypeKeys(ctx context.Context, text string) error {
	origin, secret := ctx.Value(originKey{}).(string)
	if !secret {
		t.noteTyped(text)
	}
	// Each key is waited for: a page may move the focus or rewrite the field between two.
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if secret {
			if _, err := t.secretField(ctx, origin, text); err != nil {
				return err
			}
		}
		if err := t.pressKeys(ctx, []key{characterKey(r)}); err != nil {
			return err
		}
	}
	return nil
}

// Press presses a key or a chord, such as "Enter", "a" or "Control+Shift+K".
func (t *Tab) Press(ctx context.Context, chord string) error {
	keys, err := parseChord(chord)
	if err != nil {
		return err
	}
	return t.pressKeys(ctx, keys)
}

func (t *Tab) pressKeys(ctx context.Context, keys []key) error {
	if code := keys[len(keys)-1].code; code == "Enter" || code == "Space" {
		if err := pass(ctx, code, func() (*Element, error) { return t.Focused(ctx) }); err != nil {
			return err
		}
	}
	return t.input(ctx, chordEvents(keys)...)
}

// noteTyped remembers what the caller entered, so that a Rendering can tell it from the page's own words.
func (t *Tab) noteTyped(text string) {
	t.browser.update(func() { t.typed, t.main.doc.edited = bound.Append(t.typed, bound.Clip(text, bound.Text)), true })
}

// Typed returns the last 500 texts that were entered in the tab, oldest first.
func (t *Tab) Typed() []string {
	return locked(t.browser, func() []string { return slices.Clone(t.typed) })
}
