// Package netguard is one network policy for an HTTP client and for a browser.
//
// A [Guard] checks each request by name and then by every address that the
// name resolves to, and connects to an address that it has checked. An HTTP
// client uses it through [Guard.Transport], a browser through [Guard.Listen].
package netguard

import (
	"context"
	"crypto/x509"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// AllPrivate stands for every private network in [Policy.AllowPrivate].
const AllPrivate = "*"

const (
	maxDataURL     = 64 << 10
	connectTimeout = 20 * time.Second
)

// Policy says what may be reached, and how. The zero value allows public
// addresses and loopback, and refuses private, link-local and metadata ones.
type Policy struct {
	// AllowDomains, if not empty, lists all that may be reached, as HOST or
	// HOST:PORT. A name covers its subdomains. The rules on addresses still apply.
	AllowDomains []string
	// AllowPrivate lists hosts (HOST or HOST:PORT), CIDR ranges or [AllPrivate]
	// that may be reached although they are not public. AllPrivate leaves out
	// link-local addresses, and a metadata address must be listed by itself. A
	// listed loopback host accepts requests from public pages in the browser.
	AllowPrivate []string
	// BlockLoopback refuses this machine, whatever else is allowed.
	BlockLoopback bool

	// Proxy is the URL of an upstream http, https or socks5 proxy, or "direct"
	// for none. Empty means HTTPS_PROXY, HTTP_PROXY or ALL_PROXY. Behind a
	// proxy only names and literal addresses can be checked.
	Proxy string
	// NoProxy lists the hosts that are reached directly. Empty means NO_PROXY.
	NoProxy string
	// CAFile holds PEM certificates to trust beside the system's.
	CAFile string
	// InsecureHosts (HOST or HOST:PORT, without subdomains) have their
	// certificates accepted unchecked.
	InsecureHosts []string

	// Resolve replaces the system's resolver.
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	// Dial replaces the system's dialer. It is given a checked address, or
	// the upstream proxy's.
	Dial func(ctx context.Context, network, addr string) (net.Conn, error)
}

// Guard enforces a [Policy]. It is safe for concurrent use.
type Guard struct {
	domains, private, insecure []pattern
	ranges                     []netip.Prefix
	allPrivate, blockLoopback  bool

	upstream func(*url.URL) (*url.URL, error)
	extraCAs *x509.CertPool // nil without CAFile
	roots    func() *x509.CertPool
	resolve  func(context.Context, string) ([]netip.Addr, error)
	dial     func(context.Context, string, string) (net.Conn, error)
}

// New checks a policy and returns its guard. It touches no network.
func New(p Policy) (*Guard, error) {
	g := &Guard{blockLoopback: p.BlockLoopback, resolve: p.Resolve, dial: p.Dial}
	if g.resolve == nil {
		g.resolve = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	if g.dial == nil {
		g.dial = new(net.Dialer).DialContext
	}
	var hosts []string
	for _, entry := range entries(p.AllowPrivate) {
		if prefix, err := netip.ParsePrefix(entry); err == nil {
			g.ranges = append(g.ranges, prefix)
		} else if entry == AllPrivate {
			g.allPrivate = true
		} else {
			hosts = append(hosts, entry)
		}
	}
	var err error
	if g.private, err = parsePatterns("--allow-private", "HOST, HOST:PORT or a CIDR range", hosts); err != nil {
		return nil, err
	}
	if g.domains, err = parsePatterns("--allow-domain", "HOST or HOST:PORT", p.AllowDomains); err != nil {
		return nil, err
	}
	if g.insecure, err = parsePatterns("--insecure-host", "HOST or HOST:PORT", p.InsecureHosts); err != nil {
		return nil, err
	}
	if g.upstream, err = upstreamOf(p); err != nil {
		return nil, err
	}
	if err := g.loadCAs(p.CAFile); err != nil {
		return nil, err
	}
	return g, nil
}

// CheckURL applies the rules that need no lookup: the scheme, the allow list
// and literal addresses. It returns a [*Blocked], or another error if the URL
// is malformed. A browser must not be sent to a URL that fails, since schemes
// such as file: never reach a proxy.
func (g *Guard) CheckURL(rawURL string) error {
	rawURL = cleanURL(rawURL)
	scheme, rest, _ := strings.Cut(rawURL, ":")
	switch scheme = strings.ToLower(scheme); {
	case scheme == "http", scheme == "https":
		t, _, err := parseURL(rawURL)
		if err != nil {
			return err
		}
		return g.checkName(t)
	case scheme == "about" && (rest == "blank" || strings.HasPrefix(rest, "blank#")):
		return nil
	case scheme == "data":
		if len(rawURL) > maxDataURL {
			return &Blocked{Target: "data:", Rule: "a data: URL may have 64 KB at most"}
		}
		return nil
	case !strings.Contains(rawURL, ":") || !isScheme(scheme):
		return fmt.Errorf("%.80q is not a full URL: start it with https:// or http://", rawURL)
	}
	return blockedScheme(scheme)
}

func blockedScheme(scheme string) *Blocked {
	return &Blocked{Target: scheme + ":", Rule: "only http, https, about:blank and small data: URLs may be opened"}
}

// IsLoopback reports whether host is this machine by its spelling alone.
func IsLoopback(host string) bool {
	t, err := newTarget(host, 0)
	return err == nil && t.isLoopback()
}
