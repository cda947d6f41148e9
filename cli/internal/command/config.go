package command

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/config"
	"github.com/readback-mcp/readback/cli/internal/doctor"
	"github.com/readback-mcp/readback/mcpserver"
)

func newConfig(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Show every setting and where its value came from",
		Long: "Show every setting and where its value came from, and where a connected client's server differs. " +
			"A flag wins over a variable, and a variable over the file.",
		Args: cobra.NoArgs,
	}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	own := cmd.Flags().Bool(doctor.OwnFlag, false, "leave out the clients")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// Making a host checks the values too.
		return app.withHost(func(*mcpserver.Host) error {
			report := configReport{Report: app.config.Report()}
			if !*own {
				report.Clients = doctor.Connections(cmd.Context(), app.config)
			}
			if *asJSON {
				return printJSON(cmd.OutOrStdout(), report)
			}
			return report.print(cmd.OutOrStdout())
		})
	}
	return cmd
}

type configReport struct {
	config.Report
	Clients []doctor.Connection `json:"clients,omitempty"`
}

func (r configReport) print(out io.Writer) error {
	fmt.Fprintf(out, "File: %s\n\n", r.File)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SETTING\tFROM\tVALUE")
	for _, entry := range r.Settings {
		fmt.Fprintf(table, "%s\t%s\t%s\n", entry.Name, entry.Source, entry.Value)
	}
	for _, entry := range r.Environment {
		if entry.Value != "" {
			fmt.Fprintf(table, "%s\t%s\t%s\n", entry.Name, entry.Source, entry.Value)
		}
	}
	if len(r.Clients) > 0 {
		fmt.Fprintln(table)
	}
	for _, connection := range r.Clients {
		fmt.Fprintln(table, connection.Finding())
	}
	return table.Flush()
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
