package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/manuals"
)

func manualsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "manuals [MANUAL...]",
		Short: "Crawl Debian's reference manuals, and look up names, anchors and questions in them",
		Long: "The manuals are python, postgresql, git, javadoc, texinfo, sqlite and mkdocs; an error names the package of one that is missing.\n" +
			"A name counts if the first passage opens with it and has its definition, a question if its answer is in the three passages.\n" +
			"The questions are model-labelled. Memory is measured on Linux only.",
	}
	var options manuals.Options
	binary := binaryFlag(cmd)
	cmd.Flags().StringVar(&options.Docs, "docs", "/usr/share/doc", "the folder that holds the manuals")
	cmd.Flags().StringVar(&options.Models, "models", "", "a cache folder with the local models, to rank by meaning")
	cmd.Flags().IntVar(&options.Names, "names", 150, "names sampled from each manual")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "seed of the sample")
	cmd.Flags().BoolVar(&options.Across, "across", false, "also ask each question of the whole manual")
	verbose := cmd.Flags().BoolP("verbose", "v", false, "print the crawl's replies and each miss")
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		options.Readback, options.Misses = *binary, transcript(cmd, *verbose)
		chosen := slices.DeleteFunc(slices.Clone(manuals.All), func(m manuals.Manual) bool { return len(names) > 0 && !slices.Contains(names, m.Name) })
		if len(chosen) < len(names) {
			return fmt.Errorf("not all of %q are manuals: see --help", names)
		}
		fmt.Fprint(cmd.OutOrStdout(), "| manual | pages | calls | tokens | MB | names, on the page | names, in all | anchors | questions, on the page | questions, in all | held-out questions |\n",
			"|---|---|---|---|---|---|---|---|---|---|---|\n")
		for _, m := range chosen {
			r, err := manuals.Run(cmd.Context(), m, options)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "| %s | %d | %d | %d | %.0f | %s | %s | %s | %s | %s | %s |\n",
				m.Name, r.Pages, r.Calls, r.Tokens, r.Megabytes, r.Names, r.NamesAcross, r.Anchors, r.Questions, r.QuestionsAcross, r.HeldOut)
		}
		return nil
	}
	return cmd
}
