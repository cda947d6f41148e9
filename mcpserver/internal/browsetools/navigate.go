package browsetools

import (
	"context"
	"net"
	"net/url"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/netguard"
)

type navigateRequest struct {
	URL    string   `json:"url" help:"An address, a path on the current site, or \"reload\"."`
	Expect []string `json:"expect,omitempty" rare:"true" help:"Checks on the page that arrives, as for click."`
}

func (e *Env) navigate() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "navigate", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Open a URL in Chrome; shows the page's start and its fields.",
		Help: "Waits until the page has settled, for at most 3 s after it starts to arrive. A URL that is a file is downloaded. " +
			"It also replaces a tab that crashed or hangs. To only read a page, read is quicker.",
		Positional: []string{"url"}, Examples: []string{`{"url":"http://localhost:3000/signup"}`},
	}, func(ctx context.Context, call *tool.Call, req navigateRequest) (Report, error) {
		address, relative := strings.TrimSpace(req.URL), strings.HasPrefix(strings.TrimSpace(req.URL), "/")
		var err error
		if address != "reload" && !relative {
			// A mistyped address should not cost a start of Chrome.
			if address, err = absolute(address, ""); err != nil {
				return Report{}, err
			}
		}
		tab, err := call.Tab(tabs.Opening(ctx))
		if err != nil {
			return Report{}, err
		}
		if address == "reload" {
			return e.travel(ctx, tab, req.Expect, tab.Reload)
		}
		if address, err = absolute(address, tab.URL()); err != nil {
			return Report{}, err
		}
		return e.travel(ctx, tab, req.Expect, func(ctx context.Context) (*browser.Changes, error) { return tab.Navigate(ctx, address) })
	})
}

// travel runs a navigation, which settles by itself.
func (e *Env) travel(ctx context.Context, tab *browser.Tab, expect []string, move func(context.Context) (*browser.Changes, error)) (Report, error) {
	if len(expect) > 0 {
		return e.act(ctx, tab, acting.Action{Expect: expect, Opens: true}, func(ctx context.Context) error {
			_, err := move(ctx)
			return err
		})
	}
	changes, err := move(ctx)
	if err != nil {
		return Report{}, err
	}
	e.Actor.Opened(tab)
	report, err := e.report(ctx, tab, changes, nil)
	if report.Page == nil && len(report.Downloads) == 0 && len(report.Requests) == 0 {
		report.Page = &Page{URL: changes.URL, Title: changes.Title}
	}
	return report, err
}

// absolute completes an address as a browser's address bar would, except that a
// path is taken on the site of base.
func absolute(address, base string) (string, error) {
	bad := tool.Errorf("bad_url", "Give a full address, such as https://example.com/", "%s is not a web address", address)
	if strings.HasPrefix(address, "/") {
		from, err := url.Parse(base)
		if err != nil || from.Host == "" {
			return "", bad
		}
		to, err := from.Parse(address)
		if err != nil {
			return "", bad
		}
		return to.String(), nil
	}
	authority := address[:strings.IndexAny(address+"/", "/?#")]
	host, port, err := net.SplitHostPort(authority)
	switch {
	case err == nil && port != "" && strings.Trim(port, "0123456789") == "":
	case strings.Contains(authority, ":") && !strings.HasPrefix(authority, "["):
		if parsed, err := url.Parse(address); strings.HasPrefix(address, "http") && (err != nil || parsed.Hostname() == "") {
			return "", bad
		}
		return address, nil // it has a scheme, which the guard judges
	default:
		host = strings.Trim(authority, "[]")
	}
	scheme := "https://"
	if netguard.IsLoopback(host) {
		scheme = "http://"
	} else if !strings.ContainsAny(authority, ".:") {
		return "", bad
	}
	if _, err := url.Parse(scheme + address); err != nil {
		return "", bad
	}
	return scheme + address, nil
}
