package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser/internal/js"
)

const (
	defaultSettleLimit = 3 * time.Second
	// answerLimit is how long an answer to a WebSocket message is waited for.
	answerLimit = time.Second
)

// pageReport is the answer of settleWait in page/settle.js.
type pageReport struct {
	Busy, Title                         string
	Later                               float64
	Mutated, Download, Unfinished       bool
	Added, Removed, Transient, Repeated []string
	MoreAdded, MoreRemoved              int
	Routine                             []string
	NewFields                           []Description
	Reordered                           []string
	Fields                              []FieldChange
}

// Settle waits until the navigations, requests and timers that the action
// caused have ended and the page has drawn the result, then returns all that
// happened since the Watch began. Polling, analytics and endless animations
// are not waited for. Reaching the limit is no error: see Changes.Unsettled.
// A limit of 0 means 3 s, after up to 10 s for the server of a new page.
func (w *Watch) Settle(ctx context.Context, limit time.Duration) (*Changes, error) {
	t, b := w.tab, w.tab.browser
	deadline := time.Now().Add(cmp.Or(limit, defaultSettleLimit))
	var reports []pageReport
	var busy string
	serverDeadline := time.Now().Add(loadingLimit)
	for frames := 2; ; frames = 1 {
		if limit == 0 && t.Loading() {
			if err := b.awaitFor(ctx, time.Until(serverDeadline), func() bool { return t.life.Err() != nil || t.main.loading == nil }); err != nil {
				return nil, err
			}
			if time.Now().Before(serverDeadline) {
				deadline = time.Now().Add(defaultSettleLimit)
			}
		}
		if err := b.awaitFor(ctx, time.Until(deadline), func() bool { return t.life.Err() != nil || w.busy() == "" }); err != nil {
			return nil, err
		}
		before := locked(b, w.progress)
		var err error
		reports, err = w.settlePages(ctx, time.Until(deadline), frames)
		if errors.Is(err, ErrTabClosed) {
			if err := b.awaitFor(ctx, time.Second, func() bool { return t.closed }); err != nil {
				return nil, err
			}
			return locked(b, w.changes), nil
		} else if err != nil && !errors.Is(err, ErrNavigated) {
			return nil, err
		}
		if slices.ContainsFunc(reports, func(r pageReport) bool { return r.Download }) {
			b.update(func() { t.expectDownload(false) })
		}
		busy = locked(b, func() string {
			w.unfinished = len(reports) > 0 && reports[0].Unfinished
			if busy := w.busy(); busy != "" || err == nil && w.progress() == before {
				return busy
			}
			return "the page is still changing"
		})
		for _, report := range reports {
			busy = cmp.Or(busy, report.Busy)
		}
		excused := limit == 0 && t.Loading() && time.Now().Before(serverDeadline)
		if busy == "" || !time.Now().Before(deadline) && !excused {
			break
		}
	}
	return w.report(ctx, reports, busy)
}

// Await waits for a pending request to end, however it was caused, and then settles.
func (w *Watch) Await(ctx context.Context, requestID string, limit time.Duration) (*Changes, error) {
	err := w.tab.browser.awaitFor(ctx, limit, func() bool {
		return w.tab.life.Err() != nil || !slices.ContainsFunc(w.requests, func(x *exchange) bool { return x.ID == requestID && x.Pending && !x.complete })
	})
	if err != nil {
		return nil, err
	}
	if locked(w.tab.browser, func() bool {
		return slices.ContainsFunc(w.requests, func(x *exchange) bool { return x.ID == requestID && x.Status == 0 && x.Pending })
	}) {
		return w.Settle(ctx, time.Millisecond)
	}
	return w.Settle(ctx, 0)
}

func (w *Watch) settlePages(ctx context.Context, limit time.Duration, frames int) ([]pageReport, error) {
	options := map[string]any{
		"text": !w.options.NoText, "limit": max(limit, 0).Milliseconds(), "timers": w.options.Timers.Milliseconds(), "frames": frames,
		"acted": locked(w.tab.browser, func() bool { return w.tab.inputAt.After(w.began) }),
		"doubt": locked(w.tab.browser, func() bool { return slices.ContainsFunc(w.requests, w.inDoubt) }),
		// In the default context, extensions and the owner of a borrowed page run scripts too.
		"untouched": !w.tab.browser.options.DefaultContext && locked(w.tab.browser, func() bool { return !w.tab.main.doc.evaluated }),
	}
	_, reports, err := askFrames(ctx, w.tab, func(ctx context.Context, f *Frame) (report pageReport, err error) {
		err = f.unlessLeaving(ctx, func(ctx context.Context) error {
			return f.call(ctx, js.SettleWait(w.id, options), true, &report)
		})
		return report, err
	})
	return reports, err
}

// progress changes whenever something arrives that the page may yet react to.
func (w *Watch) progress() int {
	count := len(w.dialogs) + w.tab.stalls
	for _, x := range w.requests {
		if x.Caused && !x.Beacon && !x.Pending && (x.scripted() || x.Type == "Script") {
			count++
		}
	}
	if slices.ContainsFunc(w.messages, func(m SocketMessage) bool { return m.Sent }) && w.askedAt.IsZero() {
		count++
	}
	return count
}

// busy says what the events show to be under way. It runs under the lock.
func (w *Watch) busy() string {
	t := w.tab
	switch {
	case t.main.navigating():
		return "the server has not answered yet"
	case slices.ContainsFunc(w.requests, w.awaits):
		return "a request is still pending"
	case t.attaching > 0 || slices.ContainsFunc(t.frames, (*Frame).arriving):
		return "a frame is still loading"
	case time.Since(w.askedAt) < answerLimit && t.main.doc.touched:
		return "a WebSocket message has had no answer"
	case w.download.open(len(w.downloads)) || slices.ContainsFunc(w.downloads, func(d *download) bool { return d.State == downloadRunning }):
		return "a download is in progress"
	case w.popup.open(len(w.popups)) || len(w.downloads) == 0 && slices.ContainsFunc(w.popups, (*Tab).opening):
		return "a new tab is still loading"
	}
	return ""
}

// arriving reports whether a subframe is about to show a document that is worth the wait.
func (f *Frame) arriving() bool {
	return f.navigating() && (f.loading == nil || time.Since(f.loading.Started) < 2*time.Second)
}

// opening reports whether a popup has yet to arrive at its first page.
func (t *Tab) opening() bool {
	blank := t.main.url == "" || t.main.url == "about:blank"
	return t.life.Err() == nil && (t.main.navigating() || blank && (!t.prepared || time.Since(t.openedAt) < 500*time.Millisecond))
}

func (w *Watch) report(ctx context.Context, reports []pageReport, busy string) (*Changes, error) {
	b := w.tab.browser
	c := locked(b, w.changes)
	c.Unsettled = busy
	b.update(func() {
		w.tab.hung = w.tab.hung && busy != ""
		w.tab.noteHeldOpen()
	})
	for i, report := range reports {
		if i == 0 {
			c.Title = report.Title
		}
		c.Added, c.Removed = append(c.Added, report.Added...), append(c.Removed, report.Removed...)
		c.MoreAdded, c.MoreRemoved = c.MoreAdded+report.MoreAdded, c.MoreRemoved+report.MoreRemoved
		c.Transient, c.Repeated = append(c.Transient, report.Transient...), append(c.Repeated, report.Repeated...)
		c.Reordered, c.Fields = append(c.Reordered, report.Reordered...), append(c.Fields, report.Fields...)
		c.NewFields, c.Routine = append(c.NewFields, report.NewFields...), append(c.Routine, report.Routine...)
		c.Mutated = c.Mutated || report.Mutated
		c.Later = max(c.Later, time.Duration(report.Later*float64(time.Millisecond)))
	}
	if chooser := locked(b, func() *fileChooser { return w.chooser }); chooser != nil && !c.NewDocument && !c.Loading {
		var err error
		if c.FileChooser, err = chooser.frame.adopt(ctx, chooser.node); fatal(err) {
			return nil, err
		}
	}
	return c, nil
}
