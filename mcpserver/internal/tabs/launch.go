package tabs

import (
	"context"
	"errors"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
)

// launch starts Chrome. If its traffic would miss the guard, or writes are to be held and cannot be, there is no Chrome.
func (c *Chrome) launch(ctx context.Context, options cdp.Options) (*cdp.Chrome, error) {
	options.Args = append(slices.Clip(options.Args), confined(options.Proxy))
	if c.options.Admit != nil {
		// Chrome posts these reports by itself, where they cannot be intercepted.
		options.Args = append(options.Args, "--disable-features=Reporting,NetworkErrorLogging")
	}
	process, err := cdp.Launch(ctx, options)
	if err != nil {
		return nil, err
	}
	if c.options.Admit != nil {
		err = browser.Hold(ctx, process.Browser(), c.admit)
	}
	if err == nil && options.ProfileDir != "" {
		err = c.proveGuard(ctx, process)
	}
	if err != nil {
		return nil, errors.Join(err, process.Close())
	}
	return process, nil
}

// end closes the process, in the caller's turn. A Chrome that is quitting lets
// go of the requests that it holds, so its way to the network is cut first.
func (c *Chrome) end() error {
	if c.options.Admit != nil && c.proxy != nil {
		_ = c.proxy.Close() // it accepts nothing more either way
		c.proxy = nil
	}
	return c.process.Close()
}
