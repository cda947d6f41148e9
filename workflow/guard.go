package workflow

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// guardWindow is how long a [Guard] remembers a submit.
const guardWindow = 5 * time.Minute

// Attempt is a submit that is about to be made.
type Attempt struct {
	// Page is the address of the form's page, Form its identity there, and
	// Action the address it submits to, if that is known.
	Page, Form, Action string
	// Button tells "Save draft" from "Publish".
	Button string
	Values []Value
	// Subject is what the form's hidden fields say it is about, such as a record's id.
	Subject string
}

// Guard remembers recent submits, so that one is not made twice by accident. It
// keeps hashes and no values. The zero value is ready, and safe for concurrent use.
type Guard struct {
	mu     sync.Mutex
	recent map[[sha256.Size]byte]guarded
	opened string // the page that was opened last
}

type guarded struct {
	Earlier
	// start is the page that was opened to get to page, such as a wizard's first step.
	page, start string
}

// Earlier is the submit that an attempt would repeat.
type Earlier struct {
	Verdict Verdict
	Receipt string
	At      time.Time
}

func pageOf(address string) string {
	parsed := parseURL(address)
	return parsed.Host + parsed.Path
}

func (a *Attempt) fingerprint() [sha256.Size]byte {
	text := fmt.Appendf(nil, "%q %q %q %q %q", pageOf(a.Page), a.Form, a.Action, a.Button, a.Subject)
	if a.Action == "" { // then only the page's query says which record is edited
		text = fmt.Appendf(text, "%q", parseURL(a.Page).RawQuery)
	}
	for _, v := range a.Values {
		text = fmt.Appendf(text, "%q %q", v.Label, v.Shown)
	}
	return sha256.Sum256(text)
}

// Repeats returns the earlier submit of the same values from the same form to
// the same address, if there was one within five minutes.
func (g *Guard) Repeats(a Attempt, now time.Time) (Earlier, bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	entry, ok := g.recent[a.fingerprint()]
	return entry.Earlier, ok && now.Sub(entry.At) < guardWindow
}

// Record notes how an attempt ended. Only a write that happened, or may have,
// stands in the way of another: a refused one can be tried again as it is, and
// searching or signing in twice does no harm.
func (g *Guard) Record(a Attempt, j Judgement, now time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.recent, func(_ [sha256.Size]byte, entry guarded) bool { return now.Sub(entry.At) >= guardWindow })
	harmless := j.Lookup || j.Request != nil && j.Request.Method == "GET" || signIn.Is(words.Fold(a.Button))
	if mayHaveHappened := j.Verdict == Accepted || j.Verdict == Uncertain || j.Partial; harmless || !mayHaveHappened {
		return
	}
	if g.recent == nil {
		g.recent = map[[sha256.Size]byte]guarded{}
	}
	g.recent[a.fingerprint()] = guarded{Earlier{j.Verdict, j.Receipt, now}, a.Page, g.opened}
}

// Forget drops an attempt whose request is known not to have left.
func (g *Guard) Forget(a Attempt) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.recent, a.fingerprint())
}

// Opened notes that a page was opened afresh. On loopback, where developers
// repeat a form all day, that clears the submits made from it.
func (g *Guard) Opened(address string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.opened = pageOf(address)
	host := parseURL(address).Hostname()
	if ip, err := netip.ParseAddr(host); (err != nil || !ip.IsLoopback()) && host != "localhost" && !strings.HasSuffix(host, ".localhost") {
		return
	}
	maps.DeleteFunc(g.recent, func(_ [sha256.Size]byte, entry guarded) bool {
		return pageOf(entry.page) == g.opened || entry.start == g.opened
	})
}
