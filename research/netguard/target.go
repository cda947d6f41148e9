package netguard

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// target is a host and port in the one spelling that rules are matched against.
type target struct {
	host string     // a lower-case ASCII name, or addr as text
	addr netip.Addr // valid if the host is a literal address
	port uint16
}

func (t target) String() string { return net.JoinHostPort(t.host, strconv.Itoa(int(t.port))) }

func (t target) isLoopback() bool {
	if t.addr.IsValid() {
		return classify(t.addr) == loopback
	}
	return t.host == "localhost" || strings.HasSuffix(t.host, ".localhost")
}

// newTarget reads a host as a browser does, so that both mean the same one.
func newTarget(host string, port uint16) (target, error) {
	invalid := fmt.Errorf("%.80q is not a valid host", host)
	if strings.Contains(host, ":") {
		addr, err := netip.ParseAddr(strings.TrimSuffix(strings.TrimPrefix(host, "["), "]"))
		if err != nil || addr.Zone() != "" {
			return target{}, invalid
		}
		return target{addr.Unmap().String(), addr.Unmap(), port}, nil
	}
	if strings.ContainsFunc(host, func(r rune) bool { return r >= utf8.RuneSelf }) {
		var err error
		profile := idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false), idna.BidiRule())
		if host, err = profile.ToASCII(host); err != nil {
			return target{}, invalid
		}
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	labels := strings.Split(host, ".")
	for _, label := range labels {
		if label == "" || len(host) > 253 || strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return target{}, invalid
		}
	}
	if !isNumber(labels[len(labels)-1]) {
		return target{host: host, port: port}, nil
	}
	addr, ok := parseIPv4(labels)
	if !ok {
		return target{}, invalid
	}
	return target{addr.String(), addr, port}, nil
}

func isNumber(label string) bool {
	if digits, ok := strings.CutPrefix(label, "0x"); ok {
		return strings.Trim(digits, "0123456789abcdef") == ""
	}
	return strings.Trim(label, "0123456789") == ""
}

// parseIPv4 reads up to four parts in decimal, octal or hexadecimal, the last
// of which fills the remaining bytes: 0x7f.1 and 2130706433 are 127.0.0.1.
func parseIPv4(parts []string) (netip.Addr, bool) {
	if len(parts) > 4 {
		return netip.Addr{}, false
	}
	var value uint64
	for i, part := range parts {
		base, bits := 10, 8
		if digits, ok := strings.CutPrefix(part, "0x"); ok {
			part, base = "0"+digits, 16
		} else if part[0] == '0' {
			base = 8
		}
		if i == len(parts)-1 {
			bits = 32 - 8*i
		}
		n, err := strconv.ParseUint(part, base, bits)
		if err != nil {
			return netip.Addr{}, false
		}
		value = value<<bits | n
	}
	return netip.AddrFrom4([4]byte{byte(value >> 24), byte(value >> 16), byte(value >> 8), byte(value)}), true
}

// parseAuthority reads HOST or HOST:PORT.
func parseAuthority(authority string, defaultPort uint16) (target, error) {
	host, digits, err := net.SplitHostPort(authority)
	if err != nil {
		return newTarget(authority, defaultPort)
	}
	if digits == "" {
		return newTarget(host, defaultPort)
	}
	port, err := strconv.ParseUint(digits, 10, 16)
	if err != nil || port == 0 {
		return target{}, fmt.Errorf("%.20q is not a port from 1 to 65535", digits)
	}
	return newTarget(host, uint16(port))
}

// parseURL returns the target of an http, https, ws or wss URL, and its path and
// query as they are written. Unlike net/url it accepts any path, as browsers do.
func parseURL(rawURL string) (t target, path string, err error) {
	scheme, rest, _ := strings.Cut(rawURL, "://")
	var port uint16
	switch strings.ToLower(scheme) {
	case "http", "ws":
		port = 80
	case "https", "wss":
		port = 443
	default:
		return target{}, "", errors.New("the URL does not start with https:// or http://")
	}
	rest, _, _ = strings.Cut(rest, "#")
	if i := strings.IndexAny(rest, `/\?`); i >= 0 {
		rest, path = rest[:i], rest[i:]
	}
	if !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	t, err = parseAuthority(rest[strings.LastIndexByte(rest, '@')+1:], port)
	return t, path, err
}

// cleanURL drops what a browser drops before it looks at the scheme.
func cleanURL(rawURL string) string {
	rawURL = strings.TrimFunc(rawURL, func(r rune) bool { return r <= ' ' })
	return strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(rawURL)
}

func isScheme(s string) bool {
	return s != "" && len(s) <= 32 && s[0] >= 'a' && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz0123456789+-.") == ""
}

// pattern is an entry of a list of hosts. Port 0 matches every port.
type pattern target

func (p pattern) is(t target) bool { return p.host == t.host && (p.port == 0 || p.port == t.port) }

func (p pattern) covers(t target) bool {
	if !p.addr.IsValid() && strings.HasSuffix(t.host, "."+p.host) {
		t.host = p.host
	}
	return p.is(t)
}

// entries splits values at commas. An empty entry is kept, and so reported: an
// allow list built from an unset variable must not come to mean "everything".
func entries(values []string) []string {
	var all []string
	for _, value := range values {
		for entry := range strings.SplitSeq(value, ",") {
			all = append(all, strings.TrimSpace(entry))
		}
	}
	return all
}

func parsePatterns(flag, want string, values []string) ([]pattern, error) {
	var patterns []pattern
	for _, entry := range entries(values) {
		authority := strings.TrimPrefix(strings.TrimPrefix(entry, "https://"), "http://")
		authority = strings.TrimPrefix(strings.TrimPrefix(authority, "*."), ".")
		t, err := parseAuthority(strings.TrimSuffix(authority, "/"), 0)
		if err != nil {
			return nil, fmt.Errorf("%s takes %s: %w", flag, want, err)
		}
		patterns = append(patterns, pattern(t))
	}
	return patterns, nil
}
