// Package browser drives the tabs of a Chrome with real input and reports what
// happened as plain observations.
//
// A [Browser] is one browser context and owns its [Tab]s. An [Element] is found
// by [Tab.Resolve] and acted on by its methods. A [Watch], begun before an
// action, waits for the page to settle and returns the [Changes]. All methods
// may be called from several goroutines.
//
// Package snapshot reads a tab as text, and package capture takes its picture.
package browser

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/browser/internal/network"
	"github.com/readback-mcp/readback/cdp"
)

// Options configure a Browser. The zero value is a fresh context that refuses downloads.
type Options struct {
	// Proxy carries all of the context's traffic, loopback included.
	Proxy string
	// DownloadDir receives downloads.
	DownloadDir string
	// DefaultContext uses the profile's own cookies and tabs instead of a fresh
	// context. Proxy is then ignored, and Close leaves the tabs open.
	DefaultContext bool
	// CheckURL may refuse a URL before it is opened.
	CheckURL func(url string) error
	// Explain gives the proxy's reason why a request made since then failed, or nil.
	Explain func(url string, since time.Time) error
	// Secrecy names the values that must not get out.
	Secrecy Secrecy
	// HangLimit is how long a page may ignore all calls before its script is
	// stopped and the call fails with ErrUnresponsive. The default is 4 s.
	HangLimit time.Duration
	// Stalled is called when Chrome itself has answered nothing for 2.5 times the
	// HangLimit, and should end it. All calls then fail with ErrBrowserStalled.
	Stalled func()
	// After is an earlier Browser whose tab ids and refs must not be used again.
	After *Browser
	// Beside says that After stays open as another user, who keeps its headers and its locality.
	Beside bool
}

// Browser is one browser context: a set of tabs that share cookies and storage.
type Browser struct {
	options   Options
	bus       *cdp.Bus
	root      *cdp.Session
	contextID proto.BrowserBrowserContextID
	secret    string // names what this Browser puts in pages
	token     string // starts the placeholders of refs; unlike secret, it never enters the page's own world
	counters  *counters
	borrowed  bool // serves one page of the caller's

	checkingPulse, stalled atomic.Bool
	mocking                atomic.Pointer[Mocking]
	headers                atomic.Pointer[map[string]http.Header] // by origin
	locality               atomic.Pointer[Locality]

	// state guards the fields below and all state of the tabs, frames and watches.
	state     *monitor.Monitor
	tabs      []*Tab
	opening   int           // tabs that are being created and may be attached already
	mocked    recent[*Mock] // by the id of the request
	downloads map[string]*transfer
	origins   map[string]bool // of the pages that its tabs have shown
	traffic   network.Shared
	pdfs      []keptPDF // the latest that pages made addresses for
}

// counters number what must stay unique over a restart of Chrome.
type counters struct{ tabs, refs, serial atomic.Int64 }

func newBrowser(rb *rod.Browser, options Options) *Browser {
	b := &Browser{
		bus: cdp.Listen(rb), secret: "r" + rand.Text()[:8], token: "@r" + rand.Text()[:7], counters: &counters{},
		downloads: map[string]*transfer{}, origins: map[string]bool{},
	}
	b.state = monitor.New(b.bus, b.gone, b.checkPulse)
	b.traffic = network.Shared{Monitor: b.state, Own: b.secret, Explain: options.Explain, Mocked: b.mockedBody}
	if options.After != nil {
		b.counters = options.After.counters
		b.mocking.Store(options.After.mocking.Load())
	}
	if options.After != nil && !options.Beside {
		b.headers.Store(options.After.headers.Load())
		b.locality.Store(options.After.locality.Load())
	}
	options.After = nil
	options.HangLimit = cmp.Or(options.HangLimit, 4*time.Second)
	b.options = options
	return b
}

// connect opens a session of our own on the browser, so that what we set there
// does not touch other users of the connection.
func (b *Browser) connect(ctx context.Context) error {
	attached, err := proto.TargetAttachToBrowserTarget{}.Call(client{ctx: ctx, session: b.bus.Session("", nil), browser: b})
	if err != nil {
		b.bus.Close()
		return err
	}
	b.root = b.bus.Session(attached.SessionID, nil,
		on(b, b.onAttached), on(b, b.onDetached), on(b, b.onDownloadBegins), on(b, b.onDownloadProgress))
	return nil
}

// New makes a Browser in a connected Chrome. Several can share one Chrome.
func New(ctx context.Context, rb *rod.Browser, options Options) (*Browser, error) {
	b := newBrowser(rb, options)
	if err := b.connect(ctx); err != nil {
		return nil, err
	}
	if err := b.start(ctx); err != nil {
		_ = b.Close(context.WithoutCancel(ctx))
		return nil, err
	}
	return b, nil
}

func (b *Browser) start(ctx context.Context) error {
	if !b.options.DefaultContext {
		create := proto.TargetCreateBrowserContext{DisposeOnDetach: true}
		if b.options.Proxy != "" {
			create.ProxyServer, create.ProxyBypassList = b.options.Proxy, "<-loopback>"
		}
		created, err := create.Call(b.client(ctx))
		if err != nil {
			return err
		}
		b.update(func() { b.contextID = created.BrowserContextID })
	}
	// New pages wait for us, so that a popup's first request and dialog are seen.
	pages := proto.TargetTargetFilter{{Type: "page"}}
	commands := []proto.Request{proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true, Filter: pages}}
	if b.options.DownloadDir != "" || !b.options.DefaultContext {
		commands = append(commands, b.downloadBehavior())
	}
	if b.Locality().Position != nil {
		commands = append(commands, b.locating())
	}
	if err := b.client(ctx).pipeline(commands...); err != nil || !b.options.DefaultContext {
		return err
	}
	// The tabs that are open already arrive as events, which may be behind the answer.
	open, err := proto.TargetGetTargets{Filter: pages}.Call(b.client(ctx))
	if err != nil {
		return err
	}
	return b.awaitFor(ctx, time.Second, func() bool {
		return !slices.ContainsFunc(open.TargetInfos, func(info *proto.TargetTargetInfo) bool { return b.tabOf(info.TargetID) == nil })
	})
}

// FromPage wraps a page that the caller opened with rod. Closing the Tab only
// lets go of the page. Its popups and downloads stay the caller's business, as
// do dialogs outside a Watch.
func FromPage(ctx context.Context, page *rod.Page) (*Tab, error) {
	b := newBrowser(page.Browser(), Options{DefaultContext: true})
	b.borrowed = true
	if err := b.connect(ctx); err != nil {
		return nil, err
	}
	t, err := b.borrow(ctx, page.TargetID)
	if err != nil {
		_ = b.Close(context.WithoutCancel(ctx))
		return nil, err
	}
	return t, nil
}

func (b *Browser) borrow(ctx context.Context, id proto.TargetTargetID) (*Tab, error) {
	if _, err := (proto.TargetAttachToTarget{TargetID: id, Flatten: true}).Call(b.client(ctx)); err != nil {
		return nil, err
	}
	t, err := b.awaitTab(ctx, id)
	if err != nil {
		return nil, err
	}
	return t, t.prepare(ctx)
}

// Close discards the context with its tabs. With Options.DefaultContext it only lets go.
func (b *Browser) Close(ctx context.Context) error {
	defer b.bus.Close()
	ctx, cancel := context.WithTimeout(ctx, monitor.BackgroundLimit)
	defer cancel()
	var err error
	if b.contextID != "" {
		err = proto.TargetDisposeBrowserContext{BrowserContextID: b.contextID}.Call(b.client(ctx))
	}
	detachErr := proto.TargetDetachFromTarget{SessionID: b.root.ID()}.Call(client{ctx: ctx, session: b.bus.Session("", nil)})
	if err = cmp.Or(err, detachErr); errors.Is(err, ErrBrowserGone) {
		return nil
	}
	return err
}

// Cookies returns the context's cookies.
func (b *Browser) Cookies(ctx context.Context) ([]*proto.NetworkCookie, error) {
	got, err := proto.StorageGetCookies{BrowserContextID: b.contextID}.Call(b.client(ctx))
	if err != nil {
		return nil, err
	}
	return got.Cookies, nil
}

// SetCookies adds cookies to the context.
func (b *Browser) SetCookies(ctx context.Context, cookies []*proto.NetworkCookieParam) error {
	if len(cookies) == 0 {
		return nil
	}
	return proto.StorageSetCookies{Cookies: cookies, BrowserContextID: b.contextID}.Call(b.client(ctx))
}
