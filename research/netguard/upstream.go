package netguard

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/net/proxy"
)

var proxyPorts = map[string]string{"http": "80", "https": "443", "socks5": "1080", "socks5h": "1080"}

// upstreamOf returns the function that picks a URL's proxy. A malformed proxy
// never means a direct connection; one from the environment fails only the
// requests that need it, so that local work goes on.
func upstreamOf(p Policy) (func(*url.URL) (*url.URL, error), error) {
	if p.Proxy == "direct" {
		return func(*url.URL) (*url.URL, error) { return nil, nil }, nil
	}
	if _, ok := parseProxy(p.Proxy); p.Proxy != "" && !ok {
		return nil, errors.New("--proxy takes \"direct\" or a URL such as " + proxyExample)
	}
	env := func(name string) string { return cmp.Or(os.Getenv(name), os.Getenv(strings.ToLower(name))) }
	settings := map[string]string{
		"http":  cmp.Or(p.Proxy, env("HTTP_PROXY"), env("ALL_PROXY")),
		"https": cmp.Or(p.Proxy, env("HTTPS_PROXY"), env("ALL_PROXY")),
	}
	const anyProxy = "http://proxy.invalid" // httpproxy is asked only whether NO_PROXY applies
	needed := (&httpproxy.Config{HTTPProxy: anyProxy, HTTPSProxy: anyProxy, NoProxy: cmp.Or(p.NoProxy, env("NO_PROXY"))}).ProxyFunc()
	return func(u *url.URL) (*url.URL, error) {
		if via, _ := needed(u); via == nil || settings[u.Scheme] == "" {
			return nil, nil
		}
		via, ok := parseProxy(settings[u.Scheme])
		if !ok {
			return nil, &ConnError{Code: "proxy", Cause: strings.ToUpper(u.Scheme) + "_PROXY or ALL_PROXY is malformed", Remedy: "Set it to a URL such as " + proxyExample}
		}
		return via, nil
	}, nil
}

const proxyExample = "http://user:password@host:port, with special characters percent-encoded"

// parseProxy reports no reason, since net/url's would repeat the password.
func parseProxy(setting string) (*url.URL, bool) {
	if !strings.Contains(setting, "://") {
		setting = "http://" + setting
	}
	u, err := url.Parse(setting)
	if err != nil || u.Hostname() == "" || proxyPorts[u.Scheme] == "" || splitsPassword(setting, u) {
		return nil, false
	}
	u.Host = net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), proxyPorts[u.Scheme]))
	return u, true
}

// splitsPassword reports whether an unescaped "/", "?" or "#" in a password has made part of it the host.
func splitsPassword(setting string, u *url.URL) bool {
	return u.User == nil && strings.Contains(setting, "@") || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@")
}

// proxyFor returns nil for a direct connection, which loopback always gets.
func (g *Guard) proxyFor(scheme string, t target) (*url.URL, error) {
	if t.isLoopback() {
		return nil, nil
	}
	return g.upstream(&url.URL{Scheme: scheme, Host: t.String()})
}

// speaksHTTP reports whether via takes plain requests as well as tunnels.
func speaksHTTP(via *url.URL) bool { return via != nil && strings.HasPrefix(via.Scheme, "http") }

// dialProxy connects to an HTTP proxy. The user chose its address, so the
// policy does not apply to it.
func (g *Guard) dialProxy(ctx context.Context, via *url.URL) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	conn, err := g.dial(ctx, "tcp", via.Host)
	if err == nil && via.Scheme == "https" {
		conn, err = secure(ctx, conn, &tls.Config{ServerName: via.Hostname(), RootCAs: g.roots()})
	}
	return conn, proxyFailed(via, err)
}

// tunnel asks the route's proxy for a byte stream to the target.
func (g *Guard) tunnel(ctx context.Context, r route) (net.Conn, error) {
	if !speaksHTTP(r.via) {
		socks, err := proxy.FromURL(r.via, dialFunc(g.dial))
		if err != nil {
			return nil, proxyFailed(r.via, err)
		}
		conn, err := socks.(proxy.ContextDialer).DialContext(ctx, "tcp", r.String())
		return conn, proxyFailed(r.via, err)
	}
	conn, err := g.dialProxy(ctx, r.via)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
	_, _ = fmt.Fprintf(conn, "CONNECT %s HTTP/1.1\r\nHost: %[1]s\r\n%s\r\n", r.target, authorization(r.via)) // the read fails too
	// TLS and HTTP servers do not speak first, so nothing follows the answer.
	res, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxHead)), &http.Request{Method: http.MethodConnect}) //nolint:bodyclose // the body is the tunnel
	switch {
	case !stop():
		err = proxyFailed(r.via, ctx.Err())
	case err != nil:
		err = proxyFailed(r.via, err)
	case res.StatusCode == http.StatusProxyAuthRequired:
		err = proxyWantsLogin(r.via)
	case res.StatusCode/100 != 2:
		err = &ConnError{Code: "proxy", Cause: fmt.Sprintf("the proxy %s answered %d when asked for %s", r.via.Host, res.StatusCode, r.target),
			Remedy: "Check the address, or list the host in NO_PROXY to reach it directly"}
	default:
		return conn, nil
	}
	_ = conn.Close()
	return nil, err
}

// authorization returns the header line with the proxy's credentials, or "".
func authorization(via *url.URL) string {
	if via.User == nil {
		return ""
	}
	password, _ := via.User.Password()
	return "Proxy-Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte(via.User.Username()+":"+password)) + "\r\n"
}

func proxyWantsLogin(via *url.URL) *ConnError {
	cause := "the proxy " + via.Host + " rejected the credentials (407)"
	if via.User == nil {
		cause = "the proxy " + via.Host + " wants credentials (407)"
	}
	return &ConnError{Code: "proxy", Cause: cause, Remedy: "Write the proxy as " + proxyExample + "; only Basic authentication is supported"}
}

func proxyFailed(via *url.URL, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return &ConnError{"proxy", fmt.Sprintf("the proxy %s could not be used (%s)", via.Host, brief(err)),
		"Check --proxy, HTTPS_PROXY and HTTP_PROXY, or pass --proxy=direct", err}
}

// dialFunc adapts a function to the dialers of x/net/proxy.
type dialFunc func(ctx context.Context, network, addr string) (net.Conn, error)

func (d dialFunc) DialContext(ctx context.Context, network, addr string) (net.Conn, error) {
	return d(ctx, network, addr)
}

func (d dialFunc) Dial(network, addr string) (net.Conn, error) {
	return d(context.Background(), network, addr)
}
