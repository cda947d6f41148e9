package browser

import (
	"context"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// A Lead is what a page writes over a field, since the last heading that it marks as one.
type Lead struct {
	// Heading is the last line that is set off as a heading is: bold, large or in capitals.
	Heading string
	// Notes are the short plain lines that follow it.
	Notes []string
}

// Leads returns a Lead for each of a form's fields, all given by their refs. The fields' labels are left out.
func (f *Frame) Leads(ctx context.Context, form string, fields, labels []string) (leads []Lead, err error) {
	err = f.Call(ctx, js.LeadsOf(form, append([]string{}, fields...), append([]string{}, labels...)), &leads)
	return leads, err
}
