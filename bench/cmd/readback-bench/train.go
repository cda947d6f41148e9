package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/extraction"
	"github.com/readback-mcp/readback/extract/content/training"
)

// articleWeight makes up for the articles set being a tenth of the size of the other.
const articleWeight = 4

func trainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "train CORPORA MODEL",
		Short:   "Fit the main-content model on the tuning part and print its cross-validated scores",
		Example: "  readback-bench train corpora extract/content/internal/pick/model.bin",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			samples, err := extraction.Load(args[0], extraction.Tuning)
			if err != nil {
				return err
			}
			examples := make([]training.Example, len(samples))
			for i, s := range samples {
				examples[i] = training.Example{HTML: s.HTML, Want: s.Want, Site: s.Site, Weight: 1}
				if s.Set == extraction.Articles {
					examples[i].Weight = articleWeight
				}
			}
			model, texts, err := training.Fit(examples)
			if err != nil {
				return err
			}
			if err := os.WriteFile(args[1], model, 0o644); err != nil {
				return err
			}
			return extraction.Report(cmd.OutOrStdout(), samples, []extraction.Result{{Name: "cross-validated", Texts: texts}}, true)
		},
	}
}
