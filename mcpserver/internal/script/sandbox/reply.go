package sandbox

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	starjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"
)

// Reply is what a tool returns to a script. It prints as its text.
type Reply struct {
	Text, Verdict, Outcome string
	// OK is its truth in a condition.
	OK     bool
	Result json.RawMessage `json:",omitempty"`
}

type reply struct {
	Reply
	attributes starlark.StringDict
}

func newReply(thread *starlark.Thread, r Reply) (_ *reply, err error) {
	attributes := starlark.StringDict{
		"text": starlark.String(r.Text), "verdict": starlark.String(r.Verdict), "outcome": starlark.String(r.Outcome),
		"ok": starlark.Bool(r.OK), "result": starlark.None,
	}
	if len(r.Result) > 0 {
		attributes["result"], err = starlark.Call(thread, starjson.Module.Members["decode"], starlark.Tuple{starlark.String(r.Result)}, nil)
	}
	r.Result = nil // a script may keep hundreds of replies
	return &reply{r, attributes}, err
}

func (r *reply) String() string        { return r.Text }
func (r *reply) Type() string          { return "reply" }
func (r *reply) Freeze()               {}
func (r *reply) Truth() starlark.Bool  { return starlark.Bool(r.OK) }
func (r *reply) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable type: %s", r.Type()) }
func (r *reply) AttrNames() []string   { return slices.Sorted(maps.Keys(r.attributes)) }

func (r *reply) Attr(name string) (starlark.Value, error) {
	if value, ok := r.attributes[name]; ok {
		return value, nil
	}
	return nil, starlark.NoSuchAttrError(fmt.Sprintf("a reply has no .%s, only .text, .verdict, .ok, .outcome and .result", name))
}
