package tabs

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
)

// launch starts Chrome. If its traffic would miss the guard, or writes are to be held and cannot be, there is no Chrome.
func (c *Chrome) launch(ctx context.Context, options cdp.Options) (*cdp.Chrome, error) {
	if c.options.Admit != nil {
		// Chrome posts these reports by itself, where they cannot be intercepted.
		options.Args = append(slices.Clip(options.Args), "--disable-features=Reporting,NetworkErrorLogging")
	}
	process, err := cdp.Launch(ctx, options)
	if err != nil {
		return nil, err
	}
	if c.options.Admit != nil {
		err = browser.Hold(ctx, process.Browser(), c.admit)
	}
	if err == nil && options.ProfileDir != "" {
		err = c.proveGuard(ctx, process)
	}
	if err != nil {
		return nil, errors.Join(err, process.Close())
	}
	return process, nil
}

// end closes the process, in the caller's turn. A Chrome that is quitting lets
// go of the requests that it holds, so its way to the network is cut first.
func (c *Chrome) end() error {
	if c.options.Admit != nil && c.proxy != nil {
		_ = c.proxy.Close() // it accepts nothing more either way
		c.proxy = nil
	}
	return c.process.Close()
}

// maxStopped bounds what is remembered of stopped writes. Beyond it, no write counts as a person's.
const maxStopped = 10_000

// An attendance is a session's Chrome while a person can use its windows.
type attendance struct {
	browser *browser.Browser
	person  *browser.Person

	mu           sync.Mutex
	stopped      map[[sha256.Size]byte]bool // by a page's script, which may try them again
	destinations map[string]bool            // of all that were stopped, but analytics
}

// admit lets a person's own write pass, such as their sign-in, and puts any other up for approval.
func (c *Chrome) admit(request *browser.Outgoing) bool {
	a := c.attendanceOf(request)
	if a == nil {
		return c.options.Admit(request)
	}
	key := sha256.Sum256(append([]byte(request.Method+" "+request.URL+" "), request.Body...))
	// Most GETs are no writes, and should not wait for word of a person.
	mayWrite := request.Method != "GET" || request.Form
	if mayWrite && a.isNew(key) && a.person.Acted(context.Background()) || c.options.Admit(request) {
		return true
	}
	a.noteStopped(key, request)
	return false
}

// attendanceOf returns nil if several sessions share the request's tabs: one's input would pass for a person's in the other.
func (c *Chrome) attendanceOf(request *browser.Outgoing) *attendance {
	owners := slices.DeleteFunc(c.users(), func(s *Set) bool { return !request.From(s.Running()) })
	if len(owners) != 1 {
		return nil
	}
	return c.attending(owners[0])
}

func (c *Chrome) attending(s *Set) *attendance {
	c.mu.Lock()
	defer c.mu.Unlock()
	if a := c.sets[s]; a != nil && a.browser == s.Running() {
		return a
	}
	return nil
}

// attend begins to tell a person's writes from the caller's.
func (c *Chrome) attend(ctx context.Context, s *Set) *attendance {
	if a := c.attending(s); a != nil || c.options.Admit == nil {
		return a
	}
	open := s.Running()
	a := &attendance{browser: open, person: open.WatchPerson(ctx), stopped: map[[sha256.Size]byte]bool{}, destinations: map[string]bool{}}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sets[s] = a
	return a
}

func (a *attendance) isNew(key [sha256.Size]byte) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return !a.stopped[key] && len(a.stopped) < maxStopped
}

func (a *attendance) noteStopped(key [sha256.Size]byte, request *browser.Outgoing) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !request.Document && len(a.stopped) < maxStopped {
		a.stopped[key] = true
	}
	if destination, _, _ := strings.Cut(request.URL, "?"); !request.Beacon && len(a.destinations) < maxStopped {
		a.destinations[destination] = true
	}
}

// stops counts the destinations to which a write was stopped. It is safe on nil.
func (a *attendance) stops() int {
	if a == nil {
		return 0
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.destinations)
}
