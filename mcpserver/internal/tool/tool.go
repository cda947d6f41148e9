// Package tool is how a tool is declared: a typed request, a typed result and
// the result's text. It knows no protocol, and it keeps page text fenced by
// construction: see [Text].
package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// Group is the family of tools that a tool is documented with.
type Group string

// The groups, in the order of the reference.
const (
	Browse   Group = "browse"
	Research Group = "research"
	Forms    Group = "forms"
	Workflow Group = "workflow"
	Memory   Group = "memory"
	Meta     Group = "meta"
)

// TabUse says whether a tool works on a tab, and so takes the tab argument.
type TabUse int

// Readers of a tab run side by side; a writer has the tab to itself.
const (
	NoTab TabUse = iota
	ReadsTab
	WritesTab
	// OpensPage writes too. It gets a fresh tab in place of one that is crashed, stuck or lost, where the others are told of the loss.
	OpensPage
)

// Spec declares what a tool is and needs. The dispatcher enforces it.
type Spec struct {
	Name string
	// Description is the one short sentence that the catalog pays for.
	Description string
	// Help is shown on request and in the reference.
	Help  string
	Group Group
	// ReadOnly tools change nothing on a site or in memory.
	ReadOnly bool
	// WritesFiles is set while a tool has a folder to write to. Clients are then not told that it is read-only.
	WritesFiles bool
	// Local tools do not reach the web.
	Local bool
	Tab   TabUse
	// Positional names the arguments that the shell takes without a flag.
	Positional []string
	// Examples are arguments in JSON.
	Examples []string
}

// Result is what a tool returns. Its JSON form is the typed result.
type Result interface {
	Render(*Text)
}

// Tool is a declared tool, bound to the state of one session.
type Tool struct {
	Spec
	request reflect.Type
	run     func(context.Context, *Call, json.RawMessage) (Result, error)
}

// Define declares a tool whose arguments are the fields of Req.
//
// A field is required unless its json tag has omitempty. Further tags: desc
// (in the catalog), help (only on request), enum, min, max, and rare (accepted,
// but left out of the catalog).
func Define[Req any, Res Result](spec Spec, run func(context.Context, *Call, Req) (Res, error)) Tool {
	return Tool{
		Spec:    spec,
		request: reflect.TypeFor[Req](),
		run: func(ctx context.Context, call *Call, args json.RawMessage) (Result, error) {
			var request Req
			if err := json.Unmarshal(args, &request); err != nil {
				return nil, argumentError(spec, err)
			}
			return run(ctx, call, request)
		},
	}
}

// Run checks the arguments and runs the tool. Only the dispatcher calls it.
func (t Tool) Run(ctx context.Context, call *Call, args json.RawMessage) (Result, error) {
	fields, err := conformObject(args, t.Params(), "")
	if err != nil {
		return nil, argumentError(t.Spec, err)
	}
	call.use = t.Tab
	if id, ok := fields[tabParam.Name]; ok {
		if err := json.Unmarshal(id, &call.tabID); err != nil {
			return nil, argumentError(t.Spec, err)
		}
	}
	if args, err = json.Marshal(fields); err != nil {
		return nil, fmt.Errorf("encode arguments: %w", err)
	}
	return t.run(ctx, call, args)
}

// Sort puts tools in the order of their groups, and otherwise leaves it.
func Sort(tools []Tool) {
	order := []Group{Browse, Research, Forms, Workflow, Memory, Meta}
	slices.SortStableFunc(tools, func(a, b Tool) int {
		return slices.Index(order, a.Group) - slices.Index(order, b.Group)
	})
}

// Around returns the tool with wrap in its place. That gets the checked arguments, and runs the tool by calling run.
func (t Tool) Around(wrap func(ctx context.Context, call *Call, args json.RawMessage, run func() (Result, error)) (Result, error)) Tool {
	inner := t.run
	t.run = func(ctx context.Context, call *Call, args json.RawMessage) (Result, error) {
		return wrap(ctx, call, args, func() (Result, error) { return inner(ctx, call, args) })
	}
	return t
}
