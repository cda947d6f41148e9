package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/compare"
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare",
		Short: "Measure Readback beside Playwright MCP, Chrome DevTools MCP and agent-browser",
		Long: "Runs each in turn on the same Chrome, with no outside traffic, and prints a Markdown table. It needs Linux, Node\n" +
			"and the peers: npm ci --ignore-scripts --prefix scripts/interop/peers. Exits with 1 if any got a job wrong.",
		Args: cobra.NoArgs,
	}
	var options compare.Options
	binary := binaryFlag(cmd)
	cmd.Flags().StringVar(&options.Peers, "peers", "scripts/interop/peers", "the folder in which the peers are installed")
	cmd.Flags().StringVar(&options.Chrome, "chrome", "", "the browser for all (default: Chrome or Chromium on the PATH)")
	cmd.Flags().StringSliceVar(&options.Only, "only", compare.Names(), "contestants to run")
	cmd.Flags().StringSliceVar(&options.Work, "work", []string{compare.Pages, compare.Apps}, "the test pages, and five tasks in real apps, which are installed on first use")
	cmd.Flags().IntVar(&options.Rounds, "rounds", 3, "how often to take each timing; the table has the median")
	chart := cmd.Flags().String("chart", "", "write an SVG chart to this file")
	verbose := cmd.Flags().Bool("verbose", false, "print every call and reply to standard error")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options.Readback, options.Progress, options.Transcript = *binary, cmd.ErrOrStderr(), transcript(cmd, *verbose)
		entries, err := compare.Run(cmd.Context(), options)
		if err != nil {
			return err
		}
		fmt.Fprint(cmd.OutOrStdout(), compare.Markdown(entries))
		if *chart != "" {
			err = os.WriteFile(*chart, []byte(compare.SVG(entries)), 0o644)
		}
		if slices.ContainsFunc(entries, func(e *compare.Entry) bool { return len(e.Problems) > 0 }) {
			err = errors.Join(err, errors.New("some jobs went wrong and have no figures. See the replies with --verbose"))
		}
		return err
	}
	return cmd
}
