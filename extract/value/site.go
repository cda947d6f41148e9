package value

import (
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Site returns the part of a host name that one owner registered, such as
// shop.co.uk for www.shop.co.uk. An IP address, or a name without a public
// suffix, is its own site.
func Site(host string) string {
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	if _, err := netip.ParseAddr(host); err == nil {
		return host
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return site
	}
	return host
}

// SameSite reports whether two absolute addresses have the same [Site],
// whatever their schemes and ports.
func SameSite(a, b string) bool {
	x, errX := url.Parse(a)
	y, errY := url.Parse(b)
	return errX == nil && errY == nil && x.Hostname() != "" && Site(x.Hostname()) == Site(y.Hostname())
}
