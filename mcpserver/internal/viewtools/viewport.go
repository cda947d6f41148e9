package viewtools

import (
	"cmp"
	"context"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/capture"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type viewportRequest struct {
	Width       int     `json:"width,omitempty" min:"100" max:"4000" help:"In CSS pixels."`
	Height      int     `json:"height,omitempty" min:"100" max:"4000" help:"In CSS pixels."`
	Device      string  `json:"device,omitempty" enum:"phone,tablet,desktop" help:"A size, scale and touch screen; the other arguments adjust it."`
	ColorScheme string  `json:"color_scheme,omitempty" enum:"light,dark" help:"What prefers-color-scheme matches."`
	Scale       float64 `json:"scale,omitempty" min:"1" max:"4" rare:"true" help:"Device pixels per CSS pixel."`
}

type viewportResult struct {
	Width        int     `json:"width"`
	Height       int     `json:"height"`
	Scale        float64 `json:"scale"`
	Mobile       bool    `json:"mobile"`
	Dark         bool    `json:"dark"`
	ContentWidth int     `json:"content_width"`
	// Overflow is what makes the page wider.
	Overflow *capture.Overflow `json:"overflow,omitempty"`
}

func viewportTool() tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "viewport",
		Description: "Set the tab's size, device or colour scheme.",
		Help: "Replies with what the page then measures; with no arguments it only measures. A phone is 390×844 and a tablet " +
			"820×1180, both with touch; a desktop is 1280×720. The user agent never changes.",
		Group: tool.Browse, Tab: tool.WritesTab,
		Positional: []string{"width", "height"},
		Examples:   []string{`{"device":"phone","color_scheme":"dark"}`, `{"width":1920,"height":1080}`},
	}, func(ctx context.Context, call *tool.Call, request viewportRequest) (viewportResult, error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return viewportResult{}, err
		}
		if request == (viewportRequest{}) {
			return measure(ctx, tab)
		}
		view, err := capture.ViewportOf(ctx, tab)
		if err != nil {
			return viewportResult{}, err
		}
		if err := capture.SetViewport(ctx, tab, request.apply(view)); err != nil {
			return viewportResult{}, err
		}
		return measure(ctx, tab)
	})
}

func measure(ctx context.Context, tab *browser.Tab) (viewportResult, error) {
	v, err := capture.ViewportOf(ctx, tab)
	r := viewportResult{Width: v.Width, Height: v.Height, Scale: v.Scale, Mobile: v.Mobile, Dark: v.Dark, ContentWidth: v.ContentWidth}
	if err == nil && v.ContentWidth > v.Width {
		r.Overflow, err = capture.OverflowOf(ctx, tab)
	}
	return r, err
}

func (r viewportRequest) apply(view capture.Viewport) capture.Viewport {
	dark := r.ColorScheme == "dark" || r.ColorScheme == "" && view.Dark
	switch r.Device {
	case "phone":
		view = capture.Viewport{Width: 390, Height: 844, Scale: 3, Mobile: true}
	case "tablet":
		view = capture.Viewport{Width: 820, Height: 1180, Scale: 2, Mobile: true}
	case "desktop":
		view = capture.Viewport{Width: 1280, Height: 720, Scale: 1}
	}
	view.Width, view.Height, view.Scale = cmp.Or(r.Width, view.Width), cmp.Or(r.Height, view.Height), cmp.Or(r.Scale, view.Scale)
	view.Dark = dark
	return view
}

func (r viewportResult) Render(text *tool.Text) {
	text.Line("Viewport %d×%d, scale %g", r.Width, r.Height, r.Scale)
	if r.Mobile {
		text.Add(", touch")
	}
	if r.Dark {
		text.Add(", dark.")
	} else {
		text.Add(", light.")
	}
	if r.ContentWidth > r.Width {
		text.Add(" The page is wider: %d px.", r.ContentWidth)
	}
	if o := r.Overflow; o != nil {
		text.Add(" %s [%s] sticks out by %d px.", tool.Clip(o.Selector, 80), tool.Own(o.Ref), o.By)
	}
}
