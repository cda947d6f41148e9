// Package door puts a service on the network with the guards that every HTTP
// front door shares: Host, Origin, token, health and a clean drain.
package door

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"
)

const (
	minTokenLength = 16
	// drainLimit lets any call under way finish, as none takes over 50 s.
	drainLimit = 55 * time.Second
	// flushLimit is for the last answers to be written, before streams are cut.
	flushLimit = 2 * time.Second
)

// Service is what stands behind a door.
type Service interface {
	http.Handler
	// Drain waits until no work is under way or ctx ends, then ends its sessions.
	Drain(ctx context.Context)
}

// Door is a listening socket and its rules.
type Door struct {
	listener net.Listener
	guard    guard
}

// Open listens on addr. With no host, as in ":8080" or "8080", that is loopback.
// Anywhere else a token is required. Hosts are further names that callers may use.
func Open(addr, token string, hosts []string) (*Door, error) {
	if !strings.Contains(addr, ":") {
		addr = ":" + addr
	}
	if addr[0] == ':' {
		addr = "127.0.0.1" + addr
	}
	resolved, err := net.ResolveTCPAddr("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w. Give an address such as 127.0.0.1:8931", err)
	}
	local := resolved.IP.IsLoopback()
	// A public name on a loopback door means a reverse proxy, and so remote callers.
	if (!local || len(hosts) > 0) && len(token) < minTokenLength {
		return nil, fmt.Errorf("other machines could reach %s. Set READBACK_TOKEN to a secret of at least %d characters, or listen on 127.0.0.1 without --public-host", addr, minTokenLength)
	}
	listener, err := net.ListenTCP("tcp", resolved)
	if err != nil {
		return nil, fmt.Errorf("%w. Give another address", err)
	}
	if name, err := os.Hostname(); err == nil && !local {
		hosts = append([]string{name, addr}, hosts...)
	}
	return &Door{listener: listener, guard: guard{token: token, hosts: hosts, local: local}}, nil
}

// Remote reports whether callers may be on other machines.
func (d *Door) Remote() bool { return !d.guard.local || len(d.guard.hosts) > 0 }

// URL is the door's origin.
func (d *Door) URL() string { return "http://" + d.listener.Addr().String() }

// Close gives up a door that will not serve.
func (d *Door) Close() { d.listener.Close() }

// Serve runs the service until ctx ends. Then it refuses new requests, lets
// those under way finish, and returns.
func (d *Door) Serve(ctx context.Context, service Service) error {
	var draining atomic.Bool
	unlessDraining := func(next http.Handler) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if draining.Load() {
				w.Header().Set("Connection", "close")
				http.Error(w, "The server is shutting down.", http.StatusServiceUnavailable)
				return
			}
			next.ServeHTTP(w, r)
		}
	}
	healthy := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux := http.NewServeMux()
	mux.Handle("GET /healthz", healthy)
	mux.Handle("GET /readyz", unlessDraining(healthy))
	mux.Handle("/", d.guard.wrap(unlessDraining(service)))

	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(d.listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}

	draining.Store(true)
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainLimit)
	defer cancel()
	service.Drain(drain)
	flush, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushLimit)
	defer cancel()
	if server.Shutdown(flush) != nil {
		err = errors.Join(err, server.Close())
	}
	return err
}
