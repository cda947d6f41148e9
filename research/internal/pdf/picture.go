package pdf

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/jpeg"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/readback-mcp/readback/research/internal/pdf/layout"
)

// picturePixels is the longer side of a picture: enough for footnotes, and within what MCP clients take.
const picturePixels = 1400

// A Picture is a page as it is printed.
type Picture struct {
	JPEG []byte
	// Page is the text in the picture, and Total the number of pages in the file.
	Page  *Page
	Total int
}

// Draw renders a page, counted from 1.
func Draw(ctx context.Context, data []byte, page int, cacheDir string) (Picture, error) {
	var picture Picture
	var out bytes.Buffer
	err := open(ctx, data, page, cacheDir, func(_ context.Context, f file) error {
		got, err := f.RenderPageInPixels(&requests.RenderPageInPixels{
			Page:  requests.Page{ByIndex: &requests.PageByIndex{Document: f.document, Index: page - 1}},
			Width: picturePixels, Height: picturePixels, RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT, RenderForm: true,
		})
		if err != nil {
			return err
		}
		defer got.Cleanup()
		// A page with transparency comes without its paper, and its colours are not premultiplied.
		ink := (*image.NRGBA)(got.Result.RenderedImage.(*image.RGBA))
		paper := image.NewRGBA(ink.Rect)
		draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(paper, paper.Rect, ink, image.Point{}, draw.Over)
		defer f.openForm()()
		if picture.Page, err = f.page(page - 1); err != nil {
			return err
		}
		layout.MendHyphens([][]layout.Block{picture.Page.Blocks})
		picture.Total = f.total
		return jpeg.Encode(&out, paper, &jpeg.Options{Quality: 80})
	})
	picture.JPEG = out.Bytes()
	return picture, err
}
