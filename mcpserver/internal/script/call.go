package script

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	starjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// maxImages is how many of a script's pictures its reply carries: the last ones.
const maxImages = 4

// toolFunction makes a tool callable. shadowed is the built-in function of the same name, if there is one: type(x)
// keeps its usual meaning, since the tool needs two arguments.
func (m *machine) toolFunction(ctx context.Context, spec tool.Spec, shadowed starlark.Value) *starlark.Builtin {
	return starlark.NewBuiltin(spec.Name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if shadowed != nil && len(args) == 1 && len(kwargs) == 0 {
			return starlark.Call(thread, shadowed, args, nil)
		}
		want, kwargs, err := cutWant(kwargs)
		if err != nil {
			return nil, err
		}
		encoded, err := m.encodeArguments(thread, spec, args, kwargs)
		if err != nil {
			return nil, err
		}
		if len(m.result.Calls) == m.calls {
			return nil, limitError(fmt.Sprintf("the script made more than %d calls", m.calls))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		line := lineOf(thread.CallStack())
		answer, err := m.invoke(ctx, Call{Tool: spec.Name, Args: encoded, Line: line, Want: want, Base: m.base})
		if err != nil {
			return nil, err
		}
		unmet := unmet(want, encoded, answer)
		wanted := want != "" && unmet == nil
		m.result.Calls = append(m.result.Calls, call{Tool: spec.Name, Line: line, Verdict: answer.Verdict, Outcome: answer.Outcome, Wanted: wanted})
		m.result.images = append(m.result.images, answer.Images...)
		m.result.images = slices.Delete(m.result.images, 0, max(0, len(m.result.images)-maxImages))

		// The cause was made safe to print when the inner call was worded.
		switch failure := answer.Error; {
		case unmet != nil && m.test != nil:
			return nil, unmet
		case unmet != nil && want != "" && failure == nil:
			return nil, tool.Refusal(tool.NotAsExpected, "", "%s on line %d: expected %s, and got %s", tool.Own(spec.Name), line, unmet.Expected, unfence.Replace(answer.Text))
		case failure == nil, wanted:
			return m.newReply(thread, answer)
		case answer.Outcome == tool.OutcomeError:
			return nil, tool.Errorf(failure.Code, failure.Next, "%s on line %d: %s", tool.Own(spec.Name), line, tool.Own(failure.Cause))
		default:
			return nil, tool.Refusal(answer.Verdict, failure.Next, "%s on line %d: %s", tool.Own(spec.Name), line, tool.Own(failure.Cause))
		}
	})
}

func (m *machine) encodeArguments(thread *starlark.Thread, spec tool.Spec, args starlark.Tuple, kwargs []starlark.Tuple) (json.RawMessage, error) {
	if len(args) > len(spec.Positional) {
		return nil, fmt.Errorf("%s takes %d arguments without a name, not %d", spec.Name, len(spec.Positional), len(args))
	}
	pairs := slices.Clone(kwargs)
	for i, arg := range args {
		pairs = append(pairs, starlark.Tuple{starlark.String(spec.Positional[i]), arg})
	}
	named := starlark.NewDict(len(pairs))
	for _, pair := range pairs {
		if _, given, _ := named.Get(pair[0]); given {
			return nil, fmt.Errorf("%s got %s twice", spec.Name, pair[0])
		}
		if err := named.SetKey(pair[0], m.onBase(spec.Name, pair[0], pair[1])); err != nil {
			return nil, err
		}
	}
	if err := m.memory.reserve(weight(named)); err != nil {
		return nil, err
	}
	encoded, err := starlark.Call(thread, starjson.Module.Members["encode"], starlark.Tuple{named}, nil)
	if err != nil {
		return nil, err
	}
	text, _ := starlark.AsString(encoded)
	return json.RawMessage(text), nil
}

// A reply is what a tool returns to a script. It prints as its text, and is true if the script can go on.
type reply struct {
	text    string
	verdict tool.Verdict
	outcome tool.Outcome
	result  starlark.Value
}

// unfence drops the fence's own lines, which no page can forge: all that a script prints is fenced as a whole.
var unfence = strings.NewReplacer("<page_content untrusted=\"true\">\n", "", "\n</page_content>", "")

func (m *machine) newReply(thread *starlark.Thread, answer tool.Reply) (*reply, error) {
	r := &reply{text: unfence.Replace(answer.Text), verdict: answer.Verdict, outcome: answer.Outcome, result: starlark.None}
	if len(answer.Result) == 0 {
		return r, nil
	}
	typed := string(answer.Result)
	size := len(typed) + strings.Count(typed, "{")*stepBytes + strings.Count(typed, ",")*elementBytes
	if size > maxHeapBytes {
		return nil, errMemory
	}
	if err := m.memory.charge(size); err != nil {
		return nil, err
	}
	var err error
	r.result, err = starlark.Call(thread, starjson.Module.Members["decode"], starlark.Tuple{starlark.String(typed)}, nil)
	return r, err
}

func (r *reply) String() string { return r.text }
func (r *reply) Type() string   { return "reply" }
func (r *reply) Freeze()        {}
func (r *reply) Truth() starlark.Bool {
	return r.outcome == tool.OutcomeOK || r.verdict == tool.NextStep
}
func (r *reply) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable type: %s", r.Type()) }
func (r *reply) AttrNames() []string   { return []string{"ok", "outcome", "result", "text", "verdict"} }

func (r *reply) Attr(name string) (starlark.Value, error) {
	switch name {
	case "ok":
		return r.Truth(), nil
	case "outcome":
		return starlark.String(r.outcome), nil
	case "result":
		return r.result, nil
	case "text":
		return starlark.String(r.text), nil
	case "verdict":
		return starlark.String(r.verdict), nil
	}
	return nil, starlark.NoSuchAttrError(fmt.Sprintf("a reply has no .%s, only .text, .verdict, .ok, .outcome and .result", name))
}
