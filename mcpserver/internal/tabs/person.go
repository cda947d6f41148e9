package tabs

import (
	"context"
	"crypto/sha256"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/browser"
)

const (
	// maxStopped bounds what is remembered of stopped writes. Beyond it, no write counts as a person's.
	maxStopped = 10_000
	// chainLimit is how long after a person's input a write of theirs may lead to others, as a sign-in's does.
	chainLimit = 10 * time.Second
	// minTyped is the shortest text of the caller's that is looked for in a write.
	minTyped = 3
)

// An attendance is a session's Chrome while a person can use its windows.
type attendance struct {
	browser *browser.Browser
	person  *browser.Person

	mu           sync.Mutex
	stopped      map[[sha256.Size]byte]bool // by a page's script, which may try them again
	destinations map[string]bool            // of all that were stopped, but analytics
	wroteAt      time.Time                  // when a write last passed as the person's
}

// A windowWrite is what is known of a write that is made while a person is called in.
type windowWrite struct {
	// How long ago the person last gave any input, last clicked or pressed Enter, and last made a write.
	sinceInput, sincePress, sinceWrite time.Duration
	// retried is set for a script's second try at a stopped write.
	retried bool
	// suspect is set if the page has written there by itself before, or if it holds text that the caller entered.
	suspect bool
}

// isPersons reports whether the write follows from the person's input, and not from a timer of the page's.
func (w windowWrite) isPersons() bool {
	switch {
	case w.retried:
		return false
	case w.sincePress < browser.PromptAfterInput:
		return true
	case w.suspect:
		return false
	}
	continues := w.sinceWrite < w.sinceInput && w.sinceInput < chainLimit
	return w.sinceInput < browser.PromptAfterInput || continues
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
	if mayWrite && a.passes(key, request) || c.options.Admit(request) {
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

func (a *attendance) passes(key [sha256.Size]byte, request *browser.Outgoing) bool {
	now := time.Now()
	input, typed := a.person.LastInput(context.Background()), a.holdsTyped(request)
	a.mu.Lock()
	defer a.mu.Unlock()
	write := windowWrite{
		sinceInput: now.Sub(input.Any), sincePress: now.Sub(input.Pressed), sinceWrite: now.Sub(a.wroteAt),
		retried: a.stopped[key] || len(a.stopped) >= maxStopped, suspect: typed || a.destinations[destinationOf(request)],
	}
	if write.isPersons() && !request.Beacon {
		a.wroteAt = time.Now()
	}
	return write.isPersons()
}

// holdsTyped reports whether a request has text that the caller entered in one of the tabs.
func (a *attendance) holdsTyped(request *browser.Outgoing) bool {
	sent := request.URL + " " + string(request.Body)
	if plain, err := url.QueryUnescape(sent); err == nil {
		sent += " " + plain
	}
	return slices.ContainsFunc(a.browser.Tabs(), func(tab *browser.Tab) bool {
		return slices.ContainsFunc(tab.Typed(), func(text string) bool { return len(text) >= minTyped && strings.Contains(sent, text) })
	})
}

func destinationOf(request *browser.Outgoing) string {
	destination, _, _ := strings.Cut(request.URL, "?")
	return destination
}

func (a *attendance) noteStopped(key [sha256.Size]byte, request *browser.Outgoing) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !request.Document && len(a.stopped) < maxStopped {
		a.stopped[key] = true
	}
	if !request.Beacon && len(a.destinations) < maxStopped {
		a.destinations[destinationOf(request)] = true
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
