package researchtools

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/memory/vault"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/netguard"
)

// contentWait is how long a page that has settled without content is given to draw it.
const contentWait = 8 * time.Second

// Chrome gives a reader the session's browser: its side tabs and its cookies.
type Chrome struct{ Tabs *tabs.Set }

// Render loads url in a side tab, starting Chrome if need be.
func (c Chrome) Render(ctx context.Context, url string, ready func(*research.Rendering) bool) (*research.Rendering, error) {
	open, err := c.Tabs.Browser(ctx)
	if err != nil {
		return nil, err
	}
	page, err := open.RenderUntil(ctx, url, contentWait, func(page *browser.Rendering) bool { return ready(renderingOf(page)) })
	if errors.Is(err, browser.ErrNotAPage) {
		return nil, research.ErrNotAPage
	}
	if err != nil {
		return nil, err
	}
	return renderingOf(page), nil
}

// Headers returns the cookies and added headers that Chrome holds for u, if it is running.
func (c Chrome) Headers(ctx context.Context, u *url.URL, crossSite bool) (http.Header, error) {
	open := c.Tabs.Running()
	if open == nil {
		return nil, nil
	}
	cookies, err := open.Cookies(ctx)
	if err != nil {
		return nil, err
	}
	cookies = slices.DeleteFunc(cookies, func(c *proto.NetworkCookie) bool {
		return !isFor(c, u) || crossSite && c.SameSite == proto.NetworkCookieSameSiteStrict
	})
	slices.SortFunc(cookies, func(a, b *proto.NetworkCookie) int {
		return cmp.Or(len(b.Path)-len(a.Path), strings.Compare(a.Name, b.Name))
	})
	var pairs []string
	for _, cookie := range cookies {
		pairs = append(pairs, strings.TrimPrefix(cookie.Name+"="+cookie.Value, "="))
	}
	header := http.Header{"Cookie": {strings.Join(pairs, "; ")}}
	if origin, err := vault.Origin(u.Scheme + "://" + u.Host); err == nil {
		maps.Copy(header, open.Headers()[origin])
	}
	return header, nil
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
	onHost := strings.Trim(c.Domain, "[]") == host || strings.HasPrefix(c.Domain, ".") && within(c.Domain)
	onPath := path == c.Path || strings.HasPrefix(path, strings.TrimSuffix(c.Path, "/")+"/")
	secureEnough := !c.Secure || u.Scheme == "https" || netguard.IsLoopback(host)
	current := c.Session || c.Expires.Time().After(time.Now())
	return onHost && onPath && secureEnough && current
}

func renderingOf(page *browser.Rendering) *research.Rendering {
	return &research.Rendering{
		URL: page.URL, Title: page.Title, HTML: page.HTML, Status: page.Status, Header: page.Header,
		Redirects: page.Redirects, Typed: page.Typed, Evaluated: page.Evaluated, Unsettled: page.Unsettled,
	}
}
