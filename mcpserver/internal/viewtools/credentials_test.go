package viewtools

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract/value"
)

func TestCredentialsAreMasked(t *testing.T) {
	for _, text := range []string{
		"/a?access_token=XX&b=1", "user%5Bpassword%5D=XX&b=1", "https://me:XX@host/", `{"clientSecret": "X\"X"}`,
		`{"q":"{\"password\":\"XX\"}"}`, "name=\"password\"\r\n\r\nXX\r\n", `<meta name="csrf-token" content="XX">`,
		"{user: ada, token: XX}", "got eyJhbGciOiJIUzI1.eyJzdWIiOiIxMjM0.XX", "/cb?code=XXXXXXXXXXXXXXXXXXXX",
	} {
		if got := value.WithoutCredentials(text); strings.Contains(got, "X") || !strings.Contains(got, "[secret]") {
			t.Errorf("%q became %q", text, got)
		}
	}
	for _, text := range []string{"/a?author=ada&code=404&passengers=2&shipping=1", `{"max_tokens":5,"token_type":"bearer"}`, "Unexpected token: <"} {
		if got := value.WithoutCredentials(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
	if got := maskHeader("set-cookie", []string{"a=X; HttpOnly\nb=X"}); got != "a=[secret]; HttpOnly, b=[secret]" {
		t.Errorf("got %q", got)
	}
}
