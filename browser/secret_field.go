package browser

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// A SecretValue is what a field for a password, a card or a code holds, whoever put it there.
type SecretValue struct{ Name, Value string }

// SecretValues returns the tab's secret fields, empty ones too, so that a caller can keep them out of what it shows.
func (t *Tab) SecretValues(ctx context.Context) ([]SecretValue, error) {
	_, all, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (values []SecretValue, err error) {
		err = f.Call(ctx, js.SecretValues(), &values)
		return values, err
	})
	return slices.Concat(all...), err
}
