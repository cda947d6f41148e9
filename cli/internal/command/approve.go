package command

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/readback-mcp/readback/mcpserver"
)

func newApprove(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "approve",
		Short: "Approve or decline the writes that --require-confirm-submit holds",
		Long: "Shows the destination and values of each write that waits in any of your servers and shell sessions, and asks about it.\n" +
			"An approval lets that write through once, when the agent repeats it within 5 minutes. It needs a terminal.",
		Args: cobra.NoArgs,
	}
	all := cmd.Flags().Bool("all", false, "also ask about what looks like analytics")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
			return errors.New("approve is for a person at a terminal, and this is none. Ask the user to run `readback approve` in their own")
		}
		writes, err := mcpserver.HeldWrites(app.config.Server.Home)
		if err != nil {
			return err
		}
		return review(cmd.Context(), writes, *all, cmd.InOrStdin(), cmd.OutOrStdout())
	}
	return cmd
}

// review asks about each write in turn. Only "y" or "yes" approves.
func review(ctx context.Context, writes []mcpserver.HeldWrite, all bool, in io.Reader, out io.Writer) error {
	asked := slices.DeleteFunc(slices.Clone(writes), func(w mcpserver.HeldWrite) bool { return w.Analytics && !all })
	if skipped := len(writes) - len(asked); skipped > 0 {
		fmt.Fprintf(out, "Left out: %d that look like analytics. See them with --all.\n", skipped)
	}
	if len(asked) == 0 {
		fmt.Fprintln(out, "Nothing waits for approval.")
	}
	lines := bufio.NewScanner(in)
	for i, write := range asked {
		fmt.Fprintf(out, "\nWrite %d of %d. Names and values come from the page.\n%s\nSend it once? [y]es, [n]o, Enter to skip: ", i+1, len(asked), write.Text)
		// Reading a terminal cannot be interrupted, and Ctrl-C must end the command.
		read := make(chan bool, 1)
		go func() { read <- lines.Scan() }()
		select {
		case <-ctx.Done():
			return exitNo
		case ok := <-read:
			if !ok {
				return exitNo
			}
		}
		var err error
		outcome := "Skipped."
		switch strings.ToLower(strings.TrimSpace(lines.Text())) {
		case "y", "yes":
			outcome, err = "Approved. Tell the agent to repeat the action within 5 minutes.", write.Answer(true)
		case "n", "no":
			outcome, err = "Declined.", write.Answer(false)
		}
		if err != nil {
			outcome = fmt.Sprintf("Not recorded: %v.", err)
		}
		fmt.Fprintln(out, outcome)
	}
	return nil
}
