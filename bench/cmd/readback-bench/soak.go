package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/soak"
)

func soakCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "soak",
		Short: "Make many mixed calls to one server while killing its Chrome",
		Long: "Starts readback serve --http and judges every reply by what the fixture sites received. It needs Linux.\n" +
			"Exits with 1 on a wrong verdict, a failure that no kill explains, a hang, or a process or profile left behind.",
		Args: cobra.NoArgs,
	}
	var options soak.Options
	binary := binaryFlag(cmd)
	cmd.Flags().IntVar(&options.Calls, "calls", 5000, "calls in all")
	cmd.Flags().IntVar(&options.Clients, "clients", 8, "clients that call at the same time")
	cmd.Flags().IntVar(&options.KillEvery, "kill-every", 250, "calls between kills of Chrome; 0 for none")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "seed of the calls")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options.Readback, options.Progress = *binary, cmd.ErrOrStderr()
		report, err := soak.Run(cmd.Context(), options)
		if err != nil {
			return err
		}
		fmt.Fprint(cmd.OutOrStdout(), report.Markdown())
		return report.Err()
	}
	return cmd
}
