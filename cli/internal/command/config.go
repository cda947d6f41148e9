package command

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/mcpserver"
)

func newConfig(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Show every setting and where its value came from",
		Long:  "Show every setting and where its value came from. A flag wins over a variable, and a variable over the file.",
		Args:  cobra.NoArgs,
	}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// Making a host checks the values too.
		return app.withHost(func(*mcpserver.Host) error {
			out := cmd.OutOrStdout()
			if *asJSON {
				return printJSON(out, map[string]any{"file": app.config.File, "settings": app.config.Entries()})
			}
			fmt.Fprintf(out, "File: %s\n\n", app.config.File)
			table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "SETTING\tFROM\tVALUE")
			for _, entry := range app.config.Entries() {
				fmt.Fprintf(table, "%s\t%s\t%s\n", entry.Name, entry.Source, entry.Value)
			}
			return table.Flush()
		})
	}
	return cmd
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
