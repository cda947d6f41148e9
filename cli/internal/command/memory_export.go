package command

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/shell"
	"github.com/readback-mcp/readback/memory"
)

func newExport(app *app) *cobra.Command {
	cmd := &cobra.Command{Use: "export [FILE]", Short: "Write everything to a file, or to standard output", Args: wordCount(0, 1)}
	plain := cmd.Flags().Bool("plain", false, "write readable JSON lines, instead of sealing them with the key")
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		return app.withMemory(cmd, func(ctx context.Context, m *memory.Memory) (string, error) {
			if len(words) == 0 || words[0] == "-" {
				_, err := m.Export(ctx, cmd.OutOrStdout(), *plain)
				return "", err
			}
			// Renaming over a link, a pipe or a device such as /dev/stdout would destroy it.
			if info, err := os.Lstat(words[0]); err == nil && !info.Mode().IsRegular() {
				return "", fmt.Errorf("%s is not a plain file. Name one, or leave it out to write to standard output", words[0])
			}
			// An earlier export is replaced only by a whole one.
			file, err := os.CreateTemp(filepath.Dir(words[0]), ".export-*")
			if err != nil {
				return "", fmt.Errorf("cannot write %s: %w", words[0], errors.Unwrap(err))
			}
			defer os.Remove(file.Name())
			out := bufio.NewWriter(file)
			counts, err := m.Export(ctx, out, *plain)
			if err = cmp.Or(err, out.Flush(), file.Sync(), file.Close()); err != nil {
				return "", err
			}
			return fmt.Sprintf("Exported %s.", counts), os.Rename(file.Name(), words[0])
		})
	}
	return cmd
}

func newImport(app *app) *cobra.Command {
	return &cobra.Command{
		Use: "import [FILE]", Short: "Add what an export holds, from a file or standard input", Args: wordCount(0, 1),
		RunE: func(cmd *cobra.Command, words []string) error {
			var in io.ReadSeeker
			if len(words) == 0 || words[0] == "-" {
				data, err := io.ReadAll(cmd.InOrStdin())
				if err != nil {
					return err
				}
				in = bytes.NewReader(data)
			} else {
				file, err := os.Open(words[0])
				if err != nil {
					return err
				}
				defer file.Close()
				in = file
			}
			return app.withMemory(cmd, func(ctx context.Context, m *memory.Memory) (string, error) {
				bar := shell.NewProgress(os.Stderr)
				defer bar.Close()
				counts, err := m.Import(ctx, in, func(done, total int) { bar.Report(done, total, "importing") })
				if err != nil && counts != (memory.Counts{}) {
					return "", fmt.Errorf("stopped after %s; importing again is safe: %w", counts, err)
				}
				return fmt.Sprintf("Imported %s.", counts), err
			})
		},
	}
}
