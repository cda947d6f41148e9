package command

import (
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/demo"
)

func newDemo(app *app) *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Watch an MCP client use the server on the fixture sites",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			self, err := os.Executable()
			if err != nil {
				return err
			}
			// Of the user's settings only the browser applies: their network
			// rules and their memory are not meant for the fixtures.
			home, err := os.MkdirTemp("", "readback-demo-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(home)
			server := exec.Command(self, "serve", "--proxy", "direct", "--output-dir", home, "--chrome-path", app.config.Server.ChromePath)
			if app.config.Server.Headed {
				server.Args = append(server.Args, "--headed")
			}
			server.Env = append(demo.WithoutSettings(os.Environ()), "READBACK_HOME="+home)
			server.Dir, server.Stderr = home, cmd.ErrOrStderr()
			return demo.Run(cmd.Context(), server, cmd.OutOrStdout())
		},
	}
}
