package command

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/background"
	"github.com/readback-mcp/readback/cli/internal/config"
)

func newBackground(app *app) *cobra.Command {
	serve := func(cmd *cobra.Command, name string, ready func()) error {
		var given config.Values
		if err := json.NewDecoder(cmd.InOrStdin()).Decode(&given); err != nil {
			return err
		}
		if err := app.config.Adopt(given); err != nil {
			return err
		}
		app.identify()
		address, err := background.Locate(app.config.Server.Home, name)
		if err != nil {
			return err
		}
		return background.Serve(cmd.Context(), address, app.config, ready)
	}
	return &cobra.Command{
		Use:    background.Command + " NAME",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		// The settings are those of the command that starts the session.
		PersistentPreRun: func(*cobra.Command, []string) {},
		RunE: func(cmd *cobra.Command, args []string) error {
			starter := os.Stdout
			os.Stdout = os.Stderr
			err := serve(cmd, args[0], func() { starter.Close() })
			if err != nil {
				fmt.Fprintln(starter, err)
			}
			return err
		},
	}
}
