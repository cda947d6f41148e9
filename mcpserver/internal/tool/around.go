package tool

import (
	"context"
	"encoding/json"
)

// Around returns the tool with wrap in its place. That gets the checked arguments, and runs the tool by calling run.
func (t Tool) Around(wrap func(ctx context.Context, call *Call, args json.RawMessage, run func() (Result, error)) (Result, error)) Tool {
	inner := t.run
	t.run = func(ctx context.Context, call *Call, args json.RawMessage) (Result, error) {
		return wrap(ctx, call, args, func() (Result, error) { return inner(ctx, call, args) })
	}
	return t
}
