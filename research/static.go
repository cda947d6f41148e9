package research

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/pace"
	"github.com/readback-mcp/readback/research/netguard"
	"golang.org/x/net/publicsuffix"
)

const (
	acceptHTML     = "text/html, application/xhtml+xml;q=0.9, */*;q=0.8"
	acceptMarkdown = "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8"

	maxRefreshes = 5
	maxRetries   = 2
	// A refresh later than this, on a page with content, is a time-out and not a redirect.
	refreshDelay = 10 * time.Second
)

// staticPage is a response with its parse, kept for the next read of its URL.
type staticPage struct {
	*parsed
	response *fetch.Response
	variant  string // the request headers that the response may depend on
}

// static reads u over HTTP, following redirects of both kinds.
func (r *Reader) static(ctx context.Context, u *url.URL, v visit) (*reading, error) {
	// Some sites redirect until the cookie that they set comes back.
	jar, err := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	if err != nil {
		return nil, err
	}
	var aliases []string
	way := &trail{site: siteOf(u), crossed: v.from != "" && v.from != siteOf(u)}
	for range maxRefreshes + 1 {
		got, err := r.get(ctx, u, v, jar, way)
		if err != nil {
			return nil, err
		}
		got.aliases = append(aliases, got.aliases...)
		next := refreshTarget(got)
		if next == nil {
			return got, nil
		}
		aliases, u, ctx = append(got.aliases, got.url), next, following(ctx, got.public)
	}
	return nil, fetch.Refusal(fmt.Sprintf("more than %d meta refreshes", maxRefreshes))
}

// following returns the context for what a page points to: a public page may not lead to loopback.
func following(ctx context.Context, public bool) context.Context {
	if public {
		return netguard.WithPublicOrigin(ctx)
	}
	return ctx
}

func refreshTarget(got *reading) *url.URL {
	refresh := got.Refresh
	if refresh == nil || got.status >= http.StatusBadRequest {
		return nil
	}
	if timesOut := refresh.Delay > refreshDelay || refresh.Delay > time.Second && amount(got.Text) > shortText; timesOut {
		return nil
	}
	next, err := parseURL(refresh.URL)
	if err != nil || address(next) == got.url {
		return nil
	}
	return next
}

// exchange is one GET and its redirects.
type exchange struct {
	*Reader
	visit visit
	trail *trail
	// wanted is the pages to read, should the answer be a PDF.
	wanted pageRange
	// Of the latest hop:
	host     string
	known    *staticPage
	variant  string
	signedIn bool
}

func (r *Reader) get(ctx context.Context, u *url.URL, v visit, jar http.CookieJar, way *trail) (*reading, error) {
	accept := acceptMarkdown
	// Once read as HTML a page stays so, or its citations would go stale.
	if last, ok := r.documents.get(address(u)); v.markup || ok && last.Format == HTML {
		accept = acceptHTML
	}
	for attempt := 0; ; attempt++ {
		x := &exchange{Reader: r, visit: v, trail: way, wanted: pagesIn(u)}
		resp, err := fetch.Get(ctx, r.options.Transport, fetch.Request{
			URL: u.String(), Header: http.Header{"User-Agent": {r.UserAgent()}, "Accept": {accept}},
			Jar: jar, MaxBytes: content.MaxBytes, Prepare: x.prepare, Accept: readable,
		})
		if err != nil {
			return nil, err
		}
		if wait, again := r.backOff(ctx, resp); again && attempt < maxRetries {
			if err := pace.Sleep(ctx, wait); err != nil {
				return nil, err
			}
			continue
		}
		page, err := x.page(ctx, resp)
		if err != nil {
			return nil, err
		}
		got := &reading{
			parsed: page.parsed, url: address(resp.URL), mode: Static, signedIn: x.signedIn, crossSite: way.crossed, public: resp.Public,
			status: page.response.Status, header: page.response.Header, body: page.response.Body,
		}
		for _, hop := range resp.Hops {
			if hop, err := url.Parse(hop); err == nil {
				got.aliases = append(got.aliases, address(hop))
			}
		}
		got.cut = resp.Cut || resp.Status == http.StatusPartialContent
		return got, nil
	}
}

func (x *exchange) prepare(req *http.Request) error {
	if err := x.admit(req.Context(), req.URL, x.visit, req.URL.Host != x.host); err != nil {
		return err
	}
	x.host = req.URL.Host
	x.signedIn = x.sign(req, x.trail.step(req.URL))
	x.variant = strings.Join([]string{req.Header.Get("Cookie"), req.Header.Get("Authorization")}, "\n")
	x.known, _ = x.pages.get(address(req.URL))
	if x.known == nil || x.known.variant != x.variant || x.known.format == Markdown && req.Header.Get("Accept") == acceptHTML {
		return nil
	}
	header := x.known.response.Header
	if tag := header.Get("ETag"); tag != "" {
		req.Header.Set("If-None-Match", tag)
		return nil
	}
	// Dates count whole seconds: a file saved again within the second in which
	// we read it would pass for unchanged.
	modified, errModified := http.ParseTime(header.Get("Last-Modified"))
	sent, errSent := http.ParseTime(header.Get("Date"))
	if errModified == nil && errSent == nil && sent.Sub(modified) > time.Second {
		req.Header.Set("If-Modified-Since", header.Get("Last-Modified"))
	}
	return nil
}

// page parses resp, unless it says or shows that nothing has changed.
func (x *exchange) page(ctx context.Context, resp *fetch.Response) (*staticPage, error) {
	if x.known != nil && resp.Status == http.StatusNotModified {
		resp = x.known.response
	}
	page := &staticPage{response: resp, variant: x.variant}
	if x.visit.unparsed {
		page.parsed = &parsed{Page: &content.Page{}}
		return page, nil
	}
	kind := resp.Header.Get("Content-Type")
	if x.known != nil && bytes.Equal(resp.Body, x.known.response.Body) && kind == x.known.response.Header.Get("Content-Type") {
		same := *resp
		same.Body = x.known.response.Body
		page.parsed, page.response, x.wanted.earlier = x.known.parsed, &same, x.known.pdf
	}
	if page.parsed == nil || x.wanted.isLacking() {
		p, err := parse(ctx, resp.Body, ConvertOptions{Name: resp.URL.Path, ContentType: kind, URL: address(resp.URL), CacheDir: x.options.CacheDir}, x.wanted)
		if err != nil && resp.Status < http.StatusMultipleChoices {
			return nil, err
		}
		if err != nil {
			p = &parsed{Page: &content.Page{}, format: Text}
		}
		page.parsed = inspect(p)
	}
	if resp.Status == http.StatusOK && !resp.Cut {
		x.pages.put(address(resp.URL), page, page.size()+len(resp.Body))
	}
	return page, nil
}
