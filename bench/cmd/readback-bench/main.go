// Command readback-bench measures Readback, beside its peers where there are any.
package main

import (
	"os"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{
		Use:          "readback-bench",
		Short:        "Measure Readback beside its peers",
		SilenceUsage: true,
	}
	root.AddCommand(
		extractionCommand(),
		passagesCommand(),
		quotesCommand(),
		trainCommand(),
	)
	if root.Execute() != nil {
		os.Exit(1)
	}
}
