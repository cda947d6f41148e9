// Command readback-bench measures Readback, beside its peers where there are any.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{
		Use:          "readback-bench",
		Short:        "Measure Readback beside its peers",
		SilenceUsage: true,
	}
	root.AddCommand(
		packsCommand(),
		serveCommand(),
		scoreCommand(),
		compareCommand(),
		soakCommand(),
		extractionCommand(),
		passagesCommand(),
		manualsCommand(),
		quotesCommand(),
		auditCommand(),
		trainCommand(),
	)
	// The first signal lets a command end what it started; a second one ends it at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	if root.ExecuteContext(ctx) != nil {
		os.Exit(1)
	}
}
