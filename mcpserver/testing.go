package mcpserver

import (
	"context"

	"github.com/readback-mcp/readback/mcpserver/internal/mocking"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/recording"
	"github.com/readback-mcp/readback/mcpserver/internal/replay"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// TestOptions describe one test: a script, as the record tool writes it.
type TestOptions = replay.Options

// TestReport is the outcome of a test.
type TestReport = replay.Report

// FaultFinding is how a page behaved when one of its writes was made to fail.
type FaultFinding = replay.Finding

// Test runs a script in a session of its own, with no limit of time. Tests can run side by side. They share cookies
// only if the host has a profile or is attached to a Chrome.
func (h *Host) Test(ctx context.Context, options TestOptions) *TestReport {
	return replay.Run(ctx, func() replay.Session {
		w := wire(h)
		return replay.Session{Dispatcher: w.dispatcher, Mocks: w.mocks, Login: w.login, Close: w.session().Close}
	}, options)
}

// wireTesting adds mock and record, which both follow the other tools.
func (w *wiring) wireTesting(tools []tool.Tool) []tool.Tool {
	w.mocks = &mocking.Mocks{Tabs: w.tabs}
	recorder := &recording.Recorder{Secrets: w.secrets, Vault: w.login.Vault, Output: output.Folder(w.config.OutputDir)}
	for i, t := range tools {
		tools[i] = w.mocks.Disclose(recorder.Follow(t))
	}
	return append(tools, recorder.Follow(w.mocks.Tool()), recorder.Tool())
}
