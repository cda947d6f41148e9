package tabs

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const (
	probeLimit = 15 * time.Second

	bypassCause  = "a proxy policy (ProxySettings or ProxyMode) or an extension overrules Readback's proxy"
	bypassRemedy = "Leave out --profile-dir, since a throwaway session keeps the guard, or point --chrome-path at a browser that is not managed"
)

// confined is the switch that lets Chrome connect to the guard's proxy and to nothing else, since it applies to literal
// addresses too. A policy or an extension that later overrules the proxy, for any host, then makes requests fail.
func confined(proxyURL string) string {
	proxy := strings.TrimPrefix(proxyURL, "http://")
	return fmt.Sprintf("--host-resolver-rules=MAP %s %s, MAP * ~NOTFOUND", proxy, proxy)
}

// ExplainBypass words the failure of a page that a launched Chrome tried to load past the guard, and returns nil for
// other errors. Behind the guard, Chrome neither resolves a name nor knows another proxy.
func ExplainBypass(err error) error {
	failed, ok := errors.AsType[*browser.NavigationError](err)
	if !ok || failed.Reason != "net::ERR_NAME_NOT_RESOLVED" && failed.Reason != "net::ERR_PROXY_CONNECTION_FAILED" {
		return nil
	}
	return tool.Errorf("policy", bypassRemedy, "%s was not loaded, since it would not pass the network guard: %s", failed.URL, tool.Own(bypassCause))
}

// proveGuard fails unless the traffic of a kept profile passes the guard. The profile takes its proxy from the
// command line, which a policy or an extension overrules. A session's own context is given the proxy directly.
func (c *Chrome) proveGuard(ctx context.Context, process *cdp.Chrome) error {
	limited, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	probe := c.proxy.NewProbe()
	failure, err := browser.Visit(limited, process.Browser(), probe.URL)
	wentElsewhere := errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil
	switch {
	case err != nil && !wentElsewhere:
		return err
	case probe.Passed():
		return nil
	case failure == "net::ERR_BLOCKED_BY_ADMINISTRATOR":
		return &cdp.Error{
			Code: "policy", Cause: "the policy URLBlocklist forbids 127.0.0.1, so it cannot be shown that this profile's traffic passes the network guard",
			Remedy: "Leave out --profile-dir, or ask the administrator to allow that address",
		}
	}
	return &cdp.Error{Code: "policy", Cause: "this profile's traffic would not pass the network guard: " + bypassCause, Remedy: bypassRemedy}
}
