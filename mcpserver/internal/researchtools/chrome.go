package researchtools

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/netguard"
)

const (
	// contentWait is how long a page that has settled without content is given to draw it.
	contentWait = 8 * time.Second
	contentPoll = 200 * time.Millisecond
)

// Chrome gives a reader the session's browser: its side tabs and its cookies.
type Chrome struct{ Tabs *tabs.Set }

// Render loads url in a side tab, starting Chrome if need be.
func (c Chrome) Render(ctx context.Context, url string, ready func(*research.Rendering) bool) (*research.Rendering, error) {
	open, err := c.Tabs.Browser(ctx)
	if err != nil {
		return nil, err
	}
	page, err := open.Render(ctx, url)
	if err == nil && !ready(renderingOf(page)) {
		page, err = awaitContent(ctx, open, url, ready)
	}
	if errors.Is(err, browser.ErrNotAPage) {
		return nil, research.ErrNotAPage
	}
	if err != nil {
		return nil, err
	}
	return renderingOf(page), nil
}

// awaitContent loads url again, in a tab that stays open while content may
// still come from a timer or a slow request.
func awaitContent(ctx context.Context, open *browser.Browser, url string, ready func(*research.Rendering) bool) (*browser.Rendering, error) {
	tab, err := open.NewTab(ctx)
	if err != nil {
		return nil, err
	}
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), contentWait)
		defer cancel()
		_ = tab.Close(ctx) // fails only when Chrome is gone
	}()
	if _, err := tab.Navigate(ctx, url); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(contentWait); ; {
		page, err := tab.Render(ctx)
		if err == nil && ready(renderingOf(page)) {
			return page, nil
		}
		if time.Now().After(deadline) || err != nil && !errors.Is(err, browser.ErrNavigated) && !errors.Is(err, browser.ErrLoading) {
			return page, err
		}
		select {
		case <-time.After(contentPoll):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// Headers returns the cookies that Chrome holds for u, if it is running.
func (c Chrome) Headers(ctx context.Context, u *url.URL) (http.Header, error) {
	open := c.Tabs.Running()
	if open == nil {
		return nil, nil
	}
	cookies, err := open.Cookies(ctx)
	if err != nil {
		return nil, err
	}
	cookies = slices.DeleteFunc(cookies, func(c *proto.NetworkCookie) bool { return !isFor(c, u) })
	slices.SortFunc(cookies, func(a, b *proto.NetworkCookie) int {
		return cmp.Or(len(b.Path)-len(a.Path), strings.Compare(a.Name, b.Name))
	})
	var pairs []string
	for _, cookie := range cookies {
		pairs = append(pairs, strings.TrimPrefix(cookie.Name+"="+cookie.Value, "="))
	}
	return http.Header{"Cookie": {strings.Join(pairs, "; ")}}, nil
}

// isFor applies RFC 6265, section 5.4, to a top-level GET of u. Chrome writes
// a domain cookie with a leading dot, and counts loopback as secure.
func isFor(c *proto.NetworkCookie, u *url.URL) bool {
	host, path := strings.ToLower(u.Hostname()), cmp.Or(u.EscapedPath(), "/")
	within := func(domain string) bool { return strings.HasSuffix("."+host, domain) }
	if c.PartitionKey != nil {
		if _, site, _ := strings.Cut(c.PartitionKey.TopLevelSite, "://"); !within("." + site) {
			return false
		}
	}
	return (strings.Trim(c.Domain, "[]") == host || strings.HasPrefix(c.Domain, ".") && within(c.Domain)) &&
		(path == c.Path || strings.HasPrefix(path, strings.TrimSuffix(c.Path, "/")+"/")) &&
		(!c.Secure || u.Scheme == "https" || netguard.IsLoopback(host)) &&
		(c.Session || c.Expires.Time().After(time.Now()))
}

func renderingOf(page *browser.Rendering) *research.Rendering {
	return &research.Rendering{
		URL: page.URL, Title: page.Title, HTML: page.HTML, Status: page.Status, Header: page.Header,
		Redirects: page.Redirects, Typed: page.Typed, Evaluated: page.Evaluated, Unsettled: page.Unsettled,
	}
}
