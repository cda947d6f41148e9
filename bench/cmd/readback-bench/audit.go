package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/audit"
	"github.com/readback-mcp/readback/bench/internal/client"
)

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit CORPORA",
		Short: "Score the audit of an answer on right and wrong sentences",
		Long: "Audits each claim of CORPORA/claims, and model-labelled sentences about the manuals in Debian 12's python3.11-doc,\n" +
			"postgresql-doc-15, git-doc, sqlite3-doc and bash-doc. Exits with 1 if a wrong sentence is SUPPORTED.",
		Args: cobra.ExactArgs(1),
	}
	binary := binaryFlag(cmd)
	manuals := cmd.Flags().String("manuals", "/usr/share/doc", "folder of the manuals")
	misses := cmd.Flags().String("misses", "", "print the misjudged sentences of this set")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		home, err := os.MkdirTemp("", "readback-audit-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(home)
		command, err := client.Readback(*binary, home)
		if err != nil {
			return err
		}
		server, err := client.Start(cmd.Context(), command)
		if err != nil {
			return err
		}
		defer server.Close()
		var outcomes []audit.Outcome
		for _, set := range []struct {
			load func(string) (http.Handler, []audit.Case, error)
			dir  string
		}{{audit.Manuals, *manuals}, {audit.Claims, filepath.Join(args[0], "claims")}} {
			site, cases, err := set.load(set.dir)
			if err != nil {
				return fmt.Errorf("%w. See --help for what the audit reads", err)
			}
			got, err := audit.Run(cmd.Context(), server, site, cases)
			if err != nil {
				return err
			}
			outcomes = append(outcomes, got...)
		}
		fmt.Fprint(cmd.OutOrStdout(), audit.Report(outcomes))
		for _, o := range outcomes {
			if o.Set == *misses && o.Missed() {
				fmt.Fprintf(cmd.OutOrStdout(), "\n%s: %s\n", o.Label, o.Reply)
			}
		}
		return audit.FalseSuccess(outcomes)
	}
	return cmd
}
