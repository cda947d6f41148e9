package command

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/clients"
	"github.com/readback-mcp/readback/cli/internal/doctor"
	"github.com/readback-mcp/readback/mcpserver"
)

func newSetup(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "setup " + strings.Join(clients.Names(), "|"),
		Short: "Print the settings that connect a client, or write them with --apply",
		Long: "Print the settings that connect a client, or write them with --apply, which keeps a backup and " +
			"everything else in the file. Settings given here, as flags or as variables, are passed on to the server.",
		Example:   "  readback setup claude --apply\n  readback setup cursor --apply --allow-domain example.com\n  readback setup vscode --apply --file .vscode/mcp.json",
		ValidArgs: clients.Names(),
	}
	apply := cmd.Flags().Bool("apply", false, "edit the client's settings file")
	file := cmd.Flags().String("file", "", "edit this file instead of the client's usual one")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New("name one client: " + strings.Join(clients.Names(), ", "))
		}
		client, err := clients.Named(args[0])
		if err == nil && *file != "" {
			client.File, err = filepath.Abs(*file)
		}
		if err != nil {
			return err
		}
		if err := app.checkSettings(); err != nil {
			return err
		}
		if *apply {
			return app.connect(cmd, client)
		}
		server, err := app.serverFor(cmd, client)
		if err != nil {
			return err
		}
		block, err := client.Block(server)
		if client.File != "" {
			fmt.Fprintf(cmd.ErrOrStderr(), "Add this to %s, or run this again with --apply:\n\n", client.File)
		}
		fmt.Fprint(cmd.OutOrStdout(), block)
		return err
	}
	return cmd
}

func newStart(app *app) *cobra.Command {
	return &cobra.Command{
		Use:   "start",
		Short: "Connect every MCP client found on this machine",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := app.checkSettings(); err != nil {
				return err
			}
			found := 0
			var failures []error
			for _, client := range clients.All() {
				if client.Installed() {
					found++
					failures = append(failures, app.connect(cmd, client))
				}
			}
			if browser := doctor.Browser(app.config); browser.Status != doctor.Works {
				fmt.Fprintln(cmd.OutOrStdout(), browser)
			}
			if found == 0 {
				return errors.New("no MCP client was found. Name one with `readback setup CLIENT --apply`, or paste in the block from `readback setup json`")
			}
			return errors.Join(failures...)
		},
	}
}

// connect says "connected" only if the client will load the entry, and the server start.
func (a *app) connect(cmd *cobra.Command, client clients.Client) error {
	server, err := a.serverFor(cmd, client)
	if err != nil {
		return err
	}
	outcome, err := client.Apply(server)
	if err != nil {
		return err
	}
	out, connection := cmd.OutOrStdout(), doctor.Compare(cmd.Context(), a.config, client)
	switch {
	case len(connection.Obstacles) > 0:
		fmt.Fprintf(out, "%s: NOT LOADED, although the entry is in %s\n", client.Title, client.File)
		err = errors.New(connection.Finding().Detail)
	case cmd.Flags().Changed("file"):
		fmt.Fprintf(out, "%s: the entry is in %s. Restart the client where it reads that file.\n", client.Title, client.File)
	case !outcome.Changed:
		fmt.Fprintf(out, "%s: already connected in %s\n", client.Title, client.File)
	default:
		fmt.Fprintf(out, "%s: connected in %s. Restart it to get the tools.\n", client.Title, client.File)
	}
	if len(outcome.Kept) > 0 {
		fmt.Fprintf(out, "  It keeps its %s. Edit the file to drop a flag.\n", strings.Join(outcome.Kept, ", "))
	}
	for _, difference := range connection.Differences {
		fmt.Fprintf(out, "  Its server has %s\n", difference)
	}
	if outcome.Backup != "" {
		fmt.Fprintf(out, "  The file as it was is at %s\n", outcome.Backup)
	}
	return err
}

// checkSettings refuses here what the server would refuse.
func (a *app) checkSettings() error {
	return a.withHost(func(*mcpserver.Host) error { return nil })
}

// serverFor says how a client should start this program with these settings.
func (a *app) serverFor(cmd *cobra.Command, client clients.Client) (clients.Server, error) {
	launch, err := a.config.LaunchFor(client.Name)
	if err != nil {
		return clients.Server{}, err
	}
	if len(launch.Secrets) > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "Saved %s in %s, which only you can read.\n", strings.Join(launch.Secrets, ", "), launch.SavedIn)
	}
	if len(launch.Needed) > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s is saved nowhere: start %s with it set.\n", strings.Join(launch.Needed, ", "), client.Title)
	}
	command, err := stablePath()
	return clients.Server{Command: command, Flags: launch.Flags, Env: launch.Env, Live: launch.Live, Needed: launch.Needed}, err
}

// stablePath is absolute, since desktop clients have a PATH of their own. It
// prefers the name on PATH, which is often a link that survives an upgrade.
func stablePath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if onPath, err := exec.LookPath("readback"); err == nil && filepath.IsAbs(onPath) {
		a, errA := os.Stat(onPath)
		b, errB := os.Stat(self)
		if errA == nil && errB == nil && os.SameFile(a, b) {
			return onPath, nil
		}
	}
	return self, nil
}
