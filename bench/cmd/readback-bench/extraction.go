package main

import (
	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/extraction"
)

func extractionCommand() *cobra.Command {
	var part string
	var names []string
	var byType bool
	cmd := &cobra.Command{
		Use:   "extraction CORPORA",
		Short: "Score main-content extraction on the articles and pages sets",
		Long: "Scores each extractor's text against the labels in CORPORA/articles and CORPORA/pages, and measures its CPU time.\n" +
			"Readback's model was trained on the tuning part, so only the held-out part says how it does on new sites.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			extractors, err := extraction.Select(names)
			if err != nil {
				return err
			}
			samples, err := extraction.Load(args[0], part)
			if err != nil {
				return err
			}
			var results []extraction.Result
			for _, e := range extractors {
				results = append(results, e.Run(samples))
			}
			return extraction.Report(cmd.OutOrStdout(), samples, results, byType)
		},
	}
	cmd.Flags().StringVar(&part, "part", "all", "pages to score: tuning, held-out or all")
	cmd.Flags().StringSliceVar(&names, "extractors", extraction.Names(), "extractors to run")
	cmd.Flags().BoolVar(&byType, "by-type", false, "add a row for each type of page")
	return cmd
}
