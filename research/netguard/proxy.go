package netguard

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// Proxy is the guard as an HTTP proxy on loopback, for a browser.
//
// It answers a request that is refused or fails with no page, so the browser
// reports a network error. The reason is had from [Proxy.Failure], which no
// site can write to.
//
// Any process of this machine can use it, under the same policy. Chrome reaches a
// proxy by TCP only, and sends it credentials only after a challenge that must
// be answered by intercepting requests, in each browser context. Who owns a TCP
// connection is a question that each system answers in a way of its own.
type Proxy struct {
	guard    *Guard
	listener net.Listener
	identity *identity
	ctx      context.Context // ends with Close
	cancel   context.CancelFunc
	serving  sync.WaitGroup

	failures failures
	origins  origins
	signers  signers
	probe    atomic.Pointer[Probe]
}

// Listen starts a proxy on a free port of 127.0.0.1.
func (g *Guard) Listen() (*Proxy, error) {
	id, err := processIdentity()
	if err != nil {
		return nil, fmt.Errorf("start the network guard: %w", err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the network guard: %w", err)
	}
	p := &Proxy{guard: g, listener: listener, identity: id}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.serving.Go(p.accept)
	return p, nil
}

// URL returns the proxy's address, such as "http://127.0.0.1:40123".
func (p *Proxy) URL() string { return "http://" + p.listener.Addr().String() }

// ChromeArgs returns the switches that Chrome needs beside the proxy's URL. They
// are the same for every proxy of this process. Without them, HTTPS fails to
// loopback, to insecure hosts and to hosts of the extra authority.
func (p *Proxy) ChromeArgs() []string {
	return []string{"--ignore-certificate-errors-spki-list=" + p.identity.pin}
}

// Failure says why the latest attempt to load rawURL failed, as a [*Blocked] or
// a [*ConnError], if it failed in the proxy at or after since. Otherwise it
// returns nil, and the browser's own reason stands: see [CertificateError].
func (p *Proxy) Failure(rawURL string, since time.Time) error {
	t, path, err := parseURL(cleanURL(rawURL))
	if err != nil {
		return nil
	}
	return p.failures.find(t, path, since)
}

// Close ends every connection and waits for the proxy's goroutines.
func (p *Proxy) Close() error {
	p.cancel()
	err := p.listener.Close()
	p.serving.Wait()
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}

func (p *Proxy) accept() {
	for {
		conn, err := p.listener.Accept()
		if err == nil {
			p.serving.Go(func() { p.serve(conn) })
			continue
		}
		select {
		case <-p.ctx.Done():
			return
		case <-time.After(50 * time.Millisecond): // out of descriptors, for now
		}
	}
}

func (p *Proxy) serve(conn net.Conn) {
	defer p.hold(conn)()
	client := &peer{conn, bufio.NewReader(conn)}
	req, err := readRequest(client.reader)
	switch {
	case err != nil, p.answerProbe(client, req):
	case req.method == http.MethodConnect:
		p.serveTunnel(client, req)
	default:
		(&relay{proxy: p, client: client}).run(req)
	}
}

// hold closes conn when the proxy closes, or when the returned function is called.
func (p *Proxy) hold(conn net.Conn) (release func()) {
	stop := context.AfterFunc(p.ctx, func() { _ = conn.Close() })
	return func() {
		stop()
		_ = conn.Close()
	}
}

// peer is a connection whose first bytes can be looked at.
type peer struct {
	net.Conn
	reader *bufio.Reader
}

func (c *peer) Read(b []byte) (int, error) { return c.reader.Read(b) }

// route is the guard's route, with the memory that stops a name from moving to
// this machine after it has served a public page.
func (p *Proxy) route(scheme string, t target) (route, error) {
	r, err := p.guard.route(p.ctx, scheme, t)
	if err == nil && !p.origins.note(r) && !p.guard.openToPublic(r) {
		err = &Blocked{t.String(), "its name has pointed at a public address and now points at this machine", "--allow-private=" + t.host}
	}
	return r, err
}

// serveTunnel handles CONNECT, which browsers use for HTTPS and all WebSockets.
func (p *Proxy) serveTunnel(client *peer, req *request) {
	t, err := parseAuthority(req.uri, 443)
	if err != nil {
		return
	}
	r, err := p.route("https", t)
	var server net.Conn
	opaque := err == nil && !p.terminates(r)
	if opaque {
		server, err = p.guard.connect(p.ctx, r)
	}
	if err != nil || opaque {
		p.failures.note(t, anyPath, err)
	}
	if err != nil {
		_, _ = io.WriteString(client, "HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n") // never shown to a page
		return
	}
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n") // the next read fails too
	if opaque {
		defer p.hold(server)()
		splice(client, server)
		return
	}
	const tlsHandshake = 0x16
	inner := &relay{proxy: p, client: client, tunnel: &r}
	if first, err := client.reader.Peek(1); err == nil && first[0] == tlsHandshake {
		inner.client, inner.secure = p.identity.accept(client), true
	}
	if req, err := readRequest(inner.client.reader); err == nil {
		inner.run(req)
	}
	_ = inner.client.Close()
}

// splice copies both ways until either side ends. Browsers never half-close.
func splice(client, server net.Conn) {
	var up sync.WaitGroup
	up.Go(func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	})
	_, _ = io.Copy(client, server)
	_ = client.Close()
	up.Wait()
}
