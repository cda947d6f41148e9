package netguard

import (
	"crypto/rand"
	"io"
	"net"
	"strings"
	"sync/atomic"
)

// A Probe shows whether a browser's traffic passes the proxy. A policy or an extension can overrule the browser's
// command line, and the browser does not tell.
type Probe struct {
	// URL is an address at the proxy itself, for the browser to load.
	URL string

	path   string
	passed atomic.Bool
}

// Passed reports whether the browser has asked for the URL through the proxy, and not straight from it.
func (p *Probe) Passed() bool { return p.passed.Load() }

// NewProbe returns a probe, which replaces the last one.
func (p *Proxy) NewProbe() *Probe {
	probe := &Probe{path: "/" + rand.Text()}
	probe.URL = p.URL() + probe.path
	p.probe.Store(probe)
	return probe
}

// answerProbe reports whether the request was the probe's. Only a proxy is given a whole address in the request line.
func (p *Proxy) answerProbe(client net.Conn, req *request) bool {
	probe := p.probe.Load()
	if probe == nil || !strings.HasSuffix(req.uri, probe.path) {
		return false
	}
	// Another proxy that passed the request on would have left only the path.
	probe.passed.Store(req.uri == probe.URL)
	const page = `<link rel="icon" href="data:,">`
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n"+page) // the answer proves nothing more
	return true
}
