package research

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/readback-mcp/readback/research/netguard"
)

// parseURL takes an address as people write it: the scheme may be left out.
func parseURL(raw string) (*url.URL, error) {
	address := strings.TrimSpace(raw)
	if bare, err := url.Parse("//" + strings.TrimPrefix(address, "//")); err == nil && bare.User == nil && !strings.HasSuffix(bare.Host, ":") {
		if netguard.IsLoopback(bare.Hostname()) {
			address = "http:" + bare.String()
		} else if strings.Contains(strings.Trim(bare.Hostname(), "."), ".") {
			address = "https:" + bare.String()
		}
	}
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Scheme == "":
		return nil, &URLError{raw, "is not a URL"}
	case u.Scheme != "http" && u.Scheme != "https":
		return nil, &netguard.Blocked{Target: u.Scheme + ":", Rule: "only http and https URLs are read"}
	case u.Hostname() == "":
		return nil, &URLError{raw, "has no host"}
	}
	u.Host = strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	u.RawQuery = escapeQuery(u.RawQuery)
	if u.Path == "" {
		u.Path = "/"
	}
	return u, nil
}

// escapeQuery encodes what a browser would and net/url leaves as it is.
func escapeQuery(query string) string {
	var out strings.Builder
	for _, c := range []byte(query) {
		if c <= ' ' || c > '~' || strings.IndexByte(`"<>`, c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// routeOf returns the fragment of u if that is an application's route, other than its home.
func routeOf(u *url.URL) string {
	_, route, _ := strings.Cut(address(u), "#")
	return strings.Trim(route, "!/")
}

// address spells u for the ledger and for replies: without a password, and
// without a fragment unless that is an application's route.
func address(u *url.URL) string {
	bare := *u
	bare.User = nil
	if !strings.HasPrefix(u.Fragment, "/") && !strings.HasPrefix(u.Fragment, "!") {
		bare.Fragment, bare.RawFragment = "", ""
	}
	return bare.String()
}

// resolve makes a reference absolute. An empty or broken one stays empty.
func resolve(base, reference string) string {
	from, errBase := url.Parse(base)
	to, err := url.Parse(reference)
	if reference == "" || err != nil || errBase != nil {
		return ""
	}
	return from.ResolveReference(to).String()
}
