package command

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research"
)

func newConvert(app *app) *cobra.Command {
	var format, base string
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Print the content of a local page or document",
		Long: "Print the main content of an HTML, PDF, docx, xlsx, pptx, epub, notebook or CSV file, as the read tool extracts it, and nothing else.\n" +
			"The file may be gzipped and in any charset; - is standard input. Nothing is fetched.",
		Example: "  readback convert --url https://example.com/guide/ guide.html\n  readback convert --format text paper.pdf",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("convert takes one file, or - for standard input")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if format != "markdown" && format != "text" {
				return fmt.Errorf("--format is markdown or text, not %q", format)
			}
			if u, err := url.Parse(base); base != "" && (err != nil || !u.IsAbs()) {
				return fmt.Errorf("--url takes a full address such as https://example.com/page, not %q", base)
			}
			data, err := readInput(cmd, args[0])
			if err != nil {
				return err
			}
			page, partial, err := research.Convert(cmd.Context(), data, research.ConvertOptions{Name: args[0], URL: base, CacheDir: app.config.Server.CacheDir})
			if err != nil {
				return fmt.Errorf("cannot convert %s: %w", args[0], err)
			}
			output := page.Markdown
			if format == "text" {
				output = page.Text
			}
			if partial != "" {
				fmt.Fprintf(cmd.ErrOrStderr(), "readback: PARTIAL: %s\n", partial)
			}
			if strings.TrimSpace(output) == "" {
				fmt.Fprintf(cmd.ErrOrStderr(), "readback: %s has no text; a page drawn by script needs `readback read URL`\n", args[0])
				return exitNo
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.TrimRight(output, "\n"))
			return err
		},
	}
	cmd.Flags().StringVar(&format, "format", "markdown", "markdown or text")
	cmd.Flags().StringVar(&base, "url", "", "the address that the file came from, for its relative links")
	return cmd
}

// readInput reads one byte past the limit, so that a longer file is refused rather than cut.
func readInput(cmd *cobra.Command, name string) ([]byte, error) {
	input := cmd.InOrStdin()
	if strings.HasPrefix(name, "http://") || strings.HasPrefix(name, "https://") {
		return nil, errors.New("convert takes a local file; use `readback read` for a URL")
	}
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		input = file
	}
	return io.ReadAll(io.LimitReader(input, content.MaxBytes+1))
}
