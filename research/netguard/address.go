package netguard

import (
	"net/netip"
	"slices"
	"sync"
)

// class is the kind of an address.
type class int

const (
	public class = iota
	loopback
	private
	linkLocal
	metadata
	reserved
)

func (c class) String() string {
	return [...]string{"public", "loopback", "private", "link-local", "cloud metadata", "reserved"}[c]
}

type addressRange struct {
	prefix netip.Prefix
	class  class
}

// ranges are matched in order. The documentation ranges count as public: they
// lead nowhere, and tests need addresses that do.
var ranges = sync.OnceValue(func() []addressRange {
	var all []addressRange
	add := func(c class, prefixes ...string) {
		for _, p := range prefixes {
			all = append(all, addressRange{netip.MustParsePrefix(p), c})
		}
	}
	add(metadata, "169.254.169.254/32", "169.254.170.2/32", "169.254.170.23/32", "169.254.0.23/32", "100.100.100.200/32",
		"168.63.129.16/32", "192.0.0.192/32", "fd00:ec2::/32", "fd20:ce::254/128", "fd00:c1::a9fe:a9fe/128", "fe80::a9fe:a9fe/128")
	// Connecting to the unspecified address reaches this machine.
	add(loopback, "127.0.0.0/8", "0.0.0.0/32", "::1/128", "::/128")
	add(linkLocal, "169.254.0.0/16", "fe80::/10")
	add(reserved, "0.0.0.0/8", "224.0.0.0/4", "255.255.255.255/32", "2001::/32")
	add(private, "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15",
		"240.0.0.0/4", "fc00::/7", "fec0::/10")
	add(public, "0.0.0.0/0", "2000::/3")
	return all
})

// classify judges a NAT64 or 6to4 address by the IPv4 address inside it.
// Every other way to wrap one falls outside the ranges and is reserved.
func classify(addr netip.Addr) class {
	addr = addr.Unmap().WithZone("")
	if inner := unwrap(addr); inner != addr {
		if c := classify(inner); c != loopback {
			return c
		}
		return reserved // the gateway's loopback, not ours
	}
	for _, r := range ranges() {
		if r.prefix.Contains(addr) {
			return r.class
		}
	}
	return reserved
}

func unwrap(addr netip.Addr) netip.Addr {
	switch b := addr.As16(); {
	case [12]byte(b[:12]) == [12]byte{0, 0x64, 0xff, 0x9b}:
		return netip.AddrFrom4([4]byte(b[12:]))
	case b[0] == 0x20 && b[1] == 0x02:
		return netip.AddrFrom4([4]byte(b[2:6]))
	}
	return addr
}

// metadataNames are refused by name, which also holds behind an upstream proxy.
var metadataNames = []string{"metadata.google.internal", "metadata.goog", "metadata.tencentyun.com", "instance-data.ec2.internal"}

// checkName applies the rules that need no lookup.
func (g *Guard) checkName(t target) error {
	if len(g.domains) > 0 && !slices.ContainsFunc(g.domains, func(p pattern) bool { return p.covers(t) }) {
		entry := t.String()
		if t.port == 80 || t.port == 443 {
			entry = t.host
		}
		return &Blocked{t.String(), "it is not on the allow list", "--allow-domain=" + entry}
	}
	switch {
	case t.addr.IsValid():
		return g.checkAddress(t, t.addr)
	case t.isLoopback():
		return g.checkAddress(t, localhost()[0])
	case slices.Contains(metadataNames, t.host) && !g.listed(t):
		return &Blocked{t.String(), "it is a cloud metadata service", "--allow-private=" + t.host}
	}
	return nil
}

// checkAddress judges one address that t stands for.
func (g *Guard) checkAddress(t target, addr netip.Addr) error {
	c := classify(addr)
	rule := "it is a " + c.String() + " address"
	if !t.addr.IsValid() {
		rule = "it resolves to " + addr.String() + ", a " + c.String() + " address"
	}
	blocked := &Blocked{t.String(), rule, "--allow-private=" + t.host}
	switch c {
	case public:
		return nil
	case loopback:
		if !g.blockLoopback {
			return nil
		}
		blocked.Flag = "--block-loopback=false"
	case private, linkLocal:
		if c == private && g.allPrivate || g.opened(t, addr) {
			return nil
		}
	case metadata:
		// Whoever controls a listed name must not be able to point it here.
		if g.listed(target{addr.String(), addr, t.port}) || slices.Contains(metadataNames, t.host) && g.listed(t) {
			return nil
		}
		blocked.Flag = "--allow-private=" + addr.String()
	case reserved:
		blocked.Flag = ""
	}
	return blocked
}

func (g *Guard) listed(t target) bool {
	return slices.ContainsFunc(g.private, func(p pattern) bool { return p.is(t) })
}

// opened reports whether AllowPrivate names the host, its address or its range.
func (g *Guard) opened(t target, addr netip.Addr) bool {
	return slices.ContainsFunc(g.private, func(p pattern) bool { return p.covers(t) }) ||
		g.listed(target{addr.String(), addr, t.port}) ||
		slices.ContainsFunc(g.ranges, func(r netip.Prefix) bool { return r.Contains(addr) })
}

func localhost() []netip.Addr {
	return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}
}
