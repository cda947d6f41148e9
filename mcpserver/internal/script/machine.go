package script

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const (
	maxSourceBytes = 32 << 10
	maxOutputBytes = 1 << 20
	maxSteps       = 5_000_000
	maxCalls       = 200
	// maxTime is under the dispatcher's own limit, so a script that runs out of time still reports how far it came.
	maxTime = 45 * time.Second

	// stepsPerCheck is how often memory is looked at, and stepBytes the most that a plain step allocates: an empty dict.
	stepsPerCheck = 20_000
	stepBytes     = 512

	fileName = "script"
)

// A limitError says which bound a script ran into.
type limitError string

func (e limitError) Error() string { return string(e) }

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
	// line is where the script stopped.
	line int

	memory memory
	output strings.Builder
	result result
	// exceeded is the limit for which the thread was cancelled; Starlark passes on only its text.
	exceeded error
}

// run executes source. Any error is a *tool.Error, or in a test a *Failure.
func (m *machine) run(ctx context.Context, source string, tools []tool.Tool) error {
	if len(source) > m.sourceBytes {
		return tool.Errorf("script_limit", "Split it up", "the script is longer than %d KB", m.sourceBytes>>10)
	}
	if strings.TrimSpace(source) == "" {
		return tool.Errorf("bad_script", "Give a script such as print(snapshot().text)", "the script is empty")
	}
	globals := m.guards()
	m.addFlowFunctions(globals)
	for _, t := range tools {
		globals[t.Name] = m.toolFunction(ctx, t.Spec, globals[t.Name])
	}
	options := syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	file, err := options.Parse(fileName, source, 0)
	if err != nil {
		return m.explain(ctx, err)
	}
	rewrite(file)
	program, err := starlark.FileProgram(file, globals.Has)
	if err != nil {
		return m.explain(ctx, err)
	}

	thread := &starlark.Thread{Print: m.print, OnMaxSteps: m.checkpoint}
	thread.SetMaxExecutionSteps(stepsPerCheck)
	defer context.AfterFunc(ctx, func() { thread.Cancel("out of time") })()
	// Init, unlike ExecFile, does not freeze the globals, which takes exponential time on tuples that share parts.
	if _, err = program.Init(thread, globals); err != nil || m.exceeded != nil {
		return m.explain(ctx, err)
	}
	return nil
}

func (m *machine) checkpoint(thread *starlark.Thread) {
	if thread.Steps >= maxSteps {
		m.stop(thread, limitError("the script took more than 5 million steps"))
	} else if err := m.memory.charge(stepsPerCheck * stepBytes); err != nil {
		m.stop(thread, err)
	}
	thread.SetMaxExecutionSteps(thread.Steps + stepsPerCheck)
}

func (m *machine) print(thread *starlark.Thread, message string) {
	if m.output.Len()+len(message) >= maxOutputBytes {
		m.stop(thread, limitError("the script printed more than 1 MB"))
		return
	}
	m.output.WriteString(message + "\n")
}

func (m *machine) stop(thread *starlark.Thread, limit error) {
	m.exceeded = limit
	thread.Cancel(limit.Error())
}

// explain words what ended the script. Starlark's messages can quote values, and so page text.
func (m *machine) explain(ctx context.Context, err error) error {
	const dialect = "Fix it and run it again. Starlark has no f-strings, try, import or recursion"
	var (
		ready     *tool.Error
		failure   *Failure
		limit     limitError
		badSyntax syntax.Error
		badNames  resolve.ErrorList
		failed    *starlark.EvalError
	)
	line := 0
	if errors.As(err, &failed) {
		line = lineOf(failed.CallStack)
	}
	switch m.line = line; {
	case errors.As(err, &failure):
		return failure
	case errors.As(err, &ready):
		return ready
	case errors.As(err, &badSyntax):
		m.line = int(badSyntax.Pos.Line)
		return tool.Errorf("bad_script", dialect, "line %d: %s", badSyntax.Pos.Line, badSyntax.Msg)
	case errors.As(err, &badNames):
		m.line = int(badNames[0].Pos.Line)
		return tool.Errorf("bad_script", dialect, "line %d: %s", badNames[0].Pos.Line, badNames[0].Msg)
	case errors.As(m.exceeded, &limit), errors.As(err, &limit):
		return tool.Errorf("script_limit", "Do less in one script", "line %d: %s", line, tool.Own(limit))
	case errors.Is(ctx.Err(), context.Canceled):
		return tool.Errorf("cancelled", "Check what was done before repeating it", "line %d: the script was cancelled", line)
	case ctx.Err() != nil:
		return tool.Errorf("script_limit", "Do less in one script", "line %d: the script ran out of time", line)
	}
	return tool.Errorf("script_failed", "Fix the script", "line %d: %s", line, fmt.Sprint(err))
}

// lineOf is the line of the script that is running.
func lineOf(stack starlark.CallStack) int {
	for i := range stack {
		if position := stack.At(i).Pos; position.Filename() == fileName {
			return int(position.Line)
		}
	}
	return 0
}
