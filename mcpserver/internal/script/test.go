package script

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/readback-mcp/readback/mcpserver/internal/script/sandbox"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Test is a script that is run as a test: with no limit of time, and stopped by any bad verdict that it did not want.
type Test struct {
	Source string
	Tools  []tool.Tool
	// Base, if set, prevails over the script's own. Suffix is from [NewSuffix].
	Base, Suffix string
	// Env returns a variable, and Invoke makes a call. An error of either that is a *Failure ends the test as it is.
	Env    func(name string) (string, error)
	Invoke func(context.Context, Call) (tool.Reply, error)
}

// Failure is why a test did not pass. Its texts may come from a page.
type Failure struct {
	// Line is 0 if the failure belongs to no line.
	Line               int
	Expected, Happened string
	// Broken is set if the test could not be run, so that it says nothing about the app.
	Broken bool
}

func (f *Failure) Error() string { return f.Happened }

// Run returns what the script printed, and nil if it passed.
func (t *Test) Run(ctx context.Context) (string, *Failure) {
	const maxSourceBytes, maxCalls = 16 << 20, 10_000
	if !utf8.ValidString(t.Source) {
		return "", &Failure{Happened: "the file is not UTF-8 text. Save it as that", Broken: true}
	}
	m := &machine{limits: limits{maxSourceBytes, maxCalls}, invoke: t.Invoke, test: t, base: t.Base, suffix: t.Suffix}
	tools := slices.DeleteFunc(slices.Clone(t.Tools), func(t tool.Tool) bool { return t.Name == toolName || t.Group == tool.Meta })
	err := m.run(ctx, strings.TrimPrefix(t.Source, "\uFEFF"), tools)
	switch {
	case err != nil:
		return m.result.Output, m.failure(err)
	case len(m.result.Calls) == 0:
		return m.result.Output, &Failure{Happened: "the script calls no tool, so it tests nothing", Broken: true}
	}
	return m.result.Output, nil
}

// failure words what ended a test.
func (m *machine) failure(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		failure.Line = cmp.Or(failure.Line, m.line)
		return failure
	}
	switch ended, ok := errors.AsType[*sandbox.Error](err); {
	case !ok:
		return &Failure{Line: m.line, Happened: err.Error(), Broken: true}
	case ended.Kind == sandbox.Failed:
		return &Failure{Line: ended.Line, Happened: ended.Message}
	default:
		return &Failure{Line: ended.Line, Happened: ended.Message + ". " + endings[ended.Kind].next, Broken: true}
	}
}
