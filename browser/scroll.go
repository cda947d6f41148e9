package browser

import (
	"context"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// ScrollPosition is where a pane stands on the axis that was scrolled, in pixels.
type ScrollPosition struct {
	Moved bool `json:"moved"`
	At    int  `json:"at"`
	End   int  `json:"end"`
}

// Scroll moves by a number of pages, to the right or else down. It scrolls the
// pane in or around an element; with a nil element, the page, or the dialog or
// largest pane that scrolls in its stead.
func (m Mouse) Scroll(ctx context.Context, within *Element, across, down float64) (position ScrollPosition, err error) {
	t := m.tab
	if within == nil {
		err = t.main.Call(ctx, js.ScrollPages(nil, across, down), &position)
	} else if f := t.frameOf(ctx, within); f != nil {
		err = f.Call(ctx, js.ScrollPages(nil, across, down), &position)
	} else if err = within.check(); err == nil {
		err = within.Frame.Call(ctx, js.ScrollPages(within, across, down), &position)
	}
	return position, err
}

// ScrollIntoView brings the element to the middle of the viewport.
func (e *Element) ScrollIntoView(ctx context.Context) error {
	_, err := e.ready(ctx, js.InputScrollTo())
	return err
}
