package browser

import (
	"context"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// Paste enters text at the focus, which must be in the element, as a paste from
// the clipboard would: an editor neither indents it nor closes its brackets. The
// system's clipboard is left alone. It reports whether the page's own script
// took the text, as an editor with a model of its own does.
func (e *Element) Paste(ctx context.Context, text string) (taken bool, err error) {
	t := e.Frame.tab
	// A paste event hands its text to every listener on the way, so a secret is inserted instead.
	if _, secret := ctx.Value(originKey{}).(string); secret {
		return false, t.InsertText(ctx, text)
	}
	var r struct {
		Reason string
		Taken  bool
	}
	t.noteInput()
	switch err := e.Call(ctx, js.EditorPaste(text), &r); {
	case err != nil:
		return false, err
	case r.Reason != "":
		return false, e.refuse(ctx, r.Reason)
	case r.Taken:
		t.noteTyped(text)
		return true, nil
	}
	return false, t.InsertText(ctx, text)
}
