package tabs

import (
	"context"
	"errors"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
)

const probeLimit = 15 * time.Second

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
	return &cdp.Error{
		Code:   "policy",
		Cause:  "this profile's traffic would not pass the network guard: a proxy policy (ProxySettings or ProxyMode) or an extension overrules Readback's proxy",
		Remedy: "Leave out --profile-dir, since a throwaway session keeps the guard, or point --chrome-path at a browser that is not managed",
	}
}
