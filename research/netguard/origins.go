package netguard

import (
	"net/netip"
	"slices"
	"sync"
)

// maxNames bounds the names whose side is remembered. Past it, new names count
// as public, so that filling the table gains a page nothing.
const maxNames = 100_000

// origins is what the proxy has learned about where pages come from.
type origins struct {
	mu        sync.Mutex
	public    map[string]bool // by name; false for one that has only been local
	opened    map[target]bool // loopback targets that were loaded as pages
	anyPublic bool
}

// note records the side that a route is on. It returns false if the route
// leads to loopback under a name that has been public: DNS rebinding.
func (o *origins) note(r route) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.anyPublic = o.anyPublic || r.mayBePublic()
	if r.addr.IsValid() || r.isLoopback() {
		return true
	}
	if o.public == nil {
		o.public = map[string]bool{}
	}
	wasPublic, known := o.public[r.host]
	if !known && len(o.public) >= maxNames {
		return !r.has(loopback)
	}
	o.public[r.host] = wasPublic || r.mayBePublic()
	return !o.public[r.host] || !r.has(loopback)
}

func (o *origins) isLocal(t target) bool {
	if t.addr.IsValid() {
		return classify(t.addr) != public
	}
	wasPublic, known := o.public[t.host]
	return t.isLoopback() || known && !wasPublic
}

// admits decides whether a request may go to the loopback target t, from the
// headers that a browser sets and a page cannot.
//
// Origin or Referer names the asking page, unless the page withholds them.
// Sec-Fetch-* is sent to localhost, to loopback addresses and over HTTPS, but
// not over plain HTTP to another name for this machine.
func (o *origins) admits(t target, req *request) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	site := req.header("Sec-Fetch-Site")
	prefetch := req.header("Sec-Purpose") != "" || req.header("Purpose") != ""
	topLevel := req.header("Sec-Fetch-Dest") == "document" || site == "" && req.header("Upgrade-Insecure-Requests") != ""
	if topLevel && req.method == "GET" && !prefetch {
		if o.opened == nil || len(o.opened) >= maxRemembered {
			o.opened = map[target]bool{}
		}
		o.opened[t] = site == ""
		return true // sign-in pages return to a local callback this way
	}
	for _, header := range []string{"Origin", "Referer"} {
		if asker, _, err := parseURL(req.header(header)); err == nil {
			return o.isLocal(asker)
		}
	}
	switch {
	case !o.anyPublic, site == "same-origin":
		return true
	case site == "same-site":
		return t.isLoopback() // a public site can point a subdomain of its own here
	case site == "none":
		return !prefetch
	}
	// A frame looks like a page here, so any site can get a target opened. That
	// must gain it no more than the GET that it could have sent from a popup.
	return site == "" && o.opened[t] && req.method == "GET" && req.header("Upgrade") == ""
}

// checkAsker keeps a public page's own requests away from this machine.
// Chrome's checks for that do not work behind a proxy.
func (p *Proxy) checkAsker(to route, req *request) error {
	if !to.has(loopback) || p.guard.openToPublic(to) || p.origins.admits(to.target, req) {
		return nil
	}
	return &Blocked{to.String(), "a page that is public, or hides its origin, may not send requests to this machine", "--allow-private=" + to.String()}
}

// openToPublic reports whether the user has listed a loopback target by name.
func (g *Guard) openToPublic(r route) bool {
	return slices.ContainsFunc(r.addrs, func(addr netip.Addr) bool { return classify(addr) == loopback && g.opened(r.target, addr) })
}
