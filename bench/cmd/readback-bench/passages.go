package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/xquad"
)

func passagesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "passages CORPORA",
		Short: "Score passage ranking on XQuAD",
		Long: "Takes each language of CORPORA/xquad as one page and asks all its questions. A question counts if its marked\n" +
			"answer lies inside a passage returned. Characters are those of three passages, without the reply's heading.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			const row = "| %s | %.3f | %.3f | %.0f |\n"
			table, share := "| language | top 1 | top 3 | characters |\n|---|---|---|---|\n", 1/float64(len(xquad.Languages))
			var mean xquad.Score
			for _, language := range xquad.Languages {
				page, err := xquad.Load(filepath.Join(args[0], "xquad"), language)
				if err != nil {
					return err
				}
				s := xquad.Rank(page)
				table += fmt.Sprintf(row, language, s.Top1, s.Top3, s.Characters)
				mean.Top1, mean.Top3, mean.Characters = mean.Top1+share*s.Top1, mean.Top3+share*s.Top3, mean.Characters+share*s.Characters
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s"+row, table, "mean", mean.Top1, mean.Top3, mean.Characters)
			return err
		},
	}
}
