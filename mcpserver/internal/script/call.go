package script

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/script/sandbox"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// maxImages is how many of a script's pictures its reply carries: the last ones.
const maxImages = 4

// Call is a call of a tool that a script makes.
type Call struct {
	Tool string
	Args json.RawMessage
	Line int
	// Want is the verdict that it must get, if the script names one.
	Want tool.Verdict
	// Base is where its paths start, and OwnBase the one that the script gave. They differ if the test was moved.
	Base, OwnBase string
}

func (m *machine) callTool(ctx context.Context, spec tool.Spec, given sandbox.Call) (sandbox.Value, error) {
	c, err := m.newCall(spec, given)
	if err != nil {
		return sandbox.Value{}, err
	}
	if len(m.result.Calls) == m.calls {
		return sandbox.Value{}, &sandbox.Error{Kind: sandbox.Limited, Line: c.Line, Message: fmt.Sprintf("the script made more than %d calls", m.calls)}
	}
	answer, err := m.invoke(ctx, c)
	if err != nil {
		return sandbox.Value{}, err
	}
	short := c.unmet(answer)
	m.result.Calls = append(m.result.Calls, call{Tool: c.Tool, Line: c.Line, Verdict: answer.Verdict, Outcome: answer.Outcome, Wanted: c.Want != "" && short == nil})
	m.result.images = append(m.result.images, answer.Images...)
	m.result.images = slices.Delete(m.result.images, 0, max(0, len(m.result.images)-maxImages))
	return sandbox.Value{Reply: &sandbox.Reply{
		Text: tool.Unfence(answer.Text), Verdict: string(answer.Verdict), Outcome: string(answer.Outcome), OK: goesOn(answer), Result: answer.Result,
	}}, m.stop(c, answer, short)
}

// stop returns what ends the script after a call, or nil.
func (m *machine) stop(c Call, answer tool.Reply, short *Failure) error {
	// A cause was made safe to print when the inner call was worded.
	switch name, failure := tool.Own(c.Tool), answer.Error; {
	case short == nil:
		return nil
	case m.test != nil:
		return short
	case failure != nil && answer.Outcome == tool.OutcomeError:
		return tool.Errorf(failure.Code, failure.Next, "%s on line %d: %s", name, c.Line, tool.Own(failure.Cause))
	case failure != nil:
		return tool.Refusal(answer.Verdict, failure.Next, "%s on line %d: %s", name, c.Line, tool.Own(failure.Cause))
	case c.Want != "":
		return tool.Refusal(tool.NotAsExpected, "", "%s on line %d: expected %s, and got %s", name, c.Line, short.Expected, short.Happened)
	}
	return nil
}

// newCall gives each argument its name, and takes want out of them.
func (m *machine) newCall(spec tool.Spec, given sandbox.Call) (c Call, err error) {
	c = Call{Tool: spec.Name, Line: given.Line, Base: m.base, OwnBase: m.ownBase}
	if len(given.Args) > len(spec.Positional) {
		return c, misuse(fmt.Sprintf("%s takes %d arguments without a name, not %d", spec.Name, len(spec.Positional), len(given.Args)))
	}
	args := given.Named
	for _, name := range reserved {
		if value, named := args[Keyword(name)]; named {
			args[name] = value
			delete(args, Keyword(name))
		}
	}
	for i, arg := range given.Args {
		if args[spec.Positional[i]] != nil {
			return c, misuse(fmt.Sprintf("%s got %q twice", spec.Name, spec.Positional[i]))
		}
		args[spec.Positional[i]] = arg
	}
	if want, named := args["want"]; named {
		if c.Want = tool.Verdict(strings.ToUpper(asString(want))); c.Want == "" {
			return c, misuse(`want takes a verdict, such as "ACCEPTED"`)
		}
		delete(args, "want")
	}
	for name, value := range args {
		if path := asString(value); m.base != "" && opens(spec.Name, name) && strings.HasPrefix(path, "/") {
			args[name], _ = json.Marshal(m.base + path) // a string always encodes
		}
	}
	c.Args, err = json.Marshal(args)
	return c, err
}

// reserved are the names of arguments that Starlark keeps for itself.
var reserved = []string{"from", "import"}

// Keyword returns an argument's name as a script must write it: from_ for from.
func Keyword(name string) string {
	if slices.Contains(reserved, name) {
		return name + "_"
	}
	return name
}

// opens reports whether an argument is an address to open. For mock and wait_for, a url is a pattern.
func opens(toolName, argument string) bool {
	if argument == "url" {
		return toolName != "mock" && toolName != "wait_for"
	}
	return argument == "open" || argument == "origin"
}

func asString(value json.RawMessage) (text string) {
	_ = json.Unmarshal(value, &text) // empty for any other type
	return text
}
