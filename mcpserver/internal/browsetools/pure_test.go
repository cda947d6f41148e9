package browsetools

import (
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		typed, held string
		want        tool.Verdict
	}{
		{"a\r\nb", "a\nb", tool.Filled}, {" Ada ", "Ada", tool.Reformatted}, {"5551234567", "(555) 123-4567", tool.Reformatted},
		{"1.500", "1500", tool.Mismatch}, {"1500", "-1500", tool.Mismatch}, {"-1500", "1500", tool.Mismatch}, {"1500", "(1500)", tool.Mismatch},
		{"1234", "12/34", tool.Reformatted}, {"ada", "ADA", tool.Mismatch}, {"12", "1/2", tool.Mismatch},
	} {
		if got := compare(c.typed, browser.Value{Text: c.held}); got != c.want {
			t.Errorf("%q held as %q: got %s, want %s", c.typed, c.held, got, c.want)
		}
	}
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("a lost digit is a mismatch under any mask", prop.ForAll(func(digits string, at int) bool {
		typed := "1" + digits
		at %= len(typed)
		return compare(typed, browser.Value{Text: typed[:at] + " " + typed[at+1:]}) == tool.Mismatch
	}, gen.NumString(), gen.IntRange(0, 100)))
	properties.TestingRun(t)
}
