package command

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/research/ledger"
)

func newVerify() *cobra.Command {
	return &cobra.Command{
		Use:   "verify BUNDLE",
		Short: "Check an evidence bundle offline",
		Long: "Check the folder that the evidence tool exported: every file against its checksum, and every quote against\n" +
			"the archived text of its page. The exit status is 1 if anything was changed.",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("verify takes one bundle. Give the folder that the evidence tool exported")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			out := cmd.OutOrStdout()
			bundle, err := ledger.Verify(args[0])
			if errors.Is(err, ledger.ErrAltered) {
				fmt.Fprintf(out, "NOT VERIFIED: %v. Ask for the original, or export it again.\n", err)
				return exitNo
			}
			if err != nil {
				return fmt.Errorf("%w. Give the folder that the evidence tool exported", err)
			}
			fmt.Fprintf(out, "VERIFIED: no file was changed, and each quote stands in its source.\ncitations: %d\nsources: %d\n", bundle.Citations, bundle.Sources)
			if bundle.Stale > 0 {
				fmt.Fprintf(out, "stale citations, not backed: %d\n", bundle.Stale)
			}
			fmt.Fprintf(out, "digest: %s\n", bundle.Digest)
			return nil
		},
	}
}
