package forms

import (
	"context"

	"github.com/readback-mcp/readback/browser"
)

// Kept judges a text field that was given text by other means than [Fill], by
// the same rule. The verdict is [Filled], [Reformatted] or [Mismatch].
func Kept(ctx context.Context, field *browser.Element, text string) (Verdict, browser.Value, error) {
	held, err := field.Value(ctx)
	if err != nil {
		return Mismatch, held, err
	}
	if held.Text == text {
		return Filled, held, nil
	}
	var found scannedField
	if err := field.Call(ctx, pageScript, "fieldDescribeControl", &found); err != nil {
		return Mismatch, held, err
	}
	s := step{values: []string{text}, field: found.in(field.Frame, "", "")}
	s.field.Value = []string{held.Text}
	return s.judgeText(), held, nil
}
