package mcpserver

import (
	"errors"
	"strconv"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/netguard"
)

func explainLaunch(err error) error {
	if launch, ok := errors.AsType[*cdp.Error](err); ok {
		return tool.Errorf(launch.Code, launch.Remedy, "%s", tool.Own(launch.Cause))
	}
	return nil
}

func explainNetwork(err error) error {
	// Chrome, not the proxy, judges most certificates.
	if navigation, ok := errors.AsType[*browser.NavigationError](err); ok {
		if fault := netguard.CertificateError(navigation.URL, navigation.Reason); fault != nil {
			err = fault
		}
	}
	if blocked, ok := errors.AsType[*netguard.Blocked](err); ok {
		next := "No flag lifts this rule"
		if blocked.Flag != "" {
			next = "The user can lift this with " + strconv.Quote(blocked.Flag) // a page may have chosen the host in it
		}
		return tool.Refusal(tool.Blocked, next, "%s: %s", blocked.Target, tool.Own(blocked.Rule))
	}
	if failed, ok := errors.AsType[*netguard.ConnError](err); ok {
		// The cause can hold names from a certificate, which the site chose.
		return tool.Errorf(failed.Code, failed.Remedy, "%s", failed.Cause)
	}
	return nil
}
