package acting

import (
	"context"
	"net"
	"net/url"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/netguard"
)

// Route locks the call's tab, or a fresh one if that is lost, and returns it with
// the move to an address, a path on the current site, or "reload".
func (a *Actor) Route(ctx context.Context, call *tool.Call, address string) (tab *browser.Tab, move Move, err error) {
	if address = strings.TrimSpace(address); address != "reload" && !strings.HasPrefix(address, "/") {
		// A mistyped address should not cost a start of Chrome.
		if address, err = Absolute(address, ""); err != nil {
			return nil, nil, err
		}
	}
	if tab, err = call.LockTab(ctx, call.TabID(), tool.OpensPage); err != nil {
		return nil, nil, err
	}
	if address == "reload" {
		return tab, a.reloading(tab), nil
	}
	if address, err = Absolute(address, tab.URL()); err != nil {
		return nil, nil, err
	}
	return tab, a.Opening(tab, address), nil
}

// A Move takes a tab to a page, and waits for that to settle.
type Move = func(context.Context) (*browser.Changes, error)

// Opening returns the move to a full address. Unlike going back, it opens the
// page afresh, which on loopback clears the double-submit guard.
func (a *Actor) Opening(tab *browser.Tab, address string) Move {
	return func(ctx context.Context) (*browser.Changes, error) {
		changes, err := tab.Navigate(ctx, address)
		if err == nil {
			a.Opened(tab)
		}
		return changes, err
	}
}

// reloading clears the guard too, but values that it wipes from a form are still missed.
func (a *Actor) reloading(tab *browser.Tab) Move {
	return func(ctx context.Context) (*browser.Changes, error) {
		changes, err := tab.Reload(ctx)
		if err == nil {
			a.guard.Opened(tab.URL())
		}
		return changes, err
	}
}

// Absolute completes an address as a browser's address bar would, except that a
// path is taken on the site of base.
func Absolute(address, base string) (string, error) {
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
