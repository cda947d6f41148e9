package browser

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/cdp"
)

// Saved is what carries a Browser's sign-ins and tabs over to another Chrome.
// It lives in memory only.
type Saved struct {
	// Partial is true if something could not be saved, and Losses names each such thing.
	Partial bool
	Losses  []string

	cookies []*proto.NetworkCookie
	local   map[string]webStorage // by origin
	tabs    []savedTab
}

type savedTab struct {
	tab     *Tab
	url     string
	session webStorage
}

// webStorage is the keys and values of a localStorage or sessionStorage.
type webStorage [][2]string

// maxOrigins bounds the origins whose storage is saved.
const maxOrigins = 200

func originOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(parsed.Scheme, "http") {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}

// Save records the cookies, the web storage of the sites visited, and the tabs' addresses.
func (b *Browser) Save(ctx context.Context) (*Saved, error) {
	saved := &Saved{local: map[string]webStorage{}}
	var err error
	if saved.cookies, err = b.Cookies(ctx); err != nil {
		return nil, err
	}
	for _, t := range b.Tabs() {
		entry := savedTab{tab: t, url: t.URL()}
		if t.Err() == nil && originOf(entry.url) != "" {
			if err := t.main.Call(ctx, js.StorageRead("sessionStorage"), &entry.session); err != nil {
				return nil, err
			}
		}
		saved.tabs = append(saved.tabs, entry)
	}
	origins := locked(b, func() []string {
		saved.loseIf(len(b.downloads) > 0, "a download under way")
		saved.loseIf(len(b.origins) >= maxOrigins, "the storage of some of the many sites visited")
		return slices.Sorted(maps.Keys(b.origins))
	})
	err = b.visitOrigins(ctx, origins, func(origin string, f *Frame) error {
		var items webStorage
		var databases bool
		if err := f.Call(ctx, js.StorageRead("localStorage"), &items); err != nil {
			return err
		}
		if len(items) > 0 {
			saved.local[origin] = items
		}
		err := f.Call(ctx, js.StorageHasDatabases(), &databases)
		saved.loseIf(databases, "the database of "+origin+", which may hold a sign-in")
		return err
	})
	if err != nil {
		return nil, err
	}
	return saved, saved.noteTabLosses(ctx)
}

// Restore brings back what was saved and opens the tabs again under their ids.
// The Browser must have been made with the saved one as Options.After. A page
// that does not load leaves its tab on an error page.
func (b *Browser) Restore(ctx context.Context, saved *Saved) error {
	cookies := proto.CookiesToParams(saved.cookies)
	for i, cookie := range saved.cookies {
		if cookies[i].PartitionKey = cookie.PartitionKey; cookie.Session {
			cookies[i].Expires = 0
		}
	}
	// The tabs come first and the cookies last: a kept profile drops its session cookies whenever its last window closes.
	tabs, err := b.reopenBlank(ctx, saved.tabs)
	if err != nil {
		return err
	}
	err = b.visitOrigins(ctx, slices.Collect(maps.Keys(saved.local)), func(origin string, f *Frame) error {
		return f.Call(ctx, js.StorageWrite("localStorage", saved.local[origin]), nil)
	})
	if err != nil {
		return err
	}
	if err := b.SetCookies(ctx, cookies); err != nil {
		return err
	}
	for i, t := range tabs {
		if _, err := t.Navigate(ctx, saved.tabs[i].url); fatal(err) || ctx.Err() != nil {
			return err
		}
		if err := (proto.PageResetNavigationHistory{}).Call(t.client(ctx)); fatal(err) {
			return err
		}
	}
	return nil
}

// reopenBlank opens the tabs with their session storage, and without their pages.
func (b *Browser) reopenBlank(ctx context.Context, saved []savedTab) (tabs []*Tab, err error) {
	for _, entry := range saved {
		t, err := b.Reopen(ctx, entry.tab)
		if err == nil && len(entry.session) > 0 {
			err = t.standIn(ctx, []string{originOf(entry.url)}, func(_ string, f *Frame) error {
				return f.Call(ctx, js.StorageWrite("sessionStorage", entry.session), nil)
			})
		}
		if err != nil {
			return nil, err
		}
		tabs = append(tabs, t)
	}
	return tabs, nil
}

func (b *Browser) visitOrigins(ctx context.Context, origins []string, use func(origin string, f *Frame) error) error {
	if len(origins) == 0 {
		return nil
	}
	t, err := b.openTab(ctx)
	if err != nil {
		return err
	}
	defer t.discard()
	return t.standIn(ctx, origins, use)
}

// standIn shows an empty page of our own under each origin in turn, which gives
// access to its storage with no request to its server.
func (t *Tab) standIn(ctx context.Context, origins []string, use func(origin string, f *Frame) error) error {
	c := t.client(ctx)
	err := c.pipeline(proto.NetworkSetBypassServiceWorker{Bypass: true}, proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{{URLPattern: "*"}}})
	if err != nil {
		return err
	}
	for _, origin := range origins {
		before := t.main.document()
		if _, err := (proto.PageNavigate{URL: origin + "/readback-storage"}).Call(c); err != nil {
			return err
		}
		if err := t.browser.await(ctx, func() bool { return t.main.doc != before || t.life.Err() != nil }); err != nil {
			return err
		}
		if err := use(origin, t.main); err != nil {
			return err
		}
	}
	return c.pipeline(t.browser.intercepting()...)
}

// answerStandIn answers a request that standIn has paused before it was sent.
func answerStandIn(s *cdp.Session, id proto.FetchRequestID) {
	monitor.Background(func(ctx context.Context) {
		monitor.Insist(ctx, s, proto.FetchFulfillRequest{
			RequestID: id, ResponseCode: 200, Body: []byte(`<link rel="icon" href="data:,">`),
			ResponseHeaders: []*proto.FetchHeaderEntry{{Name: "Content-Type", Value: "text/html"}},
		})
	})
}
