package mcpserver

import (
	"path/filepath"

	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/dispatch"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/mcpserver/internal/workflowtools"
)

// WorkflowConfig holds the settings of the workflow tools.
type WorkflowConfig struct {
	// RequireConfirmSubmit holds every write until a person approves it. See [HeldWrites].
	RequireConfirmSubmit bool
	// NoReadBack forbids the extra GET by which a verdict is read back from the server.
	NoReadBack bool
	// Trace is the file of the redacted trace, or "off". The default is
	// trace.jsonl in Config.Home.
	Trace string
	// OTLPEndpoint is an OpenTelemetry collector that is sent the trace too, and
	// OTLPHeaders are "name=value" pairs for it. Nothing is sent by default.
	OTLPEndpoint string
	OTLPHeaders  []string
}

func (w *wiring) wireWorkflow() []tool.Tool {
	config := w.config.Workflow
	trace := &workflowtools.Trace{Path: config.Trace, Session: workflowtools.RandomID(16)}
	if trace.Path == "off" {
		trace.Path = ""
	} else if trace.Path == "" && w.config.Home != "" {
		trace.Path = filepath.Join(w.config.Home, "trace.jsonl")
	}
	if config.OTLPEndpoint != "" {
		trace.Exporter = &workflowtools.Exporter{Endpoint: config.OTLPEndpoint, Headers: config.OTLPHeaders, Version: w.config.Version}
		w.onClose(trace.Exporter.Flush)
	}
	stats := &workflowtools.Stats{Trace: trace.State}
	w.observe(func(record dispatch.Record) {
		_, unknown := w.dispatcher.Find(record.Tool)
		event := workflowtools.Event(record, unknown == nil)
		trace.Write(event)
		if record.Inner {
			event.ReplyLen = 0 // the agent paid no tokens for it
		}
		stats.Count(event)
	})

	w.actor = &acting.Actor{Desk: w.desk, Hide: w.secrets.Add, Veil: w.secrets.Veil, NoReadBack: config.NoReadBack}
	w.dispatcher.News = func(text *tool.Text) { w.actor.TellLate(w.tabs.Running(), text) }
	tasks := &workflowtools.Tasks{Actor: w.actor}
	w.actor.Observe(tasks.Note)
	return []tool.Tool{tasks.Tool(), stats.Tool()}
}
