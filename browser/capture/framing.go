package capture

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// A point is a position in CSS pixels.
type point struct{ X, Y float64 }

// A region is a rectangle in CSS pixels.
type region struct{ X, Y, Width, Height float64 }

func (r region) moved(by point) region { return region{r.X + by.X, r.Y + by.Y, r.Width, r.Height} }

func (r region) intersect(o region) region {
	x, y := max(r.X, o.X), max(r.Y, o.Y)
	return region{x, y, max(0, min(r.X+r.Width, o.X+o.Width)-x), max(0, min(r.Y+r.Height, o.Y+o.Height)-y)}
}

func (r region) empty() bool { return r.Width < 1 || r.Height < 1 }

// A framing is what a picture will show, in page coordinates.
type framing struct {
	area, viewport region
	scroll         point
	// originX is where Chrome's x = 0 lies for a clip inside the viewport. It is not 0 on a wide right-to-left page.
	originX     float64
	parts       int
	deviceScale float64
	scrollBar   float64 // its width
}

func (f framing) beyondViewport() bool {
	inView := f.area.intersect(f.viewport)
	return inView.Width < f.area.Width-1 || inView.Height < f.area.Height-1
}

func frameShot(ctx context.Context, t *browser.Tab, options Options) (framing, error) {
	var element *browser.Element
	var box region
	if options.Target != "" {
		var err error
		if element, box, err = bringIntoView(ctx, t, options.Target); err != nil {
			return framing{}, err
		}
	}
	view, err := ViewportOf(ctx, t)
	if err != nil {
		return framing{}, err
	}
	metrics, err := proto.PageGetLayoutMetrics{}.Call(t.Main().Protocol(ctx))
	if err != nil {
		return framing{}, err
	}
	visual, layout := metrics.CSSVisualViewport, metrics.CSSLayoutViewport
	shot := framing{
		viewport:    region{float64(layout.PageX) + visual.OffsetX, visual.PageY, visual.ClientWidth, visual.ClientHeight},
		originX:     math.Round(float64(layout.PageX) + visual.OffsetX - visual.PageX),
		scroll:      point{X: float64(layout.PageX), Y: float64(layout.PageY)},
		deviceScale: view.Scale,
		scrollBar:   max(0, float64(view.Width-layout.ClientWidth)),
	}
	page := region{Width: metrics.CSSContentSize.Width, Height: metrics.CSSContentSize.Height}
	step := float64(partHeight)
	switch {
	case element != nil:
		if shot.area = box.moved(shot.scroll).intersect(page); shot.area.empty() {
			described, err := element.Describe(ctx)
			return framing{}, cmp.Or[error](err, &browser.NotActionableError{Element: described, Reason: "hidden"})
		}
	case options.FullPage:
		// One element parked far to the right must not shrink the page to a sliver.
		shot.area = region{Width: min(page.Width, max(2*shot.viewport.Width, 2*maxPictureSide)), Height: page.Height}
	default:
		shot.area, step = shot.viewport, math.Inf(1)
	}
	shot.parts = max(1, int(math.Ceil(shot.area.Height/step)))
	if options.Part > shot.parts {
		return framing{}, fmt.Errorf("%w: the last is %d", ErrNoSuchPart, shot.parts)
	}
	if shot.parts > 1 {
		above := float64(max(0, options.Part-1)) * step
		shot.area.Y, shot.area.Height = shot.area.Y+above, max(1, min(step, shot.area.Height-above))
	}
	return shot, nil
}

// bringIntoView returns a target and its box in the tab's viewport.
func bringIntoView(ctx context.Context, t *browser.Tab, target string) (*browser.Element, region, error) {
	element, err := t.Resolve(ctx, target)
	if err != nil {
		return nil, region{}, err
	}
	if err := element.ScrollIntoView(ctx); err != nil {
		return nil, region{}, err
	}
	box, err := viewportBox(ctx, element)
	return element, box, err
}

func viewportBox(ctx context.Context, e *browser.Element) (region, error) {
	var box region
	if err := e.Call(ctx, js.ViewBoxOf(), &box); err != nil {
		return region{}, err
	}
	toTab, err := projection(ctx, e.Frame)
	return toTab(box), err
}

// projection returns what carries a box from the frame's viewport to the tab's, through frames that are scaled too.
func projection(ctx context.Context, f *browser.Frame) (toTab func(region) region, err error) {
	origin, scale := point{}, 1.0
	for ; f.Parent() != nil && err == nil; f = f.Parent() {
		var box struct{ X, Y, Scale float64 }
		var owner *browser.Element
		if owner, err = f.Owner(ctx); err == nil {
			err = owner.Call(ctx, js.InputFrameBox(), &box)
		}
		origin, scale = point{box.X + origin.X*box.Scale, box.Y + origin.Y*box.Scale}, scale*box.Scale
	}
	return func(r region) region {
		return region{r.X * scale, r.Y * scale, r.Width * scale, r.Height * scale}.moved(origin)
	}, err
}
