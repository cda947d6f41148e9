package research

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/netguard"
)

// hugeRendering is the size past which an unsettled rendering is taken to be cut.
const hugeRendering = 15_000_000

// Adopt reads the page that a tab is showing, whatever its status.
func (r *Reader) Adopt(ctx context.Context, rendering *Rendering) (*Document, error) {
	if showsPDF(rendering) {
		return r.Read(ctx, rendering.URL, Static)
	}
	got, err := rendered(rendering)
	if err == nil {
		wall := detectWall(got.Page, got.status, got.header)
		switch {
		case wall == Challenge:
			err = wallError(got.url, got.status, wall)
		case got.empty():
			err = &NotReadError{URL: got.url, Reason: "empty page", Next: "Use wait_for if it is still loading, or screenshot if it has no text"}
		default:
			if got.status >= http.StatusBadRequest {
				got.lacking = fmt.Sprintf("the server answered HTTP %d, so this may be an error page", got.status)
			}
			return r.record(got, wall), nil
		}
	}
	if strings.HasPrefix(rendering.URL, "http") {
		r.options.Ledger.RecordGap(rendering.URL, Reason(err))
	}
	return nil, err
}

func (r *Reader) render(ctx context.Context, u *url.URL, v visit) (*reading, error) {
	if r.options.Renderer == nil {
		return nil, &NotReadError{URL: address(u), Reason: "no browser is available", Next: `Read it with mode "static"`}
	}
	if err := keepOffLoopback(ctx, u); err != nil {
		return nil, err
	}
	rendering, err := r.options.Renderer.Render(ctx, u.String(), func(rendering *Rendering) bool {
		page, err := content.Parse(rendering.HTML, rendering.URL)
		final := err != nil || showsPDF(rendering) || rendering.Status >= http.StatusBadRequest
		return final || hasArrived(page) || detectWall(page, rendering.Status, rendering.Header) != ""
	})
	if err != nil {
		return nil, renderError{err}
	}
	if final, err := url.Parse(rendering.URL); err == nil {
		if v.within != nil && !v.within(final) {
			return nil, errOutside
		}
		if err := keepOffLoopback(ctx, final); err != nil {
			return nil, err
		}
	}
	return rendered(rendering)
}

// keepOffLoopback holds a side tab to the rule of static reads. A browser
// allows a public page to navigate to loopback, as OAuth needs.
func keepOffLoopback(ctx context.Context, u *url.URL) error {
	if netguard.HasPublicOrigin(ctx) && netguard.IsLoopback(u.Hostname()) {
		return &netguard.Blocked{Target: u.Host, Rule: "a public page may not lead a read to this machine"}
	}
	return nil
}

func showsPDF(rendering *Rendering) bool {
	return mediaType(rendering.Header.Get("Content-Type")) == "application/pdf"
}

func rendered(rendering *Rendering) (*reading, error) {
	got := &reading{
		url: rendering.URL, aliases: slices.Clone(rendering.Redirects), mode: Browser, rendering: rendering,
		status: rendering.Status, header: rendering.Header, body: []byte(rendering.HTML),
	}
	if u, err := parseURL(rendering.URL); err == nil {
		got.url, got.public = address(u), !netguard.IsLoopback(u.Hostname())
	}
	page, err := content.Parse(rendering.HTML, rendering.URL)
	if err != nil {
		return nil, &NotReadError{URL: got.url, Reason: err.Error(), Next: otherSource}
	}
	page.Title = cmp.Or(page.Title, rendering.Title)
	got.parsed = inspect(&parsed{Page: page, format: HTML})
	switch scant := amount(page.Text) < scantText; {
	case rendering.Unsettled && len(rendering.HTML) > hugeRendering:
		got.lacking = "the page is too large for the browser to hand over whole"
	case page.Signals.Loading && (rendering.Unsettled || scant), rendering.Unsettled && (scant || page.Signals.EmptyMount):
		got.lacking = "the page was still loading"
	}
	return got, nil
}
