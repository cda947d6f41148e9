package memorytools

import (
	"context"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
)

type forgetRequest struct {
	Key string `json:"key" help:"A fact's key, a kept source's URL, or a host."`
}

type forgetResult struct {
	Forgotten memory.Counts `json:"forgotten"`
}

func (e *Env) forget() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "memory_forget", Group: tool.Memory, Local: true,
		Description: "Forget a fact, a kept source, or all about a site.",
		Help:        "The playbook lines that use a fact go with it.",
		Positional:  []string{"key"}, Examples: []string{`{"key":"postal code"}`, `{"key":"example.com"}`},
	}, func(ctx context.Context, _ *tool.Call, req forgetRequest) (r forgetResult, err error) {
		if err := e.need(); err != nil {
			return r, err
		}
		if r.Forgotten, err = e.Memory.Forget(ctx, req.Key); err == nil && r.Forgotten == (memory.Counts{}) {
			err = tool.Errorf("no_fact", "memory_list shows what there is", "nothing is remembered under %s", req.Key)
		}
		return r, err
	})
}

func (r forgetResult) Render(text *tool.Text) {
	text.Line("Forgot %s.", tool.Own(r.Forgotten.String()))
}
