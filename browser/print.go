package browser

import (
	"context"
	"errors"
	"regexp"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// ErrShowsSecret says that a page was not printed, since nothing can be painted over in a PDF.
var ErrShowsSecret = errors.New("the page holds a secret")

// Print returns the page as a PDF on A4 paper, or on the paper that its style sheet names. It refuses a page that has a
// filled secret field, or one of the secrets of [WithSecrets] in its text or links.
func (t *Tab) Print(ctx context.Context, landscape bool) ([]byte, error) {
	known := secrecyOf(ctx).all
	holds := func(text string) bool { return some(known) && len(known.Find(text)) > 0 }
	fields, err := t.SecretValues(ctx)
	if err != nil {
		return nil, err
	}
	if len(fields) > 0 {
		return nil, ErrShowsSecret
	}
	for _, f := range t.Frames() {
		var text string // hidden text too, which a style sheet for print may show
		if err := f.Call(ctx, js.MaskText(), &text); err != nil {
			return nil, err
		}
		if holds(text) {
			return nil, ErrShowsSecret
		}
	}
	printed, err := proto.PagePrintToPDF{
		Landscape: landscape, PrintBackground: true, PreferCSSPageSize: true, PaperWidth: new(8.27), PaperHeight: new(11.69),
	}.Call(client{ctx: ctx, session: t.session}) // a long page is busy for a while, and not stuck
	if err != nil {
		return nil, t.client(ctx).translate(err)
	}
	for _, link := range printedLink.FindAll(printed.Data, -1) {
		if holds(string(link)) {
			return nil, ErrShowsSecret
		}
	}
	return printed.Data, nil
}

var printedLink = regexp.MustCompile(`/URI \(.*`)
