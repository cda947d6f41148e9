package netguard

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"
)

type publicOriginKey struct{}

// WithPublicOrigin marks the requests made under ctx as chosen by a public
// page, as its links are. They may not reach loopback.
func WithPublicOrigin(ctx context.Context) context.Context {
	return context.WithValue(ctx, publicOriginKey{}, true)
}

// HasPublicOrigin reports whether ctx carries the mark of [WithPublicOrigin].
// The context of a response's Request does if a public address served it, or
// one of the redirects that led to it.
func HasPublicOrigin(ctx context.Context) bool { return ctx.Value(publicOriginKey{}) != nil }

// Transport returns a new transport for an [http.Client]. It checks every
// request, and so every hop of a redirect, and never follows a public address
// to loopback. Its errors are [*Blocked] and [*ConnError].
func (g *Guard) Transport() http.RoundTripper {
	t := &transport{guard: g, any: g.pool(true), remote: g.pool(false), proxied: newPool()}
	t.proxied.Proxy = func(req *http.Request) (*url.URL, error) {
		plain := *req.Context().Value(viaKey{}).(*url.URL)
		plain.Scheme = "http" // dialProxy adds TLS where it is due
		return &plain, nil
	}
	t.proxied.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) {
		return g.dialProxy(ctx, ctx.Value(viaKey{}).(*url.URL))
	}
	return t
}

type viaKey struct{}

// transport keeps three pools, so that a connection to loopback is never
// reused for a request that could not have opened it.
type transport struct {
	guard   *Guard
	any     *http.Transport
	remote  *http.Transport // never reaches loopback
	proxied *http.Transport // plain requests to an upstream proxy
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	to, via, err := t.check(req.URL)
	if err != nil {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, err
	}
	ctx, pool := req.Context(), t.any
	if previous := req.Response; previous != nil && previous.Request != nil && HasPublicOrigin(previous.Request.Context()) {
		ctx = WithPublicOrigin(ctx)
	}
	if HasPublicOrigin(ctx) {
		pool = t.remote
	}
	if req.URL.Scheme == "http" && speaksHTTP(via) {
		pool = t.proxied
	}
	var local atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) { local.Store(isLocal(info.Conn)) }}
	out := req.WithContext(httptrace.WithClientTrace(context.WithValue(ctx, viaKey{}, via), trace))
	if to.addr.IsValid() && req.URL.Hostname() != to.host {
		// A proxy or a server may read an odd spelling differently.
		u := *req.URL
		u.Host = to.String()
		out.URL, out.Host = &u, ""
	}
	res, err := pool.RoundTrip(out)
	if err != nil {
		return nil, explain(to, err)
	}
	if pool == t.proxied && res.StatusCode == http.StatusProxyAuthRequired {
		_ = res.Body.Close()
		return nil, proxyWantsLogin(via)
	}
	if !local.Load() {
		ctx = WithPublicOrigin(ctx)
	}
	res.Request = req.WithContext(ctx)
	return res, nil
}

func (t *transport) check(u *url.URL) (to target, via *url.URL, err error) {
	if u.Scheme != "http" && u.Scheme != "https" {
		return to, nil, blockedScheme(u.Scheme)
	}
	if to, _, err = parseURL(u.Scheme + "://" + u.Host); err != nil {
		return to, nil, err
	}
	if err = t.guard.checkName(to); err != nil {
		return to, nil, err
	}
	via, err = t.guard.proxyFor(u.Scheme, to)
	return to, via, err
}

// CloseIdleConnections is called by the http.Client method of the same name.
func (t *transport) CloseIdleConnections() {
	t.any.CloseIdleConnections()
	t.remote.CloseIdleConnections()
	t.proxied.CloseIdleConnections()
}

func newPool() *http.Transport {
	return &http.Transport{
		ForceAttemptHTTP2:      true,
		MaxIdleConns:           64,
		MaxIdleConnsPerHost:    8,
		IdleConnTimeout:        time.Minute,
		MaxResponseHeaderBytes: 1 << 20,
	}
}

func (g *Guard) pool(allowLoopback bool) *http.Transport {
	dial := func(ctx context.Context, scheme, addr string) (net.Conn, error) {
		t, err := parseAuthority(addr, 0)
		if err != nil {
			return nil, err
		}
		r, err := g.route(ctx, scheme, t)
		if err != nil {
			return nil, err
		}
		if !allowLoopback && r.has(loopback) {
			return nil, &Blocked{Target: t.String(), Rule: "a public page may not lead a read to this machine"}
		}
		conn, err := g.connect(ctx, r)
		if err != nil {
			return nil, err
		}
		if !r.mayBePublic() {
			conn = localConn{conn}
		}
		if scheme == "https" {
			return secure(ctx, conn, g.tlsConfig(t, "h2", "http/1.1"))
		}
		return conn, nil
	}
	pool := newPool()
	pool.DialContext = func(ctx context.Context, _, addr string) (net.Conn, error) { return dial(ctx, "http", addr) }
	pool.DialTLSContext = func(ctx context.Context, _, addr string) (net.Conn, error) { return dial(ctx, "https", addr) }
	return pool
}

// localConn is a connection to this machine or to an allowed private network.
type localConn struct{ net.Conn }

func isLocal(conn net.Conn) bool {
	if secured, ok := conn.(*tls.Conn); ok {
		conn = secured.NetConn()
	}
	_, ok := conn.(localConn)
	return ok
}
