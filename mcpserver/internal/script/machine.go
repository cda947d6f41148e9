package script

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/script/sandbox"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// limits are those in which a test differs from run.
type limits struct{ sourceBytes, calls int }

// A machine runs one script.
type machine struct {
	limits
	// invoke makes a call of a tool.
	invoke func(context.Context, Call) (tool.Reply, error)
	// test is set if the script is one: any bad verdict that was not wanted then stops it.
	test *Test
	// base is the address that paths are taken on, and suffix what unique adds.
	base, suffix string
	// ownBase is the one that the script gave, even if a test has another.
	ownBase string
	// line is that of the script's last call.
	line   int
	result result
}

// A misuse is a call whose arguments do not fit its function.
type misuse string

func (e misuse) Error() string { return string(e) }

var errEmpty = misuse("the script is empty")

// run executes source. An error is a *sandbox.Error, or else comes from the script's last call.
func (m *machine) run(ctx context.Context, source string, tools []tool.Tool) (err error) {
	if len(source) > m.sourceBytes {
		return &sandbox.Error{Kind: sandbox.Limited, Message: fmt.Sprintf("the script is longer than %d KB", m.sourceBytes>>10)}
	}
	if strings.TrimSpace(source) == "" {
		return errEmpty
	}
	functions := m.flowFunctions()
	for _, t := range tools {
		functions[t.Name] = func(c sandbox.Call) (sandbox.Value, error) { return m.callTool(ctx, t.Spec, c) }
	}
	program := sandbox.Program{Source: source, Functions: slices.Collect(maps.Keys(functions)), ShowLast: m.test == nil}
	m.result.Output, err = sandbox.Run(ctx, program, func(c sandbox.Call) (sandbox.Value, error) {
		m.line = c.Line
		return functions[c.Function](c)
	})
	return err
}

// endings word each way in which a script ends early.
var endings = map[sandbox.Kind]struct{ code, next string }{
	sandbox.Failed:    {"script_failed", "Fix the script"},
	sandbox.Invalid:   {"bad_script", "Fix it and run it again. Starlark has no f-strings, try, import or recursion"},
	sandbox.Limited:   {"script_limit", "Do less in one script"},
	sandbox.Cancelled: {"cancelled", "Check what was done before repeating it"},
}
