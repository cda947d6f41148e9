package browser

import (
	"context"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/input"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// Keyboard enters keys and text at a tab's focus.
type Keyboard struct {
	tab *Tab
	// secretOf is the origin whose secret the text is, or empty.
	secretOf string
}

// Keyboard returns the tab's keyboard.
func (t *Tab) Keyboard() Keyboard { return Keyboard{tab: t} }

// SecretOf returns a keyboard whose text is a secret of one origin. It goes only into a document of that origin
// which Eval cannot have touched, and Eval is refused there afterwards. With an empty origin the text is no secret.
func (k Keyboard) SecretOf(origin string) Keyboard { return Keyboard{tab: k.tab, secretOf: origin} }

// Focused returns the element that has the keyboard focus, in whichever frame; nil if none has.
func (k Keyboard) Focused(ctx context.Context) (*Element, error) {
	for f := k.tab.main; ; {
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
		if f = k.tab.frameOf(ctx, el); f == nil {
			return el, nil
		}
	}
}

// Insert enters text in one step, with input events but no key events.
func (k Keyboard) Insert(ctx context.Context, text string) error {
	if k.secretOf != "" {
		return k.insertSecret(ctx, text)
	}
	k.tab.noteTyped(text)
	return k.tab.input(ctx, proto.InputInsertText{Text: text})
}

// Type enters text key by key. A line break is the Enter key.
func (k Keyboard) Type(ctx context.Context, text string) error {
	if k.secretOf == "" {
		k.tab.noteTyped(text)
	}
	// Each key is waited for: a page may move the focus or rewrite the field between two.
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if k.secretOf != "" {
			if _, err := k.secretField(ctx, text); err != nil {
				return err
			}
		}
		if err := k.press(ctx, input.Character(r)); err != nil {
			return err
		}
	}
	return nil
}

// Press presses a key or a chord, such as "Enter", "a" or "Control+Shift+K".
func (k Keyboard) Press(ctx context.Context, chord string) error {
	keys, err := input.ParseChord(chord)
	if err != nil {
		return err
	}
	return k.press(ctx, keys)
}

func (k Keyboard) press(ctx context.Context, keys input.Chord) error {
	if code := keys.Code(); code == "Enter" || code == "Space" {
		if err := k.tab.pass(ctx, code, func() (*Element, error) { return k.Focused(ctx) }); err != nil {
			return err
		}
	}
	return k.tab.input(ctx, keys.Events()...)
}

// Replace puts text in place of a text field's content, as a paste would. A
// field that is not editable is left as it is. The focus stays in the field.
func (k Keyboard) Replace(ctx context.Context, field *Element, text string) error {
	r, err := field.ready(ctx, js.InputSelectAll())
	switch {
	case err != nil:
		return err
	case text != "":
		return k.Insert(ctx, text)
	case r.Empty:
		return nil
	}
	return k.Press(ctx, "Delete")
}

// Paste enters text at the focus, which must be in the element, as a paste from
// the clipboard would: an editor neither indents it nor closes its brackets. The
// system's clipboard is left alone. It reports whether the page's own script
// took the text, as an editor with a model of its own does.
func (k Keyboard) Paste(ctx context.Context, e *Element, text string) (taken bool, err error) {
	// A paste event hands its text to every listener on the way, so a secret is inserted instead.
	if k.secretOf != "" {
		return false, k.Insert(ctx, text)
	}
	var r struct {
		Reason string
		Taken  bool
	}
	k.tab.noteInput()
	switch err := e.Call(ctx, js.EditorPaste(text), &r); {
	case err != nil:
		return false, err
	case r.Reason != "":
		return false, e.refuse(ctx, r.Reason)
	case r.Taken:
		k.tab.noteTyped(text)
		return true, nil
	}
	return false, k.Insert(ctx, text)
}

// noteTyped remembers what the caller entered, so that a Rendering can tell it from the page's own words.
func (t *Tab) noteTyped(text string) {
	t.browser.update(func() { t.typed, t.main.doc.edited = bound.Append(t.typed, bound.Clip(text, bound.Text)), true })
}

// Typed returns the last 500 texts that were entered in the tab, oldest first.
func (t *Tab) Typed() []string {
	return locked(t.browser, func() []string { return slices.Clone(t.typed) })
}
