package netguard

import (
	"context"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"time"
)

// route is the checked way to a target: its addresses, or an upstream proxy.
type route struct {
	target
	addrs []netip.Addr
	via   *url.URL
}

func (r route) has(c class) bool {
	return slices.ContainsFunc(r.addrs, func(a netip.Addr) bool { return classify(a) == c })
}

// mayBePublic is also true of a name that only an upstream proxy resolves.
func (r route) mayBePublic() bool { return r.via != nil || r.has(public) }

// route checks t and every address that it resolves to: one bad answer among
// good ones refuses the name.
func (g *Guard) route(ctx context.Context, scheme string, t target) (route, error) {
	r := route{target: t}
	err := g.checkName(t)
	if err != nil {
		return r, err
	}
	if r.via, err = g.proxyFor(scheme, t); err != nil || r.via != nil {
		return r, err
	}
	switch {
	case t.addr.IsValid():
		r.addrs = []netip.Addr{t.addr}
	case t.isLoopback():
		r.addrs = localhost()
	default:
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		answers, err := g.resolve(ctx, t.host)
		if err == nil && len(answers) == 0 {
			err = &net.DNSError{Err: "no such host", Name: t.host, IsNotFound: true}
		}
		if err != nil {
			return r, explain(t, err)
		}
		for _, addr := range answers {
			addr = addr.Unmap()
			if err := g.checkAddress(t, addr); err != nil {
				return r, err
			}
			r.addrs = append(r.addrs, addr)
		}
	}
	return r, nil
}

// connect returns a byte stream to the route's target.
func (g *Guard) connect(ctx context.Context, r route) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if r.via != nil {
		return g.tunnel(ctx, r)
	}
	conn, err := g.race(ctx, alternate(r.addrs), r.port)
	return conn, explain(r.target, err)
}

// race tries the addresses in turn, starting the next when one fails or is
// slow, so that a broken IPv6 route costs a moment and not a time-out.
func (g *Guard) race(ctx context.Context, addrs []netip.Addr, port uint16) (net.Conn, error) {
	const headStart = 250 * time.Millisecond
	type attempt struct {
		conn net.Conn
		err  error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	attempts := make(chan attempt)
	var first error
	for started, failed := 0, 0; failed < len(addrs); {
		var slow <-chan time.Time
		if started < len(addrs) {
			addr := netip.AddrPortFrom(addrs[started], port).String()
			started++
			slow = time.After(headStart)
			go func() {
				conn, err := g.dial(ctx, "tcp", addr)
				select {
				case attempts <- attempt{conn, err}:
				case <-ctx.Done():
					if err == nil {
						_ = conn.Close()
					}
				}
			}()
		}
		select {
		case a := <-attempts:
			if a.err == nil {
				return a.conn, nil
			}
			if failed++; first == nil {
				first = a.err
			}
		case <-slow:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, first
}

// alternate moves the first address of the other family up to second place.
func alternate(addrs []netip.Addr) []netip.Addr {
	i := slices.IndexFunc(addrs, func(a netip.Addr) bool { return a.Is4() != addrs[0].Is4() })
	if i < 2 {
		return addrs
	}
	return slices.Concat(addrs[:1], addrs[i:i+1], addrs[1:i], addrs[i+1:])
}
