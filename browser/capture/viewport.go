package capture

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// A Viewport is the screen that a tab's pages are laid out for.
type Viewport struct {
	// Width and Height are in CSS pixels.
	Width, Height int
	// Scale is device pixels per CSS pixel.
	Scale float64
	// Mobile is a touch screen that honours the viewport meta tag. The user agent stays as it is.
	Mobile bool
	// Dark is the preferred colour scheme.
	Dark bool
	// ContentWidth is how wide the page has laid itself out. [SetViewport] ignores it.
	ContentWidth int
}

// ViewportOf returns the viewport as the page has it.
func ViewportOf(ctx context.Context, t *browser.Tab) (Viewport, error) {
	var v Viewport
	err := t.Main().Call(ctx, js.ViewMeasure(), &v)
	return v, err
}

// SetViewport changes the viewport for as long as the tab lives.
func SetViewport(ctx context.Context, t *browser.Tab, v Viewport) error {
	client := t.Main().Protocol(ctx)
	metrics := proto.EmulationSetDeviceMetricsOverride{
		Width: v.Width, Height: v.Height, DeviceScaleFactor: v.Scale, Mobile: v.Mobile,
		ScreenWidth: &v.Width, ScreenHeight: &v.Height,
	}
	if err := metrics.Call(client); err != nil {
		return err
	}
	if err := (proto.EmulationSetTouchEmulationEnabled{Enabled: v.Mobile}).Call(client); err != nil {
		return err
	}
	scheme := &proto.EmulationMediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if v.Dark {
		scheme.Value = "dark"
	}
	return proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{scheme}}.Call(client)
}
