package browser

import (
	"context"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// IsRef reports whether a target is a ref, which means nothing in a later session.
func IsRef(target string) bool {
	q, err := parseTarget(target)
	return err == nil && q.Kind == "ref"
}

// LastingTarget returns a target that names the element alone in its frame, and holds no ref: its name if that is
// unique, else its name or role in its row, as in "Mug / Delete", and otherwise what [Element.LastingSelector] gives.
func (e *Element) LastingTarget(ctx context.Context) (target string, err error) {
	err = e.Call(ctx, js.LastingTarget(), &target)
	return target, err
}

// LastingSelector returns a css= or xpath= target for the element alone: by an attribute, by the text of its row, or
// else by its place.
func (e *Element) LastingSelector(ctx context.Context) (target string, err error) {
	err = e.Call(ctx, js.LastingSelector(), &target)
	return target, err
}
