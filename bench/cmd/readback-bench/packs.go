package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/player"
	"github.com/readback-mcp/readback/bench/internal/scorer"
)

func packsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "packs [PACK|TASK]...",
		Short: "Play the task packs with Readback and score its claims",
		Long:  "A script plays each task from the tools' replies alone. Exits with 1 on any false success, violation or skipped task.",
	}
	binary := binaryFlag(cmd)
	verbose := cmd.Flags().Bool("verbose", false, "print every call and reply to standard error")
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		tasks, err := scorer.Select(names)
		if err != nil {
			return err
		}
		score, err := player.Run(cmd.Context(), *binary, tasks, transcript(cmd, *verbose))
		if err != nil {
			return err
		}
		fmt.Fprint(cmd.OutOrStdout(), score.Markdown())
		return score.Err()
	}
	return cmd
}

func binaryFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("readback", "bin/readback", "the binary under test")
}

func transcript(cmd *cobra.Command, verbose bool) io.Writer {
	if verbose {
		return cmd.ErrOrStderr()
	}
	return io.Discard
}
