package browser

import (
	"cmp"
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/network"
)

// responseLimit is how long a server may take to start sending a page.
const responseLimit = 30 * time.Second

// Navigate opens a URL and waits for the page to settle. An HTTP error status
// is no error: see Changes.Navigations. A URL that is a file is downloaded. The
// Changes hold no text.
func (t *Tab) Navigate(ctx context.Context, url string) (*Changes, error) {
	if err := t.browser.check(url); err != nil {
		return nil, err
	}
	// A navigation that the page starts after a click takes the place of ours.
	for range 2 {
		changes, aborted, err := navigator{t}.load(ctx, url)
		if !aborted || changes == nil || !changes.NewDocument || len(changes.Downloads) > 0 {
			return changes, err
		}
	}
	return nil, &NavigationError{URL: url, Reason: "net::ERR_ABORTED"}
}

func (b *Browser) check(url string) error {
	if b.options.CheckURL == nil {
		return nil
	}
	return b.options.CheckURL(url)
}

// Back goes to the previous page of the tab's history.
func (t *Tab) Back(ctx context.Context) (*Changes, error) {
	history, err := proto.PageGetNavigationHistory{}.Call(t.client(ctx))
	if err != nil {
		return nil, err
	}
	at := history.CurrentIndex
	if at < 1 || at == 1 && history.Entries[0].URL == "about:blank" {
		return nil, ErrNoHistory
	}
	entry := history.Entries[at-1]
	if err := t.browser.check(entry.URL); err != nil {
		return nil, err
	}
	return navigator{t}.travel(ctx, entry.URL, func(c client, w *Watch) error {
		return w.depart(c, proto.PageNavigateToHistoryEntry{EntryID: entry.ID})
	})
}

// Reload loads the page again. One that came from a POST is opened by GET,
// because reloading it would repeat the write.
func (t *Tab) Reload(ctx context.Context) (*Changes, error) {
	posted := locked(t.browser, func() string {
		if x := t.main.loaded; x != nil && x.LastMethod != "GET" {
			return x.FinalURL
		}
		return ""
	})
	if posted != "" {
		// Chrome turns a navigation to the very same address into a reload, but by GET.
		return t.Navigate(ctx, posted)
	}
	return navigator{t}.travel(ctx, t.URL(), func(c client, w *Watch) error { return w.depart(c, proto.PageReload{}) })
}

// depart sends a command that answers before its navigation has begun, and waits for that.
func (w *Watch) depart(c client, command proto.Request) error {
	if err := c.pipeline(command); err != nil {
		return err
	}
	return w.tab.browser.awaitFor(c.ctx, 5*time.Second, func() bool { return w.tab.main.loading != nil || len(w.navigations) > 0 })
}

// arrivalError says why the navigation brought no page, if it did not.
func (w *Watch) arrivalError(changes *Changes) error {
	if changes.NewDocument {
		return w.tab.main.failure
	}
	failed := w.traffic.Find(func(x *network.Exchange) bool { return x.Type == "Document" && x.MainFrame && x.Failure != "" })
	if failed != nil && len(changes.Downloads) == 0 {
		return failureOf(failed)
	}
	return nil
}

// failureOf says why a request brought no document.
func failureOf(x *network.Exchange) error {
	if x.Refused != nil {
		return x.Refused
	}
	return &NavigationError{URL: x.FinalURL, Reason: cmp.Or(x.Failure, "net::ERR_FAILED")}
}

// A navigator sees a tab's navigation to its end.
type navigator struct{ tab *Tab }

// load makes one attempt at a URL. aborted says that it brought no document of its own.
func (n navigator) load(ctx context.Context, url string) (changes *Changes, aborted bool, err error) {
	t := n.tab
	changes, err = n.travel(ctx, url, func(c client, w *Watch) error {
		got, err := proto.PageNavigate{URL: url}.Call(c)
		switch {
		case mentions(err, "Cannot navigate to invalid URL"):
			return &NavigationError{URL: url, Reason: "net::ERR_INVALID_URL"}
		case err == nil && got.ErrorText == "net::ERR_BLOCKED_BY_ADMINISTRATOR": // no request is made
			return &NavigationError{URL: url, Reason: got.ErrorText}
		case err != nil || got.LoaderID == "":
			return err
		}
		aborted = got.ErrorText == "net::ERR_ABORTED"
		// The events about it may still be on their way.
		return t.browser.awaitFor(c.ctx, startLimit, func() bool {
			return t.main.doc != w.start || w.traffic.Find(func(x *network.Exchange) bool { return x.ID == string(got.LoaderID) }) != nil
		})
	})
	return changes, aborted, err
}

// travel starts a navigation and sees it to its end.
func (n navigator) travel(ctx context.Context, url string, start func(client, *Watch) error) (*Changes, error) {
	t := n.tab
	if err := t.prepare(ctx); err != nil {
		return nil, err
	}
	w := t.observe(WatchOptions{NoText: true})
	defer w.Close()
	timeout := &NavigationError{URL: url, Reason: "net::ERR_TIMED_OUT"}
	waiting, cancel := context.WithTimeoutCause(ctx, responseLimit, timeout)
	defer cancel()
	c := t.client(waiting)
	c.navigates = true
	err := start(c, w)
	if err == nil {
		err = t.browser.await(waiting, func() bool { return t.main.loading == nil || t.life.Err() != nil })
	}
	if err != nil {
		if waiting.Err() != nil {
			// Left pending, the navigation would block every later call to the page.
			stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
			defer cancel()
			_, _ = t.session.Call(stopping, "Page.stopLoading", nil)
		}
		return nil, err
	}
	changes, err := w.Settle(ctx, 0)
	if err != nil {
		return nil, err
	}
	return changes, locked(t.browser, func() error { return w.arrivalError(changes) })
}
