package value_test

import (
	"testing"

	"github.com/readback-mcp/readback/extract/value"
)

func TestSameSite(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"https://www.shop.co.uk/", "wss://api.Shop.co.uk:8443/live"}: true,
		{"https://shop.co.uk/", "https://ads.co.uk/"}:                 false,
		{"https://a.github.io/", "https://b.github.io/"}:              false,
		{"http://127.0.0.1:3000/", "http://127.0.0.1:4000/"}:          true,
		{"http://10.0.0.1/", "http://192.168.0.1/"}:                   false,
		{"http://localhost/", "http://localhost:8080/"}:               true,
		{"about:blank", "about:blank"}:                                false,
	} {
		if got := value.SameSite(pair[0], pair[1]); got != want {
			t.Errorf("SameSite(%q, %q) = %v", pair[0], pair[1], got)
		}
	}
}
