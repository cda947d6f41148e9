package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/player"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/packs"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the task packs for a real agent",
		Long:  "Prints each task's brief as a line of JSON and serves the sites until interrupted. Keep it running for score.",
		Args:  cobra.NoArgs,
	}
	addr := cmd.Flags().String("listen", fixtures.DefaultAddr, "address to listen on; port 0 picks a free one")
	files := cmd.Flags().String("files", "", "write the files that tasks upload into this folder")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		server, err := fixtures.Serve(*addr, packs.NewSite())
		if err != nil {
			return fmt.Errorf("%w. Give another address with --listen", err)
		}
		defer server.Close()
		for _, brief := range packs.Briefs(server.URL) {
			if *files != "" {
				if err := os.MkdirAll(*files, 0o700); err != nil {
					return err
				}
				if err := player.WriteFiles(*files, brief); err != nil {
					return err
				}
			}
			if err := json.NewEncoder(cmd.OutOrStdout()).Encode(brief); err != nil {
				return err
			}
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Serving %s%s\nWhen the agent is done: readback-bench score --site %[1]s CLAIMS\n", server.URL, packs.Prefix)
		<-cmd.Context().Done()
		return nil
	}
	return cmd
}
