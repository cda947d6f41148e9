package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/extraction"
	"github.com/readback-mcp/readback/bench/internal/quotes"
	"github.com/readback-mcp/readback/bench/internal/xquad"
	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
)

func quotesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "quotes CORPORA",
		Short: "Score the quote check on true and altered quotes",
		Long: "Draws quotes from the visible text of CORPORA's pages and from XQuAD, varies their typography, and alters as\n" +
			"many again. It also counts the pages on which text is taken to be aimed at an AI.",
		Args: cobra.ExactArgs(1),
	}
	count := cmd.Flags().Int("count", 10000, "true quotes, and as many altered ones")
	seed := cmd.Flags().Uint64("seed", 1, "seed of the draw")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		texts, flagged, err := corpusTexts(args[0])
		if err != nil {
			return err
		}
		result := quotes.Run(texts, *count, *seed)
		if len(result.Checks) == 0 {
			return errors.New("no quote was drawn: give a count above 0")
		}
		reportQuotes(cmd.OutOrStdout(), result)
		fmt.Fprintf(cmd.OutOrStdout(), "ATTENTION on %d of %d texts.\n", flagged, len(texts))
		return nil
	}
	return cmd
}

// corpusTexts returns the visible text of each page and of each XQuAD article.
func corpusTexts(dir string) (texts []string, flagged int, err error) {
	samples, err := extraction.Load(dir, "all")
	if err != nil {
		return nil, 0, err
	}
	add := func(text string, hidden ...string) {
		texts = append(texts, text)
		if len(extract.Injections(text+"\n"+strings.Join(hidden, "\n"))) > 0 {
			flagged++
		}
	}
	for _, sample := range samples {
		page, err := content.Parse(sample.HTML, sample.URL)
		if err != nil {
			return nil, 0, fmt.Errorf("%s: %w", sample.ID, err)
		}
		add(page.Visible, page.Hidden...)
	}
	for _, language := range xquad.Languages {
		page, err := xquad.Load(filepath.Join(dir, "xquad"), language)
		if err != nil {
			return nil, 0, err
		}
		for article := range slices.Chunk(strings.Split(strings.TrimSpace(page.Text), "\n\n"), 5) {
			add(strings.Join(article, "\n"))
		}
	}
	return texts, flagged, nil
}

func reportQuotes(out io.Writer, r quotes.Result) {
	misses, wrong := slices.Concat(r.Accepted, r.Refused), map[string]int{}
	for _, miss := range misses {
		wrong[miss.Kind]++
	}
	fmt.Fprint(out, "| quotes | drawn | judged wrongly |\n|---|---|---|\n")
	for _, kind := range slices.Sorted(maps.Keys(r.Drawn)) {
		fmt.Fprintf(out, "| %s | %d | %d |\n", kind, r.Drawn[kind], wrong[kind])
	}
	for _, miss := range misses[:min(len(misses), 20)] {
		fmt.Fprintf(out, "\n%s, %s %s\n  quote: %q\n  page:  %q\n", miss.Kind, miss.Match.Verdict, miss.Match.Reason, miss.Quote, miss.Match.Sentence)
	}
	fmt.Fprintf(out, "\nA check: median %v, 99th percentile %v. Preparing a page, once: median %v.\n",
		r.Checks[len(r.Checks)/2], r.Checks[len(r.Checks)*99/100], r.Prepares[len(r.Prepares)/2])
}
