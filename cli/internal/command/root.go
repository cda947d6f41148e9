// Package command is the command line: a file for each command.
package command

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/readback-mcp/readback/cli/internal/config"
	"github.com/readback-mcp/readback/mcpserver"
)

// version is set by the linker in a packaged build.
var version string

// Exit statuses. A tool's follows its verdict.
const (
	exitNo        exitStatus = 1
	exitError     exitStatus = 2
	exitUncertain exitStatus = 3
)

// exitStatus ends a command that has already said what there is to say.
type exitStatus int

func (e exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// app is what the commands share.
type app struct {
	config *config.Config
}

// Main runs the command line and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	err := newRoot().ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	fmt.Fprintln(os.Stderr, "readback:", err)
	return int(exitError)
}

func newRoot() *cobra.Command {
	app := &app{}
	root := &cobra.Command{
		Use:           "readback",
		Short:         "A browser for AI coding agents that checks its own work",
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			return app.load()
		},
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w. Run `%s --help`", err, cmd.CommandPath())
	})
	app.config = config.New(root.PersistentFlags())
	root.AddGroup(&cobra.Group{ID: mainGroup, Title: "Commands:"})
	for _, cmd := range []*cobra.Command{
		newServe(app),
		newA2A(app),
		newStart(app),
		newSetup(app),
		newClose(app),
		newApprove(app),
		newTest(app),
		newDemo(app),
		newDoctor(app),
		newConvert(app),
		newConfig(app),
		newMemory(app),
		newCredential(app),
		newVerify(),
		newFixtures(),
		newSkill(),
	} {
		cmd.GroupID = mainGroup
		root.AddCommand(cmd)
	}
	root.AddCommand(newBackground(app))
	addTools(root, app)
	shortenHelp(root)
	return root
}

// shortenHelp lists the settings only for the commands that start a server. Under
// a tool they would be most of the text, which an agent pays for.
func shortenHelp(root *cobra.Command) {
	help := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if cmd == root || cmd.Name() == "serve" || cmd.Name() == "a2a" {
			help(cmd, args)
			return
		}
		root.PersistentFlags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
		help(cmd, args)
		fmt.Fprintln(cmd.OutOrStdout(), "\nEvery command also takes the settings, such as --session and --allow-domain: see `readback --help`.")
	})
}

const mainGroup = "main"

func (a *app) load() error {
	defer a.identify()
	return a.config.Load()
}

// identify gives the server its version and its log.
func (a *app) identify() {
	a.config.Server.Version = currentVersion()
	level := slog.LevelWarn
	if a.config.Verbose {
		level = slog.LevelDebug
	}
	a.config.Server.Log = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
}

// withHost runs work on a host of the loaded settings, and then ends Chrome.
func (a *app) withHost(work func(*mcpserver.Host) error) error {
	for _, stray := range a.config.StrayVariables() {
		a.config.Server.Log.Warn(stray)
	}
	host, err := mcpserver.New(a.config.Server)
	if err != nil {
		return err
	}
	return errors.Join(work(host), host.Close())
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
