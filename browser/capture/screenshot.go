// Package capture takes pictures and PDFs of a tab, with its secrets kept out, and measures how it is drawn.
package capture

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
)

const (
	// maxPictureSide is the longest side of a picture, in pixels. Models refuse larger ones.
	maxPictureSide = 2000

	// partHeight is how much of a tall page or element one picture shows, in CSS pixels.
	partHeight  = 2000
	jpegQuality = 80

	// frameViewLimit keeps one stuck advert from holding up the picture of a page.
	frameViewLimit = 5 * time.Second
)

// ErrNoSuchPart is returned for a part past the end of the page or element.
var ErrNoSuchPart = errors.New("there is no such part")

// Options choose what a picture shows. The zero value is the viewport, as a JPEG.
type Options struct {
	// Target is one element: a ref, a visible name, css=… or xpath=…. It is scrolled into view.
	Target   string
	FullPage bool
	// Part picks, from 1, one picture of a page or element that is over 2,000 CSS pixels tall.
	Part int
	// MaxSide limits both sides of the finished picture, up to 2000 pixels, and asks for the device's own
	// resolution within that. At zero, a pixel of the picture is a CSS pixel.
	MaxSide int
	PNG     bool
	// Secrets are painted over wherever they stand as text or in a field. Password and card fields always are.
	Secrets []string
}

// A Picture is an encoded image of part of a page.
type Picture struct {
	Data          []byte
	MIME          string
	Width, Height int
	// Scale is the picture's pixels per CSS pixel.
	Scale float64
	// Parts is how many pictures the whole page or element takes.
	Parts int
	// Masked reports that something was painted over.
	Masked bool
}

// Screenshot takes a picture of the viewport, the page or an element.
func Screenshot(ctx context.Context, t *browser.Tab, options Options) (*Picture, error) {
	return shoot(ctx, t, options, nil)
}

// shoot takes a picture and draws marks, which are in viewport coordinates, on it.
func shoot(ctx context.Context, t *browser.Tab, options Options, marks []mark) (*Picture, error) {
	shot, err := frameShot(ctx, t, options)
	if err == nil && shot.beyondViewport() && shot.scrollBar > 0 {
		// Capturing beyond the viewport takes the scroll bars away, which moves the content. One pixel is captured
		// first, so that boxes are measured where the picture will have them.
		pixel := proto.PageCaptureScreenshot{Clip: &proto.PageViewport{Width: 1, Height: 1, Scale: 1}, CaptureBeyondViewport: true}
		if _, err = pixel.Call(t.Main().Protocol(ctx)); err == nil {
			shot, err = frameShot(ctx, t, options)
		}
	}
	if err != nil {
		return nil, err
	}
	masking, err := startMasking(ctx, t, options.Secrets)
	if err != nil {
		return nil, err
	}
	picture, err := expose(ctx, t, shot, options)
	masks, maskErr := masking.finish(ctx)
	if err = cmp.Or(err, maskErr); err != nil {
		return nil, err
	}
	if shot.beyondViewport() {
		for i := range masks { // for a Chrome that has brought the scroll bar back
			masks[i].X, masks[i].Width = masks[i].X-shot.scrollBar, masks[i].Width+2*shot.scrollBar
		}
	}
	origin := point{X: shot.scroll.X - shot.area.X, Y: shot.scroll.Y - shot.area.Y}
	return picture, picture.draw(origin, masks, marks)
}

// expose has Chrome scale the picture. The limit is checked on the image that comes back, because Chrome multiplies
// by the device's scale factor and rounds.
func expose(ctx context.Context, t *browser.Tab, shot framing, options Options) (*Picture, error) {
	limit, scale := maxPictureSide, 1.0
	if options.MaxSide > 0 {
		limit, scale = min(options.MaxSide, maxPictureSide), shot.deviceScale
	}
	area := shot.area
	scale = min(scale, float64(limit)/max(area.Width, area.Height))
	quality := jpegQuality
	request := proto.PageCaptureScreenshot{
		Format: proto.PageCaptureScreenshotFormatJpeg, Quality: &quality,
		Clip:                  &proto.PageViewport{X: area.X, Y: area.Y, Width: area.Width, Height: area.Height, Scale: scale / shot.deviceScale},
		CaptureBeyondViewport: shot.beyondViewport(),
	}
	if !request.CaptureBeyondViewport {
		request.Clip.X -= shot.originX
	}
	if options.PNG {
		request.Format, request.Quality = proto.PageCaptureScreenshotFormatPng, nil
	}
	for range 3 {
		taken, err := request.Call(t.Main().Protocol(ctx))
		if err != nil {
			return nil, err
		}
		header, format, err := image.DecodeConfig(bytes.NewReader(taken.Data))
		if err != nil {
			return nil, fmt.Errorf("read the screenshot: %w", err)
		}
		side := max(header.Width, header.Height)
		if side <= limit {
			return &Picture{
				Data: taken.Data, MIME: "image/" + format, Width: header.Width, Height: header.Height,
				Scale: float64(side) / max(area.Width, area.Height), Parts: shot.parts,
			}, nil
		}
		request.Clip.Scale *= (float64(limit) - 0.5) / float64(side)
	}
	return nil, fmt.Errorf("the screenshot stays larger than %d pixels", limit)
}
