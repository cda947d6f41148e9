// Package script is the run tool: a short Starlark program that calls other tools through the dispatcher.
package script

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/readback-mcp/readback/mcpserver/internal/script/sandbox"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const (
	toolName = "run"

	maxSourceBytes = 32 << 10
	maxCalls       = 200
	// maxTime is under the dispatcher's own limit, so a script that runs out of time still reports how far it came.
	maxTime = 45 * time.Second
)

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

// Tool returns the run tool. catalog gives the session's tools once they are all declared.
func Tool(catalog func() []tool.Tool) tool.Tool {
	return tool.Define(tool.Spec{
		Name:        toolName,
		Description: "Run a short Starlark (Python-like) script that calls tools, for loops over pages.",
		Help: "Each tool is a function with the same arguments. It returns a value with .text, .verdict, .ok and .result " +
			"(the typed result, a dict). The reply is what the script prints, and the value of its last expression. " +
			"An ERROR or a refusal stops the script, and so does another verdict than a call's want=\"ACCEPTED\". Limits: 45 s, 200 calls, 5 million steps, 128 MB.",
		Group:      tool.Workflow,
		Positional: []string{"script"},
		Examples: []string{
			`{"script":"for n in range(1, 4):\n  navigate(url='http://localhost:3000/orders?page=%d' % n)\n  print(snapshot(query='overdue').result['tree'])"}`,
		},
	}, func(ctx context.Context, c *tool.Call, r request) (*result, error) {
		if c.Inner {
			return nil, tool.Errorf("bad_script", "Define a function instead", "a script cannot run another script")
		}
		ctx, cancel := context.WithTimeout(ctx, maxTime)
		defer cancel()
		m := &machine{limits: limits{maxSourceBytes, maxCalls}, suffix: NewSuffix(), result: result{Calls: []call{}}}
		m.invoke = func(ctx context.Context, made Call) (tool.Reply, error) {
			defer c.Progress(len(m.result.Calls)+1, 0, made.Tool)
			return c.Invoke(ctx, made.Tool, made.Args), nil
		}
		if err := m.run(ctx, r.Script, catalog()); err != nil {
			m.result.Stopped = errors.As(m.explain(err), &m.result.failure)
		}
		return &m.result, nil
	})
}

// explain words what ended a script, as a *tool.Error.
func (m *machine) explain(err error) error {
	if ready, ok := errors.AsType[*tool.Error](err); ok {
		return ready
	}
	if errors.Is(err, errEmpty) {
		return tool.Errorf("bad_script", "Give a script such as print(snapshot().text)", "%s", tool.Own(errEmpty))
	}
	var ended *sandbox.Error
	if wrong, ok := errors.AsType[misuse](err); ok {
		ended = &sandbox.Error{Kind: sandbox.Failed, Line: m.line, Message: wrong.Error()}
	} else if !errors.As(err, &ended) {
		return tool.Errorf("internal", "Start Readback again", "%s", err)
	}
	var message any = ended.Message // Starlark's messages can quote values, and so page text
	if ended.Kind == sandbox.Limited || ended.Kind == sandbox.Cancelled {
		message = tool.Own(ended.Message)
	}
	ending := endings[ended.Kind]
	if ended.Line == 0 {
		return tool.Errorf(ending.code, ending.next, "%s", message)
	}
	return tool.Errorf(ending.code, ending.next, "line %d: %s", ended.Line, message)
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
		fine := c.Outcome == tool.OutcomeOK || c.Wanted || wentOn
		if fine || stoppedHere || slices.Contains(told, c) {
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
