package command

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/fixtures"
)

func newFixtures() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fixtures",
		Short: "Serve synthetic sites that record what they receive",
		Args:  cobra.NoArgs,
	}
	addr := cmd.Flags().String("listen", fixtures.DefaultAddr, "address to listen on; port 0 picks a free one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		server, err := fixtures.Start(*addr)
		if err != nil {
			return fmt.Errorf("%w. Give another address with --listen", err)
		}
		defer server.Close()
		fmt.Fprintf(cmd.OutOrStdout(), "Serving %s\nWhat the sites receive is at %[1]s/_received\n", server.URL)
		<-cmd.Context().Done()
		return nil
	}
	return cmd
}
