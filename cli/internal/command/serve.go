package command

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/mcpserver"
)

func newServe(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Run the MCP server",
		Example: "  readback serve\n  readback serve --allow-domain example.com",
		Args:    cobra.NoArgs,
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// Whatever a library prints must not end up inside the protocol.
		protocol := os.Stdout
		os.Stdout = os.Stderr
		return app.withHost(func(host *mcpserver.Host) error {
			return host.ServeStdio(cmd.Context(), os.Stdin, protocol)
		})
	}
	return cmd
}
