package browser

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/console"
	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/browser/internal/network"
	"github.com/readback-mcp/readback/browser/page"
	"github.com/readback-mcp/readback/cdp"
)

// Tab is one page with its frames.
type Tab struct {
	browser   *Browser
	target    proto.TargetTargetID
	session   *cdp.Session
	main      *Frame
	number    atomic.Int64    // 0 for a side tab
	life      context.Context // ends when the tab crashes or is closed
	die       context.CancelCauseFunc
	preparing chan struct{}
	openedAt  time.Time

	// Guarded by the Browser's lock.
	prepared           bool
	attended           bool // a person answers its dialogs and file choosers
	handedOver         bool // and does so even during a Watch
	ownWindow          bool // no other tab is known to share its window
	closed             bool
	hung               bool
	dialogOpen         bool
	stalls             int // counts the ends of waits that explain why a page did not answer
	ownWork            int // counts the signs that a script of ours keeps the page busy
	frames             frameTree
	gates              []*Gate
	watches            []*Watch
	tidying            *time.Timer
	marks              map[string]bool
	preloaded          []*page.Script
	answer             *Dialog
	answerFor          *document
	unseen             Unseen
	chooser            *fileChooser
	dragged            *proto.InputDragData
	inputAt            time.Time
	typed              []string
	family             *family
	inherited          string          // the origin of its first, empty document
	hadSecret, hadEval map[string]bool // every origin that it marked in a family
	copying            copying
	webMCP             webMCP
	console            *console.Log
	network            *network.Observer
}

func (b *Browser) newTab(e *proto.TargetAttachedToTarget) *Tab {
	t := &Tab{
		browser: b, target: e.TargetInfo.TargetID, preparing: make(chan struct{}, 1), attended: b.options.DefaultContext, openedAt: time.Now(),
		family: newFamily(), hadSecret: map[string]bool{}, hadEval: map[string]bool{},
		marks: map[string]bool{},
	}
	t.life, t.die = context.WithCancelCause(context.Background())
	t.startLogs()
	t.session = attacher{t}.listen(e.SessionID, b.root)
	t.main = &Frame{tab: t, id: proto.PageFrameID(t.target), session: t.session, url: e.TargetInfo.URL}
	t.frames = frameTree{tab: t, all: []*Frame{t.main}}
	t.frames.replaceDocument(t.main)
	return t
}

// Browser returns the Browser that the tab belongs to.
func (t *Tab) Browser() *Browser { return t.browser }

// URL returns the address of the tab's page.
func (t *Tab) URL() string { return t.main.URL() }

// Loading reports whether the tab is waiting for a server to send its next page.
// Until then Chrome holds back every call to the page.
func (t *Tab) Loading() bool { return locked(t.browser, func() bool { return t.main.loading != nil }) }

// Title returns the tab's title as Chrome shows it. It works on a frozen page too.
func (t *Tab) Title(ctx context.Context) (string, error) {
	got, err := proto.TargetGetTargetInfo{TargetID: t.target}.Call(t.browser.client(ctx))
	if mentions(err, "No target with given id") {
		return "", ErrTabClosed
	} else if err != nil {
		return "", err
	}
	t.browser.update(func() {
		if !t.prepared {
			t.main.url = got.TargetInfo.URL
		}
	})
	return got.TargetInfo.Title, nil
}

// Err says why the tab should be replaced with [Browser.Reopen]: it is closed,
// crashed or was found looping, or the browser is gone. It is nil for a sound tab.
func (t *Tab) Err() error {
	select {
	case <-t.browser.bus.Done():
		return t.browser.gone()
	default:
	}
	return locked(t.browser, func() error {
		switch {
		case t.closed:
			return ErrTabClosed
		case t.life.Err() != nil:
			return context.Cause(t.life)
		case t.hung:
			return ErrUnresponsive
		}
		return nil
	})
}

// Close closes the tab without asking the page. A tab from [FromPage] is only let go of.
func (t *Tab) Close(ctx context.Context) error {
	b := t.browser
	if b.borrowed {
		return b.Close(ctx)
	}
	if errors.Is(t.Err(), ErrTabClosed) {
		return nil
	}
	_, err := proto.TargetCloseTarget{TargetID: t.target}.Call(b.client(ctx))
	if err != nil && !mentions(err, "No target with given id") {
		return err
	}
	return b.await(ctx, func() bool { return t.closed })
}

// keepInFront raises a tab that may be behind another in its window, until ctx
// ends. Chrome takes no picture of such a tab, and never says so.
func (t *Tab) keepInFront(ctx context.Context) {
	for monitor.Pause(ctx, 300*time.Millisecond) == nil && locked(t.browser, func() bool { return !t.ownWindow }) {
		_, _ = t.session.Call(ctx, "Page.bringToFront", nil) // the picture fails for the same reason
	}
}

// discard closes a side tab without waiting. Nobody else knows of it, so it tries twice.
func (t *Tab) discard() {
	monitor.Background(func(ctx context.Context) {
		if t.Close(ctx) != nil {
			_ = t.Close(ctx)
		}
	})
}

// Attend raises the tab's window and leaves its dialogs and file choosers to a
// person, until the returned function is called.
func (t *Tab) Attend(ctx context.Context) (end func(), err error) {
	b := t.browser
	was := locked(b, func() bool { return t.attended })
	set := func(ctx context.Context, attended bool) error {
		b.update(func() { t.attended = attended })
		return proto.PageSetInterceptFileChooserDialog{Enabled: !attended}.Call(t.client(ctx))
	}
	b.update(func() { t.handedOver = true })
	end = func() {
		b.update(func() { t.handedOver = false })
		monitor.Background(func(ctx context.Context) { _ = set(ctx, was) })
	}
	if err = set(ctx, true); err == nil {
		err = proto.PageBringToFront{}.Call(t.client(ctx))
	}
	if err != nil {
		end()
		return nil, err
	}
	return end, nil
}

// input sends Input commands. That they close the tab is no error.
func (t *Tab) input(ctx context.Context, events ...proto.Request) error {
	if t.life.Err() != nil {
		return context.Cause(t.life)
	}
	stamp := func() { t.inputAt = time.Now() }
	t.browser.update(func() {
		stamp()
		t.main.doc.touched = true
	})
	defer t.browser.update(stamp)
	if err := t.client(ctx).pipeline(events...); !errors.Is(err, ErrTabClosed) {
		return err
	}
	return nil
}

func (t *Tab) noteInput() { t.browser.update(func() { t.inputAt = time.Now() }) }
