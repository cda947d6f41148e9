package capture

import (
	"context"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// Overflow is an element that makes a page wider than its viewport.
type Overflow struct {
	Ref string `json:"ref"`
	// Selector is its tag with its id or classes, by which a developer finds it.
	Selector string `json:"selector"`
	// By is how many CSS pixels it sticks out.
	By int `json:"by"`
}

// OverflowOf returns the element that sticks out furthest, or nil. What scrolls or is cut off inside a box does not count.
func OverflowOf(ctx context.Context, t *browser.Tab) (o *Overflow, err error) {
	err = t.Main().Call(ctx, js.OverflowCulprit(), &o)
	return o, err
}
