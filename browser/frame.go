package browser

import (
	"context"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/internal/network"
	"github.com/readback-mcp/readback/cdp"
)

// Frame is a tab's main document or an iframe, of any origin. It lasts over navigations.
type Frame struct {
	tab    *Tab
	id     proto.PageFrameID
	parent *Frame

	// Guarded by the Browser's lock.
	session   *cdp.Session
	url       string
	doc       *document
	removed   bool
	requested time.Time         // when the page asked for a navigation that has not started yet
	loading   *network.Exchange // the navigation that has started and not committed
	loaded    *network.Exchange // the request that brought the document
	errorPage bool              // the document is Chrome's own
	failure   error             // why, unless the server answered
}

// Point is a position in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Main returns the tab's main frame.
func (t *Tab) Main() *Frame { return t.main }

// Frames returns the main frame and then the others, parents before children.
func (t *Tab) Frames() []*Frame {
	return locked(t.browser, func() []*Frame { return slices.Clone(t.frames.all) })
}

// Tab returns the tab that shows the frame.
func (f *Frame) Tab() *Tab { return f.tab }

// Parent returns the frame that holds this one; nil for the main frame.
func (f *Frame) Parent() *Frame { return f.parent }

// URL returns the address of the frame's document.
func (f *Frame) URL() string { return locked(f.tab.browser, func() string { return f.url }) }

// Owner returns the iframe element that shows the frame; nil for the main frame.
func (f *Frame) Owner(ctx context.Context) (*Element, error) {
	if f.parent == nil {
		return nil, nil
	}
	doc := f.document()
	if owner := locked(f.tab.browser, func() *Element { return doc.owner }); owner != nil {
		return owner, nil
	}
	node, err := proto.DOMGetFrameOwner{FrameID: f.id}.Call(f.parent.client(ctx))
	if mentions(err, "Frame with the given id") {
		return nil, ErrNavigated
	} else if err != nil {
		return nil, err
	}
	owner, err := f.parent.adopt(ctx, node.BackendNodeID)
	f.tab.browser.update(func() { doc.owner = owner })
	return owner, err
}

type frameBox struct {
	Point
	Scale float64
}

func (f *Frame) box(ctx context.Context) (box frameBox, err error) {
	owner, err := f.Owner(ctx)
	if err == nil {
		err = owner.Call(ctx, js.InputFrameBox(), &box)
	}
	return box, err
}

// frameOf returns the frame that an element shows, or nil if it is no iframe.
func (t *Tab) frameOf(ctx context.Context, el *Element) *Frame {
	for _, f := range t.Frames() {
		if f.parent != el.Frame {
			continue
		}
		if owner, err := f.Owner(ctx); err == nil && owner.Ref == el.Ref {
			return f
		}
	}
	return nil
}

// startLimit is how long a navigation or popup that a page asked for may take to
// start. Some never do: a mailto: link, a popup that is blocked.
const startLimit = time.Second

// navigating reports whether the frame is on its way to another document.
func (f *Frame) navigating() bool {
	return f.loading != nil || time.Since(f.requested) < startLimit
}

// unlessLeaving runs a call, giving up with ErrNavigated as soon as the frame
// or the tab starts for another document: Chrome would hold the call until it arrives.
func (f *Frame) unlessLeaving(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	doc := f.document()
	go func() {
		if f.tab.browser.await(ctx, func() bool { return f.doc != doc || f.loading != nil || f.tab.main.loading != nil }) == nil {
			cancel(ErrNavigated)
		}
	}()
	return call(ctx)
}

// Children returns the frames that this one holds.
func (f *Frame) Children() []*Frame {
	return slices.DeleteFunc(f.Tab().Frames(), func(other *Frame) bool { return other.Parent() != f })
}

// Protocol returns a client for commands that this package has no method for. They fail, and do not hang, if the page does.
func (f *Frame) Protocol(ctx context.Context) proto.Client { return f.client(ctx) }
