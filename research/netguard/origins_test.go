package netguard

import (
	"net/netip"
	"strings"
	"testing"
)

func TestWhoMayAskLoopback(t *testing.T) {
	var o origins
	o.note(route{target: target{host: "site.example"}, addrs: []netip.Addr{netip.MustParseAddr("203.0.113.1")}})
	o.note(route{target: target{host: "app.test"}, addrs: localhost()})
	const navigation = "Sec-Fetch-Site: cross-site|Sec-Fetch-Dest: document|Referer: https://site.example/"
	for _, c := range []struct {
		host, method, headers string
		want                  bool
	}{
		{"localhost", "GET", navigation, true},
		{"localhost", "POST", navigation, false},
		{"localhost", "GET", "Sec-Fetch-Site: none|Sec-Fetch-Dest: document|Sec-Purpose: prefetch", false},
		{"localhost", "POST", "Sec-Fetch-Site: cross-site|Origin: http://app.test:8080", true},
		{"localhost", "POST", "Sec-Fetch-Site: cross-site|Origin: http://unseen.example", false},
		{"localhost", "POST", "Sec-Fetch-Site: cross-site|Origin: null", false},
		{"localhost", "GET", "Upgrade: websocket|Origin: null", false}, // although it was opened above
		{"localhost", "POST", "Sec-Fetch-Site: same-site|Origin: null", true},
		{"app.test", "GET", "Accept: image/png", false},
		{"app.test", "GET", "Upgrade-Insecure-Requests: 1", true},
		{"app.test", "GET", "Accept: image/png", true},
		{"app.test", "POST", "Origin: null", false},
		{"app.test", "GET", "Upgrade: websocket|Origin: null", false},
		{"local.site.example", "POST", "Sec-Fetch-Site: same-site|Origin: null", false},
	} {
		req := &request{method: c.method, lines: strings.Split(c.headers, "|")}
		if got := o.admits(target{host: c.host, port: 3000}, req); got != c.want {
			t.Errorf("%s %s with %s: admitted %v", c.method, c.host, c.headers, got)
		}
	}
}
