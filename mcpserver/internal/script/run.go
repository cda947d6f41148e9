// Package script is the run tool: a short Starlark program that calls other tools through the dispatcher.
package script

import (
	"context"
	"errors"
	"slices"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const toolName = "run"

type request struct {
	Script string `json:"script" help:"Starlark, a dialect of Python. Each tool is a function."`
}

type result struct {
	Output string `json:"output"`
	Calls  []call `json:"calls"`
	// Stopped is set if the script did not reach its end.
	Stopped bool `json:"stopped,omitempty"`

	failure *tool.Error
	images  []tool.Image
}

// call is one tool call that the script made.
type call struct {
	Tool    string       `json:"tool"`
	Line    int          `json:"line"`
	Verdict tool.Verdict `json:"verdict,omitempty"`
	Outcome tool.Outcome `json:"outcome"`
	// Wanted is set if the script asked for this very verdict.
	Wanted bool `json:"wanted,omitempty"`
}

// running marks the context of a script's calls.
type running struct{}

// Tool returns the run tool. catalog gives the session's tools once they are all declared.
func Tool(catalog func() []tool.Tool) tool.Tool {
	return tool.Define(tool.Spec{
		Name:        toolName,
		Description: "Run a short Starlark (Python-like) script that calls tools, for loops over pages.",
		Help: "Each tool is a function with the same arguments. It returns a value with .text, .verdict, .ok and .result " +
			"(the typed result, a dict). The reply is what the script prints, and the value of its last expression. " +
			"An ERROR or a refusal stops the script, and so does another verdict than a call's want=\"ACCEPTED\". Limits: 45 s, 200 calls, 5 million steps, 8 MB a value.",
		Group:      tool.Workflow,
		Positional: []string{"script"},
		Examples: []string{
			`{"script":"for n in range(1, 4):\n  navigate(url='http://localhost:3000/orders?page=%d' % n)\n  print(snapshot(query='overdue').result['tree'])"}`,
		},
	}, func(ctx context.Context, c *tool.Call, r request) (*result, error) {
		if ctx.Value(running{}) != nil {
			return nil, tool.Errorf("bad_script", "Define a function instead", "a script cannot run another script")
		}
		ctx, cancel := context.WithTimeout(ctx, maxTime)
		defer cancel()
		m := &machine{limits: limits{maxSourceBytes, maxCalls}, suffix: NewSuffix(), result: result{Calls: []call{}}}
		m.invoke = func(ctx context.Context, made Call) (tool.Reply, error) {
			defer c.Progress(len(m.result.Calls)+1, 0, made.Tool)
			return c.Invoke(ctx, made.Tool, made.Args), nil
		}
		err := m.run(context.WithValue(ctx, running{}, true), r.Script, catalog())
		m.result.Output = m.output.String()
		m.result.Stopped = errors.As(err, &m.result.failure)
		return &m.result, nil
	})
}

func (r *result) Render(text *tool.Text) {
	if r.failure != nil {
		r.failure.Render(text)
	}
	// A script that ignores a bad verdict must not look like a success.
	var told []call
	for i, c := range r.Calls {
		stoppedHere := r.failure != nil && i == len(r.Calls)-1 && c.Outcome == tool.OutcomeError
		wentOn := c.Verdict == tool.NextStep && slices.ContainsFunc(r.Calls[i:], func(later call) bool { return later.Verdict == tool.Accepted })
		if fine := c.Outcome == tool.OutcomeOK || c.Wanted; fine || wentOn || stoppedHere || slices.Contains(told, c) {
			continue
		}
		told = append(told, c)
		var numbers []int
		for j, other := range r.Calls {
			if other == c {
				numbers = append(numbers, j+1)
			}
		}
		text.Verdict(c.Verdict, "from %s on line %d, call %s.", tool.Own(c.Tool), c.Line, numbers)
	}
	switch {
	case r.failure == nil:
		text.Line("Script finished. Calls: %d.", len(r.Calls))
	case len(r.Calls) > 0:
		text.Line("Script stopped. Calls: %d. What they did stands.", len(r.Calls))
	}
	if r.Output != "" {
		text.Page(r.Output)
	}
	for _, image := range r.images {
		text.Image(image.MIME, image.Data)
	}
}
