package command

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/door"
	"github.com/readback-mcp/readback/mcpserver"
)

// serveDoor puts a service on addr under the rules that hold for callers over
// the network, and says where it is.
func (a *app) serveDoor(cmd *cobra.Command, addr, path string, build func(*mcpserver.Host) door.Service) error {
	settings := &a.config.Server
	if settings.ProfileDir != "" || settings.CDPURL != "" {
		return errors.New("--profile-dir and --cdp-url would give every caller the same cookies. Leave them out, or serve on stdio")
	}
	d, err := door.Open(addr, a.config.Token, a.config.PublicHosts)
	if err != nil {
		return err
	}
	defer d.Close()
	// What listens on this machine's loopback is not meant for remote callers.
	if d.Remote() && !a.config.IsGiven("block-loopback") {
		settings.Network.BlockLoopback = true
	}
	return a.withHost(func(host *mcpserver.Host) error {
		service := build(host)
		fmt.Fprintf(cmd.ErrOrStderr(), "Listening on %s%s\n", d.URL(), path)
		return d.Serve(cmd.Context(), service)
	})
}
