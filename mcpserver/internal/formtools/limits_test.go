package formtools_test

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestOptionsAndButtonsThatAreLeftOutAreCounted(t *testing.T) {
	t.Parallel()
	s, _ := tooltest.Visit(t, tooltest.Routes{"/": `<form><label>Size <select>` + strings.Repeat(`<option>Large`, 400) + `</select></label>` +
		strings.Repeat(`<button>Send</button>`, 25) + `</form>`})
	s.Want(`"Large" and 388 more`, "form_inspect", nil)
	s.Want(`"Large" and 100 more`, "form_inspect", tooltest.Args{"form": "1"})
	s.Want("] and 5 more", "form_inspect", nil)
}
