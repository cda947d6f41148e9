package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/background"
	"github.com/readback-mcp/readback/cli/internal/shell"
	"github.com/readback-mcp/readback/mcpserver"
)

// addTools adds a command for each tool, under its group's heading.
func addTools(root *cobra.Command, app *app) {
	for _, info := range mcpserver.Tools() {
		if !root.ContainsGroup(info.Group) {
			root.AddGroup(&cobra.Group{ID: info.Group, Title: "Tools (" + info.Group + "):"})
		}
		root.AddCommand(newTool(app, info))
	}
}

func newTool(app *app, info mcpserver.ToolInfo) *cobra.Command {
	short, _, _ := strings.Cut(info.Description, ". ")
	if info.Name == "tool" {
		short = "List the tools, describe one, or call it with JSON arguments"
	}
	cmd := &cobra.Command{
		Use: shell.Usage(info), GroupID: info.Group, Short: strings.TrimSuffix(short, "."),
		Long: strings.TrimSpace(info.Description+" "+info.Help) +
			"\n\nExit status: 0 for success, 1 for a verdict of no, 2 for an error, 3 for UNCERTAIN.",
		Example:           shell.Examples(info),
		ValidArgsFunction: shell.Complete(info),
	}
	if dashed := strings.ReplaceAll(info.Name, "_", "-"); dashed != info.Name {
		cmd.Aliases = []string{dashed}
	}
	arguments := shell.NewArguments(info, cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the typed result as JSON")
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		args, err := arguments.JSON(words, cmd.InOrStdin())
		if err != nil {
			return app.printReply(cmd, mcpserver.ErrorReply(info.Name, "bad_argument", err.Error(), "Run `"+cmd.CommandPath()+" --help`"), *asJSON)
		}
		return app.printReply(cmd, app.callTool(cmd.Context(), info.Name, args), *asJSON)
	}
	return cmd
}

func (a *app) callTool(ctx context.Context, name string, args json.RawMessage) mcpserver.Reply {
	var reply mcpserver.Reply
	address, err := background.Locate(a.config.Server.Home, a.config.Session)
	if err == nil {
		bar := shell.NewProgress(os.Stderr)
		defer bar.Close()
		reply, err = background.Call(ctx, address, a.config, mcpserver.Request{Tool: name, Args: args, Progress: bar.Report})
	}
	if known, ok := errors.AsType[*background.Error](err); ok {
		return mcpserver.ErrorReply(name, "session", known.Cause, known.Next)
	} else if err != nil {
		return mcpserver.ErrorReply(name, "session", strings.TrimSuffix(err.Error(), "."), "Run `readback doctor`")
	}
	return reply
}

func (a *app) printReply(cmd *cobra.Command, reply mcpserver.Reply, asJSON bool) error {
	out := cmd.OutOrStdout()
	if asJSON {
		if err := printJSON(out, reply); err != nil {
			return err
		}
	} else {
		fmt.Fprintln(out, reply.Text)
		for _, image := range reply.Images {
			path, err := saveImage(a.config.Server.DownloadDir, reply.Tool, image.MIME, image.Data)
			if err != nil {
				return fmt.Errorf("save the picture: %w. Give another --download-dir", err)
			}
			fmt.Fprintln(out, "Picture:", path)
		}
	}
	switch reply.Outcome {
	case mcpserver.OutcomeOK:
		return nil
	case mcpserver.OutcomeNo:
		return exitNo
	case mcpserver.OutcomeUncertain:
		return exitUncertain
	}
	return exitError
}

func saveImage(dir, name, mime string, data []byte) (string, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(dir, name+"-*."+filepath.Base(mime))
	if err != nil {
		return "", err
	}
	if _, err := file.Write(data); err != nil {
		file.Close()
		return "", err
	}
	return file.Name(), file.Close()
}
