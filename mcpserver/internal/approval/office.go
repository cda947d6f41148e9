// Package approval keeps writes from leaving Chrome until a person has approved
// their destination and values.
//
// An [Office] is asked about each request of a Chrome, and hands it to the [Desk]
// of the session that made it. If a person can be asked at once, the request
// waits for the answer. Otherwise it is aborted and remembered, and once it is
// approved the next request with the same destination and values goes through.
package approval

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/readback-mcp/readback/browser"
)

// Office holds the desks of one host. It is safe for concurrent use.
type Office struct {
	Folder Folder

	mu    sync.Mutex
	desks []*Desk // the one that was called last comes first
}

// Open returns the desk of a session, given its browser and its secrets' scrubber.
// The nil Office gives the nil Desk, which holds nothing.
func (o *Office) Open(running func() *browser.Browser, scrub func(string) string) *Desk {
	if o == nil {
		return nil
	}
	d := &Desk{office: o, running: running, scrub: scrub}
	d.life, d.end = context.WithCancel(context.Background())
	return d
}

// Admit decides about a request, for [browser.Hold]. A write that no session owns is refused.
func (o *Office) Admit(request *browser.Outgoing) bool {
	if graphQLQuery(request) {
		return true
	}
	o.mu.Lock()
	desks := slices.Clone(o.desks)
	o.mu.Unlock()
	for _, d := range desks {
		if running := d.running(); request.From(running) {
			return isRoutineMessage(request, running) || d.admit(request)
		}
	}
	return request.Method == http.MethodGet && !request.Form
}

// seat puts a desk first, or takes it away. Sessions on a kept profile share
// their tabs, and then a write goes to the one that acted last.
func (o *Office) seat(d *Desk, present bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.desks = slices.DeleteFunc(o.desks, func(other *Desk) bool { return other == d }); present {
		o.desks = slices.Insert(o.desks, 0, d)
	}
}
