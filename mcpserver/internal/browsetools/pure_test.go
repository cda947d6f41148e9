package browsetools

import (
	"net/url"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

func TestAbsolute(t *testing.T) {
	for address, want := range map[string]string{
		"example.test/a?b=c:d": "https://example.test/a?b=c:d", "localhost:3000": "http://localhost:3000", "localhost": "http://localhost",
		"[::1]/x": "http://[::1]/x", "example.test:8443": "https://example.test:8443", "/b?c": "http://site.test/b?c",
		"about:blank": "about:blank", "data:text/html,a b": "data:text/html,a b",
		"word": "", "two words.test": "", "https://": "", "": "",
	} {
		if got, _ := absolute(address, "http://site.test/a"); got != want {
			t.Errorf("%q: got %q, want %q", address, got, want)
		}
	}
}

func FuzzAbsolute(f *testing.F) {
	for _, seed := range []string{"", "/", "a.b", "[", ":", "localhost:1/x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, address string) {
		got, err := absolute(address, "http://site.test/")
		if _, bad := url.Parse(got); err == nil && got != address && (bad != nil || !strings.HasPrefix(got, "http")) {
			t.Errorf("completed to %q", got)
		}
	})
}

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
