// Package research reads the web for an agent: over plain HTTP first, and in a
// browser only when a page needs one. What it reads, and what it could not
// read, goes into a [ledger.Ledger] that quotes are checked against.
package research

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/readback-mcp/readback/research/internal/pace"
	"github.com/readback-mcp/readback/research/ledger"
	"github.com/readback-mcp/readback/research/netguard"
)

const (
	// product is our name in the User-Agent header and in robots.txt.
	product = "Readback"

	defaultMaxPages = 2500
	defaultSpacing  = 500 * time.Millisecond
)

// Options configures a [Reader]. The zero value reads statically under the
// default network policy.
type Options struct {
	// Transport carries every request; see [netguard.Guard.Transport].
	Transport http.RoundTripper
	// Ledger receives sources and gaps. Nil makes a private one.
	Ledger *ledger.Ledger
	// Renderer, if set, runs pages that need script.
	Renderer Renderer
	// Credentials, if set, lets a static read see pages behind a login.
	Credentials Credentials
	// Scrub, if set, masks secrets in a page's text before it is recorded or returned.
	Scrub func(string) string
	// SavedLogins says that the Renderer's profile may hold logins before
	// Credentials can supply them, so a login or a paywall is tried there too.
	SavedLogins bool
	// Version goes into the User-Agent header.
	Version string
	// CacheDir keeps the compiled PDF engine between runs.
	CacheDir string
	// MaxPages is how many different URLs may be read, loopback aside. Zero means 2,500.
	MaxPages int
	// Spacing is the least time between new requests to one host, loopback
	// aside. Zero means half a second.
	Spacing time.Duration
	// IgnoreRobots stops [Reader.ReadMany], [Reader.Crawl] and [Reader.Collect]
	// from consulting robots.txt.
	IgnoreRobots bool
}

// Renderer loads a page in a browser, apart from any tab that the agent uses.
type Renderer interface {
	// Render returns the page once it has settled and ready holds for it, or
	// as it is after a bounded wait.
	Render(ctx context.Context, url string, ready func(*Rendering) bool) (*Rendering, error)
}

// ErrNotAPage is what a [Renderer] returns for a download, which is then read statically.
var ErrNotAPage = errors.New("the address is a download, not a page")

// Rendering is a page as a browser has it.
type Rendering struct {
	URL, Title, HTML string
	Status           int // zero if unknown
	Header           http.Header
	Redirects        []string
	// Typed is what the agent entered in the page, and Evaluated whether it
	// ran script there. Neither can become evidence.
	Typed     []string
	Evaluated bool
	// Unsettled means that the page was still loading when it was taken.
	Unsettled bool
}

// Credentials supplies the Cookie and Authorization headers that a session
// holds for a URL. It is asked at every hop, and its answer goes to that hop alone.
type Credentials interface {
	// Headers is told by crossSite that another site has led the read to u. It must then
	// leave out what a browser would: SameSite=Strict cookies, and tokens.
	Headers(ctx context.Context, u *url.URL, crossSite bool) (http.Header, error)
}

// Reader is one session's reading. It is safe for concurrent use.
type Reader struct {
	options   Options
	hosts     pace.Hosts
	pages     recent[*staticPage]
	documents recent[*Document]
	robots    recent[*robotsFile]
	crawls    recent[*crawl]

	mu      sync.Mutex
	visited map[string]bool
}

// New returns a Reader. It does no I/O.
func New(options Options) *Reader {
	if options.Transport == nil {
		options.Transport = defaultTransport()
	}
	if options.Ledger == nil {
		options.Ledger = ledger.New(ledger.Options{})
	}
	options.MaxPages = cmp.Or(options.MaxPages, defaultMaxPages)
	options.Spacing = cmp.Or(options.Spacing, defaultSpacing)
	return &Reader{options: options, visited: map[string]bool{}}
}

func defaultTransport() http.RoundTripper {
	guard, err := netguard.New(netguard.Policy{})
	if err != nil {
		return brokenTransport{err}
	}
	return guard.Transport()
}

// brokenTransport reports unusable proxy variables at the first request.
type brokenTransport struct{ err error }

func (b brokenTransport) RoundTrip(*http.Request) (*http.Response, error) { return nil, b.err }

// UserAgent is how a Reader names itself to servers.
func (r *Reader) UserAgent() string {
	return product + "/" + cmp.Or(r.options.Version, "dev") + " (automated reader for an AI agent)"
}
