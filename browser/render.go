package browser

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/internal/monitor"
)

// Rendering is a page as Chrome shows it.
type Rendering struct {
	URL   string
	Title string
	// HTML has shadow roots and frames flattened in, and no scripts, styles or
	// field values. What a person cannot see carries a data-readback-hidden attribute.
	HTML      string
	Status    int
	Header    http.Header
	Redirects []string // the addresses before URL
	// Typed is what was entered in this tab, and Evaluated whether Eval ran in
	// this document: such words are the caller's, not the page's.
	Typed     []string
	Evaluated bool
	// Unsettled is true if the page was still loading, or was cut at 16 million characters.
	Unsettled bool
}

const maxRendering = 16_000_000

// RenderUntil loads a URL in a tab of its own, with the Browser's cookies, and closes it again. For content that comes
// late, it renders again until ready accepts the result or the limit is over. A nil ready accepts the first.
func (b *Browser) RenderUntil(ctx context.Context, url string, limit time.Duration, ready func(*Rendering) bool) (*Rendering, error) {
	if err := b.check(url); err != nil {
		return nil, err
	}
	t, err := b.openTab(ctx)
	if err != nil {
		return nil, err
	}
	defer t.discard()
	changes, err := t.Navigate(ctx, url)
	if err != nil {
		return nil, err
	}
	if !changes.NewDocument {
		return nil, ErrNotAPage
	}
	deadline := time.Now().Add(limit)
	for first := true; ; first = false {
		rendering, err := t.Render(ctx)
		over := !time.Now().Before(deadline)
		switch {
		case err == nil && (ready == nil || ready(rendering)):
			rendering.Unsettled = rendering.Unsettled || first && changes.Unsettled != ""
			return rendering, nil
		case err == nil && over:
			rendering.Unsettled = true
			return rendering, nil
		case err != nil && (over && !first || !betweenPages(err)):
			return nil, err
		}
		if err := monitor.Pause(ctx, 200*time.Millisecond); err != nil {
			return nil, err
		}
	}
}

// Render returns the tab's page as it is now. Chrome's error page is an error.
func (t *Tab) Render(ctx context.Context) (*Rendering, error) {
	type part struct {
		HTML, Title string
		Cut         bool
	}
	frames, parts, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (p part, err error) {
		if locked(t.browser, func() bool { return f.errorPage }) {
			return p, nil
		}
		err = f.Call(ctx, js.RenderDocument(maxRendering), &p)
		return p, err
	})
	if err != nil {
		return nil, err
	}
	// Children come after their parents, so going backwards each is whole when it is put in.
	for i := len(frames) - 1; i > 0; i-- {
		parts[0].Cut = parts[0].Cut || parts[i].Cut
		if parts[i].HTML == "" {
			continue
		}
		if owner, err := frames[i].Owner(ctx); err == nil {
			parent := &parts[slices.Index(frames, frames[i].parent)]
			parent.HTML = strings.Replace(parent.HTML, "<!--frame "+owner.Ref+"-->", parts[i].HTML, 1)
		}
	}
	r := &Rendering{Title: parts[0].Title, HTML: "<!DOCTYPE html>" + parts[0].HTML, Unsettled: parts[0].Cut}
	if err := locked(t.browser, func() error { return r.describe(t) }); err != nil {
		return nil, err
	}
	return r, nil
}

// describe adds how the tab came by its page, or says why it has none. It runs under the lock.
func (r *Rendering) describe(t *Tab) error {
	r.URL, r.Typed, r.Evaluated = t.main.url, slices.Clone(t.typed), t.main.doc.evaluated
	if x := t.main.loaded; x != nil {
		r.Status, r.Header = x.Status, x.Header
		for _, hop := range x.Redirects {
			r.Redirects = append(r.Redirects, hop.URL)
		}
	}
	return t.main.failure
}
