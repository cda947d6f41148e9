package command

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/doctor"
)

func newDoctor(app *app) *cobra.Command {
	var loadErr error
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check what works, and give the fix for what does not",
		Args:  cobra.NoArgs,
		// Broken settings are a finding, not a reason to stop.
		PersistentPreRun: func(*cobra.Command, []string) { loadErr = app.load() },
	}
	browserOnly := cmd.Flags().Bool("browser", false, "only look for a browser")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var result error
		report := func(finding doctor.Finding) {
			fmt.Fprintln(cmd.OutOrStdout(), finding)
			if finding.Status == doctor.Broken {
				result = exitNo
			}
		}
		if *browserOnly {
			report(doctor.Browser(app.config))
		} else {
			doctor.Examine(cmd.Context(), app.config, loadErr, report)
		}
		return result
	}
	return cmd
}
