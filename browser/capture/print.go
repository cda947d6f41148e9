package capture

import (
	"context"
	"errors"
	"regexp"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// ErrShowsSecret says that a page was not printed, since nothing can be painted over in a PDF.
var ErrShowsSecret = errors.New("the page holds a secret")

// Print returns the page as a PDF on A4 paper, or on the paper that its style sheet names. It refuses a page that has a
// filled secret field, or one of the secrets of [browser.Secrecy] in its text or links.
func Print(ctx context.Context, t *browser.Tab, landscape bool) ([]byte, error) {
	known := t.Browser().Secrecy().All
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
	}.Call(t.Main().Protocol(ctx))
	if err != nil {
		return nil, err
	}
	for _, link := range regexp.MustCompile(`/URI \(.*`).FindAll(printed.Data, -1) {
		if holds(string(link)) {
			return nil, ErrShowsSecret
		}
	}
	return printed.Data, nil
}
