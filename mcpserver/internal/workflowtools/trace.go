package workflowtools

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/readback-mcp/readback/mcpserver/internal/dispatch"
	"github.com/readback-mcp/readback/workflow"
)

// maxTraceBytes is the size at which the trace file gives way to a new one. One
// older file is kept, with ".1" added to its name.
const maxTraceBytes = 10 << 20

// Trace writes each call of a session as a redacted line, and as a span.
type Trace struct {
	// Path is the JSON Lines file, which sessions share; none if empty.
	Path string
	// Exporter is nil unless OpenTelemetry is configured.
	Exporter *Exporter
	// Session tells this session's lines from others'.
	Session string

	mu      sync.Mutex
	problem error
}

// Event turns a finished call into its redacted event.
func Event(record dispatch.Record, known bool) workflow.Event {
	name := record.Tool
	if !known {
		name = "unknown" // the caller's text, which could be anything
	}
	event := workflow.NewEvent(name, record.Args, record.Start, record.Duration)
	reply := record.Reply
	event.Outcome, event.Verdict, event.ReplyLen = string(reply.Outcome), string(reply.Verdict), len(reply.Text)
	if reply.Error != nil {
		event.Error = reply.Error.Code
	}
	type submitted struct {
		Submit struct{ Request *workflow.Request }
	}
	var result struct {
		submitted
		Outcome submitted
	}
	if slices.Contains([]string{"form_submit", "form_fill", "click", "type", "press", "eval", "login"}, name) {
		_ = json.Unmarshal(reply.Result, &result) // what does not fit is left out
	}
	if request := cmp.Or(result.Submit.Request, result.Outcome.Submit.Request); request != nil {
		event.Sent(*request)
	}
	return event
}

// Write adds an event. A trace that cannot be written never fails a call: see [Trace.State].
func (t *Trace) Write(event workflow.Event) {
	event.Session = t.Session
	if t.Exporter != nil {
		t.Exporter.add(event)
	}
	if t.Path == "" {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.problem = cmp.Or(t.append(event), t.problem)
}

// append opens the file for each line, so that processes can share and rotate it.
func (t *Trace) append(event workflow.Event) error {
	line, err := json.Marshal(event)
	if err != nil {
		return err
	}
	switch info, err := os.Stat(t.Path); {
	case err != nil:
		if err := os.MkdirAll(filepath.Dir(t.Path), 0o700); err != nil {
			return err
		}
	case info.Mode().IsRegular() && info.Size() > maxTraceBytes:
		_ = os.Rename(t.Path, t.Path+".1") // another process may have been first
	}
	file, err := os.OpenFile(t.Path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	return cmp.Or(err, file.Close())
}

// State returns the file's path, and the last failure to write or export.
func (t *Trace) State() (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.problem == nil && t.Exporter != nil {
		return t.Path, t.Exporter.failure()
	}
	return t.Path, t.problem
}
