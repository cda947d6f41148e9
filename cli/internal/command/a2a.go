package command

import (
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/a2a"
	"github.com/readback-mcp/readback/cli/internal/door"
	"github.com/readback-mcp/readback/mcpserver"
)

func newA2A(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "a2a",
		Short:   "Serve other agents over A2A: fill a form, check quotes",
		Example: "  readback a2a --listen 127.0.0.1:8932",
		Args:    cobra.NoArgs,
	}
	addr := cmd.Flags().String("listen", "127.0.0.1:8932", "address to listen on")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return app.serveDoor(cmd, *addr, "/", func(host *mcpserver.Host) door.Service {
			return a2a.New(a2a.Options{
				NewSession: func() a2a.Session { return agentSession{host.NewSession()} },
				Version:    app.config.Server.Version, Bearer: app.config.Token != "",
				MaxContexts: app.config.MaxSessions, Idle: app.config.Idle,
			})
		})
	}
	return cmd
}

// agentSession gives the A2A door the same tools as every other.
type agentSession struct{ *mcpserver.Session }

func (s agentSession) Call(ctx context.Context, tool string, args json.RawMessage) a2a.Reply {
	reply := s.Session.Call(ctx, mcpserver.Request{Tool: tool, Args: args})
	answer := a2a.Reply{Verdict: string(reply.Verdict), OK: reply.Outcome == mcpserver.OutcomeOK, Text: reply.Text, Result: reply.Result}
	if reply.Error != nil {
		answer.Code = reply.Error.Code
	}
	return answer
}
