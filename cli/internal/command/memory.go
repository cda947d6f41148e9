package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/memory"
	"github.com/readback-mcp/readback/memory/seal"
)

func newMemory(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "memory",
		Short: "See and change what is remembered",
		Long:  "Memory holds your facts and, with --learn and --keep-sources, playbooks, episodes and pages. All of it is sealed with your key.",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		app.memoryTool("list [facts|playbooks|episodes|sources]", "List the facts, or another kind", "memory_list", 0, nil, "kind"),
		app.memoryTool("remember KEY VALUE", "Save a fact; a VALUE of - is read from standard input", "memory_remember", 2, nil, "key", "value"),
		app.memoryTool("recall QUERY", "Search facts, episodes and kept sources", "memory_recall", 1, nil, "query"),
		app.memoryTool("forget KEY|URL|HOST", "Forget a fact, a source, or all about a site", "memory_forget", 1, nil, "key"),
		app.memoryTool("skills", "List the playbooks, with their wins and losses", "memory_list", 0, map[string]string{"kind": "playbooks"}),
		newPrune(app), newWipe(app), newExport(app), newImport(app), newKey(app), newModel(app), newReindex(app),
	)
	return cmd
}

func wordCount(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, words []string) error {
		if len(words) < least || len(words) > most {
			return fmt.Errorf("the usage is `%s %s`. Quote what has spaces in it", cmd.Parent().CommandPath(), cmd.Use)
		}
		return nil
	}
}

// memoryTool runs a tool in this process: memory needs no background session.
func (a *app) memoryTool(use, short, name string, required int, fixed map[string]string, params ...string) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: wordCount(required, len(params))}
	asJSON := cmd.Flags().Bool("json", false, "print the typed result as JSON")
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		args := map[string]string{}
		maps.Copy(args, fixed)
		for i, word := range words {
			args[params[i]] = word
		}
		if args["value"] == "-" {
			value, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), 1<<20))
			if err != nil {
				return err
			}
			args["value"] = string(value)
		}
		raw, _ := json.Marshal(args) // strings always encode
		return a.withHost(func(host *mcpserver.Host) error {
			session := host.NewSession()
			defer session.Close()
			return a.printReply(cmd, session.Call(cmd.Context(), mcpserver.Request{Tool: name, Args: raw}), *asJSON)
		})
	}
	return cmd
}

// withMemory runs work and prints the line that it returns.
func (a *app) withMemory(cmd *cobra.Command, work func(context.Context, *memory.Memory) (string, error)) error {
	m, err := a.config.Server.OpenMemory()
	if err != nil {
		return err
	}
	if m == nil {
		return errors.New("memory is off. Give --memory local or --memory qdrant")
	}
	line, err := work(cmd.Context(), m)
	if err = errors.Join(err, m.Close()); err == nil && line != "" {
		fmt.Fprintln(cmd.OutOrStdout(), line)
	}
	return err
}

func newPrune(app *app) *cobra.Command {
	return &cobra.Command{
		Use: "prune", Short: "Remove what is older than --retention-days, and damaged records", Args: wordCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return app.withMemory(cmd, func(ctx context.Context, m *memory.Memory) (string, error) {
				gone, err := m.Prune(ctx)
				return fmt.Sprintf("Removed %s.", gone), err
			})
		},
	}
}

func newWipe(app *app) *cobra.Command {
	cmd := &cobra.Command{Use: "wipe", Short: "Remove all of this tenant's memory; the key and the vault stay", Args: wordCount(0, 0)}
	yes := cmd.Flags().Bool("yes", false, "go ahead; it cannot be undone")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return app.withMemory(cmd, func(ctx context.Context, m *memory.Memory) (string, error) {
			if !*yes {
				return "", errors.New("wiping cannot be undone. `readback memory export` makes a copy; add --yes to go ahead")
			}
			gone, err := m.Wipe(ctx)
			return fmt.Sprintf("Removed %s.", gone), err
		})
	}
	return cmd
}

func newKey(app *app) *cobra.Command {
	cmd := &cobra.Command{Use: "key", Short: "Say where the key is kept, or print it", Args: wordCount(0, 0)}
	show := cmd.Flags().Bool("show", false, "print the key itself, for a backup or for READBACK_SEAL_KEY on another machine; makes one if there is none")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		keeper, out := app.config.Server.Keeper(), cmd.OutOrStdout()
		get := keeper.Load
		if *show {
			get = keeper.Create
		}
		switch key, err := get(cmd.Context()); {
		case errors.Is(err, seal.ErrNoKey):
			fmt.Fprintln(out, "There is no key yet. One is made when something is first saved.")
		case err != nil:
			return err
		case *show:
			fmt.Fprintln(out, key.Export())
		default:
			fmt.Fprintf(out, "Key %s is in %s. --show prints it.\n", key.ID(), keeper.Where())
		}
		return nil
	}
	return cmd
}
