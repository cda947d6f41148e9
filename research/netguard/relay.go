package netguard

import (
	"bytes"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
)

// relay serves the requests of one browser connection. It reads each request
// to judge it, and passes responses on byte for byte, so streams, upgrades and
// sloppy servers behave as they do without a proxy. A browser sends a request
// only when the previous response is over.
type relay struct {
	proxy  *Proxy
	client *peer
	tunnel *route // where CONNECT led, or nil if each request names its host
	secure bool   // the server is to be spoken to in TLS

	server *link
}

// link is an open connection to a server or to an upstream proxy.
type link struct {
	net.Conn
	route    route
	release  func()
	awaiting atomic.Pointer[exchange] // the request that has had no answer yet
	retired  atomic.Bool              // the relay is done with it
	pumped   chan struct{}
}

type exchange struct {
	path string
	read bool
}

func (r *relay) run(req *request) {
	defer r.hangUp()
	for r.forward(req) {
		var err error
		if req, err = readRequest(r.client.reader); err != nil {
			return
		}
	}
}

// forward sends one request on, and reports whether another may follow.
func (r *relay) forward(req *request) bool {
	to, path, ok := r.destination(req)
	if !ok {
		return false
	}
	if err := r.proxy.checkAsker(to, req); err != nil {
		r.proxy.failures.note(to.target, path, err)
		return false
	}
	if r.server == nil || r.server.route.target != to.target {
		err := r.open(to)
		r.proxy.failures.note(to.target, anyPath, err)
		if err != nil {
			r.fail(err)
			return false
		}
	}
	r.proxy.failures.note(to.target, path, nil)

	uri, extra := path, ""
	if r.viaHTTPProxy(to) {
		uri, extra = req.uri, authorization(to.via)
	}
	r.server.awaiting.Store(&exchange{path, req.isRead()})
	out := &sink{to: r.server}
	_, _ = out.Write(req.head(uri, extra))
	if req.copyBody(out, r.client.reader) != nil {
		return false
	}
	if r.tunnel != nil && req.header("Upgrade") != "" {
		_, _ = io.Copy(out, r.client) // a browser never reuses this connection for HTTP
		return false
	}
	return true
}

func (r *relay) destination(req *request) (to route, path string, ok bool) {
	if r.tunnel != nil {
		return *r.tunnel, req.uri, true
	}
	t, path, err := parseURL(req.uri)
	if err != nil || !strings.HasPrefix(req.uri, "http:") {
		return to, "", false
	}
	if r.server != nil && r.server.route.target == t {
		return r.server.route, path, true
	}
	if to, err = r.proxy.route("http", t); err != nil {
		r.proxy.failures.note(t, anyPath, err)
		r.fail(err)
	}
	return to, path, err == nil
}

func (r *relay) viaHTTPProxy(to route) bool { return r.tunnel == nil && speaksHTTP(to.via) }

func (r *relay) open(to route) error {
	r.hangUp()
	guard, ctx := r.proxy.guard, r.proxy.ctx
	var conn net.Conn
	var err error
	if r.viaHTTPProxy(to) {
		conn, err = guard.dialProxy(ctx, to.via)
	} else if conn, err = guard.connect(ctx, to); err == nil && r.secure {
		conn, err = secure(ctx, conn, guard.tlsConfig(to.target, "http/1.1"))
	}
	if err != nil {
		return explain(to.target, err)
	}
	r.server = &link{Conn: conn, route: to, release: r.proxy.hold(conn), pumped: make(chan struct{})}
	go r.pump(r.server)
	return nil
}

func (r *relay) hangUp() {
	if r.server != nil {
		r.server.retired.Store(true)
		r.server.release()
		<-r.server.pumped
		r.server = nil
	}
}

// pump copies what the server sends to the browser, and ends the browser's
// connection when the server ends its own.
func (r *relay) pump(server *link) {
	defer close(server.pumped)
	buffer := make([]byte, 32<<10)
	var err error
	for err == nil {
		var n int
		if n, err = server.Read(buffer); n == 0 {
			continue
		}
		sent := server.awaiting.Swap(nil)
		if sent != nil && r.viaHTTPProxy(server.route) && bytes.HasPrefix(buffer[min(n, len("HTTP/1.1")):n], []byte(" 407")) {
			r.proxy.failures.note(server.route.target, anyPath, proxyWantsLogin(server.route.via))
			break
		}
		if _, failed := r.client.Write(buffer[:n]); failed != nil {
			break
		}
	}
	if server.retired.Load() {
		return
	}
	if sent := server.awaiting.Load(); sent != nil {
		t := server.route.target
		r.proxy.failures.note(t, sent.path, &ConnError{"network", t.String() + " closed the connection without an answer",
			"It may have acted on the request: check before repeating it", err})
		if !sent.read {
			r.forbidRetry()
		}
	}
	_ = r.client.Close()
	_ = server.Close()
}

// fail keeps the browser from waiting out a time-out once more on each of its
// idle connections.
func (r *relay) fail(err error) {
	if failed, ok := errors.AsType[*ConnError](err); ok && failed.Code == "timeout" {
		r.forbidRetry()
	}
}

// forbidRetry answers with something that is no response. When a reused
// connection merely closes, Chrome sends the request again, even a POST.
func (r *relay) forbidRetry() {
	_, _ = io.WriteString(r.client, "HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nContent-Length: 1\r\n\r\n")
}

// sink swallows a failed write. A server may answer and hang up before it has
// the whole request, and the pump must get to pass that answer on.
type sink struct {
	to  io.Writer
	err error
}

func (s *sink) Write(b []byte) (int, error) {
	if s.err == nil {
		_, s.err = s.to.Write(b)
	}
	return len(b), nil
}
