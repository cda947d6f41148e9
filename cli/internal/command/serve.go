package command

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/door"
	"github.com/readback-mcp/readback/mcpserver"
)

func newServe(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Run the MCP server",
		Example: "  readback serve\n  readback serve --allow-domain example.com\n  readback serve --http 127.0.0.1:8931",
		Args:    cobra.NoArgs,
	}
	addr := cmd.Flags().String("http", "", "serve Streamable HTTP at /mcp on this address, instead of stdio")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *addr != "" {
			return app.serveDoor(cmd, *addr, "/mcp", func(host *mcpserver.Host) door.Service {
				return host.NewHTTPHandler(mcpserver.HTTPOptions{MaxSessions: app.config.MaxSessions, Idle: app.config.Idle})
			})
		}
		// Whatever a library prints must not end up inside the protocol.
		protocol := os.Stdout
		os.Stdout = os.Stderr
		return app.withHost(func(host *mcpserver.Host) error {
			return host.ServeStdio(cmd.Context(), os.Stdin, protocol)
		})
	}
	return cmd
}
