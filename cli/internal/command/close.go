package command

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/background"
)

func newClose(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "close",
		Short:   "End the background session of the shell commands, and its Chrome",
		Example: "  readback close\n  readback close --session review\n  readback close --all",
		Args:    cobra.NoArgs,
		PersistentPreRun: func(cmd *cobra.Command, _ []string) {
			// Closing needs only the session's name, and must work whatever else is wrong.
			if err := app.load(); err != nil {
				fmt.Fprintln(cmd.ErrOrStderr(), "readback: closing despite", err)
			}
		},
	}
	all := cmd.Flags().Bool("all", false, "end every session")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		named, err := background.Locate(app.config.Server.Home, app.config.Session)
		if err != nil {
			return err
		}
		addresses := []background.Address{named}
		if *all {
			addresses = background.All(app.config.Server.Home)
		}
		closed := 0
		for _, address := range addresses {
			running, err := background.Close(cmd.Context(), address)
			if err != nil {
				return err
			}
			if running {
				closed++
				fmt.Fprintf(cmd.OutOrStdout(), "Closed session %s.\n", address.Name)
			}
		}
		if closed == 0 {
			fmt.Fprintln(cmd.OutOrStdout(), "No session was running.")
		}
		return nil
	}
	return cmd
}
