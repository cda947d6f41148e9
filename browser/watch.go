package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/browser/internal/network"
)

// WatchOptions tune a Watch.
type WatchOptions struct {
	// NoText leaves out the comparison of the page's text, which is cheaper.
	NoText bool
	// Timers is the longest timer of the action's that is waited for. The default is 1 s.
	Timers time.Duration
}

// Changes is what happened in a tab since a Watch began.
type Changes struct {
	URL         string
	Title       string
	NewDocument bool // the main frame has another document
	Closed      bool // the page closed its tab
	Navigations []Navigation
	Requests    []Request
	Messages    []SocketMessage
	Dialogs     []Dialog
	Popups      []*Tab
	Downloads   []Download
	FileChooser *Element       // the file input that asked for files
	Errors      []ConsoleEntry // console errors and exceptions

	// Visible lines of text, up to 400 of each kind for a frame. All of a new document's are Added.
	Added, Removed            []string
	MoreAdded, MoreRemoved    int           // the lines beyond those
	Transient                 []string      // came and went
	Repeated                  []string      // were there before and were drawn again
	Reordered                 []string      // the part that moved, in its new order, if nothing came or went
	Routine                   []string      // came by the page's own routine during an input, as a clock's do; they are in no other list
	Fields                    []FieldChange // up to 50 for a frame; left out with NoText, like the lines
	NewFields                 []Description // that appeared in a document that stayed; up to 50 for a frame
	MoreFields, MoreNewFields int           // the fields beyond those
	Mutated                   bool          // anything in the DOM changed

	// Unsettled says what was still going on at the limit; empty if the page came to rest.
	Unsettled string
	// Loading is true while the main frame awaits its server. Calls to the page would block.
	Loading bool
	// Later is when the last of the action's timers that were too long to wait for is due, up to 10 s.
	Later time.Duration
}

// FieldChange is a form control that holds another value than before.
type FieldChange struct {
	Description
	Value  string `json:"value"`            // "checked" or "unchecked" for a checkbox or radio button
	Secret bool   `json:"secret,omitempty"` // and so Value is empty
}

// Navigation is a frame's arrival at an address.
type Navigation struct {
	URL          string
	Method       string // of the last hop
	Status       int
	Redirects    []Redirect
	SameDocument bool
	MainFrame    bool
	Err          error // why Chrome shows its error page instead
}

// Watch observes a tab from before an action until it is closed. Watches may overlap.
type Watch struct {
	tab     *Tab
	id      int64
	options WatchOptions
	start   *document
	began   time.Time

	// Guarded by the Browser's lock.
	navigations []Navigation
	traffic     *network.Window
	dialogs     []Dialog
	popups      []*Tab
	downloads   []*transfer
	errors      []ConsoleEntry
	chooser     *fileChooser
	popup       expectation
	download    expectation
}

// expectation is the announcement of something that comes by another route, a little later.
type expectation struct {
	at    time.Time
	count int // how many there were before
	// certain is set if it is sure to come, however long a busy Chrome takes.
	certain bool
}

func (e expectation) open(count int) bool {
	return count <= e.count && (e.certain || time.Since(e.at) < startLimit)
}

func (t *Tab) onWindowOpen(*proto.PageWindowOpen) { t.expectPopup() }

func (t *Tab) expectPopup() {
	for _, w := range t.watches {
		if len(w.popups) == 0 && !t.browser.borrowed {
			w.popup = expectation{at: time.Now()}
		}
	}
}

// expectingPopup returns the tab that has just had input under a Watch, or nil. A
// tab opened by a middle click or a held key does not name its opener.
func (b *Browser) expectingPopup() *Tab {
	for _, t := range b.tabs {
		if len(t.watches) > 0 && time.Since(t.inputAt) < startLimit {
			return t
		}
	}
	return nil
}

func (t *Tab) expectDownload(certain bool) {
	for _, w := range t.watches {
		if len(w.downloads) == 0 && !t.browser.borrowed {
			w.download = expectation{at: time.Now(), certain: certain && t.number.Load() != 0}
		}
	}
}

// observe begins a Watch without touching the page.
func (t *Tab) observe(options WatchOptions) *Watch {
	options.Timers = cmp.Or(options.Timers, time.Second)
	w := &Watch{tab: t, options: options, began: time.Now()}
	t.browser.update(func() {
		w.id, w.start, t.watches = t.browser.counters.serial.Add(1), t.main.doc, append(t.watches, w)
		w.traffic = t.network.Open()
	})
	return w
}

// Watch begins to observe the tab. Call it before the action, and close it afterwards.
func (t *Tab) Watch(ctx context.Context, options WatchOptions) (*Watch, error) {
	w := t.observe(options)
	open := locked(t.browser, func() (ids []int64) {
		for _, other := range t.watches {
			ids = append(ids, other.id)
		}
		return ids
	})
	_, _, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (struct{}, error) {
		return struct{}{}, f.unlessLeaving(ctx, func(ctx context.Context) error {
			return f.Call(ctx, js.WatchBegin(w.id, !options.NoText, open), nil)
		})
	})
	if err != nil && !errors.Is(err, ErrNavigated) {
		w.Close()
		return nil, err
	}
	return w, nil
}

// AwaitTimers changes [WatchOptions.Timers] for the next Settle.
func (w *Watch) AwaitTimers(longest time.Duration) {
	w.tab.browser.update(func() { w.options.Timers = longest })
}

// tidyAfter is how long a closed Watch stays in the page. Often the next one takes it out sooner.
const tidyAfter = 500 * time.Millisecond

// Close ends the Watch.
func (w *Watch) Close() {
	t := w.tab
	t.browser.update(func() {
		w.traffic.Close()
		t.watches = slices.DeleteFunc(t.watches, func(other *Watch) bool { return other == w })
		if len(t.watches) > 0 {
			return
		}
		if t.tidying != nil {
			t.tidying.Stop()
		}
		t.tidying = time.AfterFunc(tidyAfter, func() { t.browser.update(t.tidy) })
	})
}

// tidy stops the observers that closed Watches left in the tab's documents. It runs under the lock.
func (t *Tab) tidy() {
	if len(t.watches) > 0 {
		return
	}
	// Nobody waits for this, so it goes past the client that judges slow pages. It may arrive after the next Watch has begun.
	upTo := t.browser.counters.serial.Load()
	for _, f := range t.frames.all {
		if f.doc.core == "" {
			continue
		}
		session, end := f.session, coreCall(f.doc, js.WatchEndUpTo(upTo), true)
		monitor.Background(func(ctx context.Context) { _, _ = session.Call(ctx, "Runtime.callFunctionOn", end) })
	}
}

// changes gathers what the events have told. It runs under the lock.
func (w *Watch) changes() *Changes {
	t := w.tab
	c := &Changes{
		URL: t.main.url, NewDocument: t.main.doc != w.start, Closed: t.closed, Loading: t.main.loading != nil && !t.closed,
		Navigations: slices.Clone(w.navigations), Dialogs: slices.Clone(w.dialogs), Errors: slices.Clone(w.errors),
	}
	c.Requests, c.Messages = w.traffic.Seen()
	for _, popup := range w.popups {
		if !popup.closed {
			c.Popups = append(c.Popups, popup)
		}
	}
	for _, d := range w.downloads {
		c.Downloads = append(c.Downloads, d.Download)
	}
	return c
}
