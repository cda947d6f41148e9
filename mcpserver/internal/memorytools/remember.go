package memorytools

import (
	"context"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
)

type rememberRequest struct {
	Key   string `json:"key" help:"A short name, such as postal code or work email."`
	Value string `json:"value"`
}

type rememberResult struct {
	Key      string       `json:"key"`
	Replaced *memory.Fact `json:"replaced,omitempty"`
}

func (e *Env) remember() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "memory_remember", Group: tool.Memory, Local: true,
		Description: "Save a fact that the user gave, for later runs. Use it as {{fact:KEY}}.",
		Help: "form_fill with auto finds facts by their keys, so name them as a form would. Passwords and card numbers are refused. " +
			"A key has at most 100 characters and a value 8,000 bytes.",
		Positional: []string{"key", "value"}, Examples: []string{`{"key":"postal code","value":"EH6 6QW"}`},
	}, func(ctx context.Context, _ *tool.Call, req rememberRequest) (r rememberResult, err error) {
		if err := e.need(); err != nil {
			return r, err
		}
		if e.Secrets.Holds(req.Value) || e.Secrets.Holds(req.Key) {
			return r, tool.Errorf("secret", "A person can store it with `readback credential add`", "memory keeps no passwords, codes or card numbers")
		}
		r.Key = strings.TrimSpace(req.Key)
		r.Replaced, err = e.Memory.Remember(ctx, req.Key, req.Value)
		return r, err
	})
}

func (r rememberResult) Render(text *tool.Text) {
	text.Line("Remembered %s", r.Key)
	if r.Replaced != nil {
		text.Add(", which was %s", tool.Clip(r.Replaced.Value, 80))
	}
	text.Add(".")
}
