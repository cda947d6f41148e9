package acting_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/mcpserver/internal/acting"
)

func TestAbsolute(t *testing.T) {
	for address, want := range map[string]string{
		"example.test/a?b=c:d": "https://example.test/a?b=c:d", "localhost:3000": "http://localhost:3000", "localhost": "http://localhost",
		"[::1]/x": "http://[::1]/x", "example.test:8443": "https://example.test:8443", "/b?c": "http://site.test/b?c",
		"about:blank": "about:blank", "data:text/html,a b": "data:text/html,a b",
		"word": "", "two words.test": "", "https://": "", "": "",
	} {
		if got, _ := acting.Absolute(address, "http://site.test/a"); got != want {
			t.Errorf("%q: got %q, want %q", address, got, want)
		}
	}
}

func FuzzAbsolute(f *testing.F) {
	for _, seed := range []string{"", "/", "a.b", "[", ":", "localhost:1/x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, address string) {
		got, err := acting.Absolute(address, "http://site.test/")
		if _, bad := url.Parse(got); err == nil && got != address && (bad != nil || !strings.HasPrefix(got, "http")) {
			t.Errorf("completed to %q", got)
		}
	})
}
