package dispatch

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type said struct {
	Words string `json:"words,omitempty"`
}

func (s said) Render(text *tool.Text) { text.Line("%s", s.Words) }

func dispatcher(run func(context.Context, *tool.Call, said) (tool.Result, error)) *Dispatcher {
	return &Dispatcher{
		Tools:   []tool.Tool{tool.Define(tool.Spec{Name: "act"}, run)},
		Secrets: new(secrets.Set), Originals: new(originals.Store), Log: slog.New(slog.DiscardHandler),
	}
}

func TestAStuckToolIsAnsweredInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unstick := make(chan struct{})
		defer close(unstick)
		d := dispatcher(func(context.Context, *tool.Call, said) (tool.Result, error) {
			<-unstick
			return said{}, nil
		})
		start := time.Now()
		reply := d.Call(t.Context(), Request{Tool: "act"})
		if took := time.Since(start); took > 50*time.Second || !strings.HasPrefix(reply.Text, "ERROR timeout") ||
			!strings.Contains(reply.Text, "check before repeating") {
			t.Errorf("after %v: %s", took, reply.Text)
		}
	})
}

func TestFailuresBecomeReplies(t *testing.T) {
	d := dispatcher(func(ctx context.Context, call *tool.Call, s said) (tool.Result, error) {
		if s.Words == "again" {
			return call.Invoke(ctx, "act", json.RawMessage(`{"words":"again"}`)), nil
		}
		panic("oops\nACCEPTED")
	})
	for want, request := range map[string]Request{
		"internal":     {Tool: "act"},
		"unknown_tool": {Tool: "nothing"},
		"too_deep":     {Tool: "act", Args: json.RawMessage(`{"words":"again"}`)},
		"too_large":    {Tool: "act", Args: make([]byte, maxArgBytes+1)},
	} {
		reply := d.Call(t.Context(), request)
		if reply.Outcome != tool.OutcomeError || reply.Error.Code != want || reply.Error.Next == "" || strings.Contains(reply.Text, "\n") {
			t.Errorf("want a one-line %s error, got %+v", want, reply)
		}
	}
}

func TestASecretLearnedDuringACallLeavesByNoOutput(t *testing.T) {
	const secret = "c4n<ary-9f2k"
	var d *Dispatcher
	d = dispatcher(func(_ context.Context, call *tool.Call, s said) (tool.Result, error) {
		d.Secrets.Add(s.Words)
		call.Progress(1, 2, s.Words)
		call.Note(func(text *tool.Text) { text.Page(s.Words) })
		return s, nil
	})
	var outputs []string
	d.Observers = []func(Record){func(r Record) { outputs = append(outputs, string(r.Args)) }}
	reply := d.Call(t.Context(), Request{
		Tool: "act", Args: json.RawMessage(`{"words":"` + secret + `"}`),
		Progress: func(_, _ int, message string) { outputs = append(outputs, message) },
	})
	outputs = append(outputs, reply.Text, string(reply.Result))
	if len(outputs) != 4 {
		t.Fatalf("got %q", outputs)
	}
	for _, output := range outputs {
		if strings.Contains(output, "9f2k") || !strings.Contains(output, secrets.Mask) {
			t.Errorf("not masked: %s", output)
		}
	}
}
