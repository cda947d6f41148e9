package capture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"
)

// A mark outlines a box and labels it. Marks and masks are drawn on the image, so the page never sees them.
type mark struct {
	label string
	box   region
}

// markColours alternate, so that a label can be matched to its outline. White text is legible on each.
var markColours = [...]color.RGBA{{200, 0, 60, 255}, {0, 80, 200, 255}, {0, 115, 50, 255}, {130, 30, 180, 255}, {170, 75, 0, 255}}

const labelHeight = 14

// draw paints over masks and adds marks. origin is where the viewport's corner falls in the picture, in CSS pixels.
func (p *Picture) draw(origin point, masks []region, marks []mark) error {
	bounds := image.Rect(0, 0, p.Width, p.Height)
	pixels := func(r region) image.Rectangle {
		r = r.moved(origin)
		return image.Rect(int(math.Floor(r.X*p.Scale)), int(math.Floor(r.Y*p.Scale)),
			int(math.Ceil((r.X+r.Width)*p.Scale)), int(math.Ceil((r.Y+r.Height)*p.Scale)))
	}
	masks = slices.DeleteFunc(masks, func(r region) bool { return !pixels(r).Overlaps(bounds) })
	if p.Masked = len(masks) > 0; !p.Masked && len(marks) == 0 {
		return nil
	}
	taken, format, err := image.Decode(bytes.NewReader(p.Data))
	if err != nil {
		return fmt.Errorf("read the screenshot: %w", err)
	}
	canvas := image.NewRGBA(bounds)
	draw.Draw(canvas, bounds, taken, image.Point{}, draw.Src)
	for _, mask := range masks {
		fillRect(canvas, pixels(mask).Inset(-1), color.Black)
	}
	var boxes, placed []image.Rectangle
	for i, m := range marks {
		boxes = append(boxes, pixels(m.box))
		outlineRect(canvas, boxes[i], markColours[i%len(markColours)])
	}
	for i, m := range marks {
		size := image.Pt(len(m.label)*inconsolata.Bold8x16.Advance+2, labelHeight)
		at := placeLabel(boxes[i], size, bounds, placed, boxes)
		placed = append(placed, at)
		fillRect(canvas, at, markColours[i%len(markColours)])
		pen := font.Drawer{Dst: canvas, Src: image.White, Face: inconsolata.Bold8x16, Dot: fixed.P(at.Min.X+1, at.Max.Y-2)}
		pen.DrawString(m.label)
	}
	var encoded bytes.Buffer
	if format == "png" {
		err = png.Encode(&encoded, canvas)
	} else {
		err = jpeg.Encode(&encoded, canvas, &jpeg.Options{Quality: jpegQuality})
	}
	p.Data = encoded.Bytes()
	return err
}

// placeLabel picks a spot at the box's edge that is in the picture and free of other labels, if there is one, and
// that hides no neighbouring target, if there is one of those.
func placeLabel(box image.Rectangle, size image.Point, bounds image.Rectangle, placed, targets []image.Rectangle) image.Rectangle {
	above, right := box.Min.Y-size.Y, box.Max.X-size.X
	corners := []image.Point{
		{right, above}, {box.Min.X, above}, {box.Max.X, box.Min.Y}, {right, box.Max.Y}, {box.Min.X, box.Max.Y}, {box.Min.X - size.X, box.Min.Y},
	}
	for _, spared := range [][]image.Rectangle{targets, nil} {
		for _, corner := range corners {
			at := image.Rectangle{Min: corner, Max: corner.Add(size)}
			hides := func(target image.Rectangle) bool { return !box.In(target) && at.Inset(2).Overlaps(target) }
			if at.In(bounds) && !slices.ContainsFunc(placed, at.Overlaps) && !slices.ContainsFunc(spared, hides) {
				return at
			}
		}
	}
	corner := image.Pt(max(0, min(box.Min.X, bounds.Max.X-size.X)), max(0, min(box.Min.Y, bounds.Max.Y-size.Y)))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

func fillRect(canvas *image.RGBA, r image.Rectangle, c color.Color) {
	draw.Draw(canvas, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func outlineRect(canvas *image.RGBA, r image.Rectangle, c color.Color) {
	fillRect(canvas, image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), c)
	fillRect(canvas, image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y), c)
	fillRect(canvas, image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), c)
	fillRect(canvas, image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y), c)
}
