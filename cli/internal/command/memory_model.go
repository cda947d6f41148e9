package command

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/shell"
	"github.com/readback-mcp/readback/memory"
)

func newModel(app *app) *cobra.Command {
	return &cobra.Command{
		Use: "model", Short: "Download two small models (182 MB), so that recall and read go by meaning too", Args: wordCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			server := app.config.Server
			bar := shell.NewProgress(os.Stderr)
			models := memory.Model{Cache: server.CacheDir}
			progress := func(done, total int64) { bar.Report(int(done>>20), int(total>>20), "MiB") }
			dir, err := models.Download(cmd.Context(), progress)
			if err != nil {
				bar.Close()
				return err
			}
			err = models.DownloadReranker(cmd.Context(), progress)
			if bar.Close(); err != nil {
				fmt.Fprintln(cmd.ErrOrStderr(), err)
			}
			fmt.Fprintln(cmd.OutOrStdout(), "The model is in", dir)
			if model := server.Memory.Model; model.Dir != "" || model.URL != "" || server.Memory.Store == "off" {
				fmt.Fprintln(cmd.OutOrStdout(), "It is not used while --embed-dir, --embed-url or --memory off is given.")
				return nil
			}
			return app.withMemory(cmd, func(ctx context.Context, m *memory.Memory) (string, error) {
				if _, err := m.CheckModel(ctx); err != nil {
					return "", err
				}
				return reindex(ctx, m)
			})
		},
	}
}

func newReindex(app *app) *cobra.Command {
	return &cobra.Command{
		Use: "reindex", Short: "Make every vector again, with the current model", Args: wordCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return app.withMemory(cmd, reindex) },
	}
}

func reindex(ctx context.Context, m *memory.Memory) (string, error) {
	bar := shell.NewProgress(os.Stderr)
	defer bar.Close()
	count, err := m.Reindex(ctx, func(done, total int) { bar.Report(done, total, "indexing") })
	return fmt.Sprintf("Facts and passages indexed: %d.", count), err
}
