package browser_test

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/readback-mcp/readback/browser/capture"
)

// The secrets are the only red on these pages, so any red in a picture is a leak.
func TestMasksStayOnSecretsWhereverTheyAre(t *testing.T) {
	t.Parallel()
	const secret = "WWWWWWWW"
	const red = `<span style="color:red">` + secret + `</span>`
	const body = `<div style="height:100vh">top</div><p style="text-align:right">` + red + `<p style="text-align:center">` + red +
		`<p style="position:fixed;bottom:0;left:50%">` + red + `<p style="position:sticky;top:0">` + red +
		`<p><iframe style="transform:scale(1.5);margin:60px" srcdoc='<p style="margin:50px">` + red + `'></iframe>` +
		`<div style="height:900px"></div>`
	for name, c := range map[string]struct {
		html   string
		mobile bool
	}{
		"scrolled":      {html: body + `<script>scrollTo(0, 500)</script>`},
		"right to left": {html: `<html dir=rtl><div style="width:1600px">wide</div>` + body + `<script>scrollTo(-100, 500)</script>`},
		"zoomed out":    {html: body, mobile: true},
	} {
		t.Run(name, func(t *testing.T) {
			tab := showing(t, c.html)
			if c.mobile {
				if err := capture.SetViewport(t.Context(), tab, capture.Viewport{Width: 390, Height: 500, Scale: 2, Mobile: true}); err != nil {
					t.Fatal(err)
				}
			}
			for _, fullPage := range []bool{false, true} {
				picture, err := capture.Screenshot(t.Context(), tab, capture.Options{FullPage: fullPage, PNG: true, Secrets: []string{secret}})
				if err != nil {
					t.Fatal(err)
				}
				if leaked := redPixels(t, picture); leaked > 0 || !picture.Masked {
					t.Errorf("full page %v: %d red pixels, masked %v", fullPage, leaked, picture.Masked)
				}
			}
			plain, err := capture.Screenshot(t.Context(), tab, capture.Options{PNG: true})
			if err != nil || redPixels(t, plain) == 0 {
				t.Errorf("without secrets the red should show (error %v)", err)
			}
		})
	}
}

func redPixels(t *testing.T, picture *capture.Picture) (count int) {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(picture.Data))
	if err != nil {
		t.Fatal(err)
	}
	for y := range picture.Height {
		for x := range picture.Width {
			if r, g, b, _ := decoded.At(x, y).RGBA(); r>>8 > 240 && g>>8 < 90 && b>>8 < 90 {
				count++
			}
		}
	}
	return count
}
