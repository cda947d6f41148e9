//go:build interop

package forms_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/forms"
)

// These pages take Chrome itself seconds to lay out, so they stay out of the plain tests.
func TestInteropHugePagesWithoutScript(t *testing.T) {
	for _, c := range []struct {
		name, row, fill, field string
		rows                   int
	}{
		{"190,000 elements", `<tr><td>Row %[1]d<td><b>a</b> <i>b</i><td><a href="#%[1]d">open</a><td><b>x</b><i>y</i>`, "Name=Ada", "n", 19000},
		{"5,000 editable rows", `<tr><td><label for=f%[1]d>Item %[1]d</label><td><input id=f%[1]d name=f%[1]d>`, "Item 4999=Ada", "f4999", 5000},
	} {
		t.Run(c.name, func(t *testing.T) {
			var rows strings.Builder
			for i := range c.rows {
				fmt.Fprintf(&rows, c.row, i)
			}
			tab, server := openForm(t, `<label>Name <input name=n></label><table>`+rows.String()+`</table>`)
			testkit.Eventually(t, "the end of the page", func() bool {
				shown, err := tab.Shows(t.Context(), "Send")
				return err == nil && shown
			})
			mustFill(t, tab, c.fill, "", forms.FillOptions{})
			if _, err := forms.Submit(t.Context(), tab, forms.SubmitOptions{}); err != nil {
				t.Fatal(err)
			}
			testkit.Eventually(t, "the form to arrive", func() bool { return len(server.Writes()) > 0 })
			if sent := server.Writes(); len(sent) != 1 || sent[0].Form.Get(c.field) != "Ada" {
				t.Errorf("the server got %d writes, the first with %q", len(sent), sent[0].Form.Get(c.field))
			}
		})
	}
}
