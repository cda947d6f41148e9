package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/internal/network"
	"github.com/readback-mcp/readback/browser/internal/settle"
)

// pageReport is the answer of settleWait in page/settle.js.
type pageReport struct {
	Busy, Title                         string
	Later                               float64
	Mutated, Download, Unfinished       bool
	Added, Removed, Transient, Repeated []string
	MoreAdded, MoreRemoved              int
	MoreFields, MoreNewFields           int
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
	var reports []pageReport
	ask := func(ctx context.Context, limit time.Duration, frames int) (busy string, err error) {
		if reports, err = w.askPages(ctx, limit, frames); errors.Is(err, ErrNavigated) {
			err = settle.ErrLeft
		}
		b.update(func() { busy = w.heed(reports) })
		return busy, err
	}
	busy, err := settle.Tab{Monitor: b.state, Activity: w.activity, Ask: ask}.Wait(ctx, limit)
	if errors.Is(err, ErrTabClosed) {
		if err := b.awaitFor(ctx, time.Second, func() bool { return t.closed }); err != nil {
			return nil, err
		}
		return locked(b, w.changes), nil
	} else if err != nil {
		return nil, err
	}
	return w.report(ctx, reports, busy)
}

// Await waits for a pending request to end, however it was caused, and then settles.
func (w *Watch) Await(ctx context.Context, requestID string, limit time.Duration) (*Changes, error) {
	b := w.tab.browser
	awaited := func(x *network.Exchange) bool { return x.ID == requestID && x.Awaited() }
	if err := b.awaitFor(ctx, limit, func() bool { return w.tab.life.Err() != nil || w.traffic.Find(awaited) == nil }); err != nil {
		return nil, err
	}
	unanswered := func(x *network.Exchange) bool { return x.ID == requestID && x.Status == 0 && x.Pending }
	if locked(b, func() bool { return w.traffic.Find(unanswered) != nil }) {
		return w.Settle(ctx, time.Millisecond)
	}
	return w.Settle(ctx, 0)
}

func (w *Watch) askPages(ctx context.Context, limit time.Duration, frames int) ([]pageReport, error) {
	t := w.tab
	options := locked(t.browser, func() js.SettleOptions {
		return js.SettleOptions{
			Text: !w.options.NoText, Limit: max(limit, 0).Milliseconds(), Timers: w.options.Timers.Milliseconds(), Frames: frames,
			Acted: t.inputAt.After(w.began), Doubt: w.traffic.InDoubt(),
			// In the default context, extensions and the owner of a borrowed page run scripts too.
			Untouched: !t.browser.options.DefaultContext && !t.main.doc.evaluated,
		}
	})
	_, reports, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (report pageReport, err error) {
		err = f.unlessLeaving(ctx, func(ctx context.Context) error {
			return f.call(ctx, js.SettleWait(w.id, options), true, &report)
		})
		return report, err
	})
	return reports, err
}

// heed takes in what the documents expect to come, and returns what keeps one busy. It runs under the lock.
func (w *Watch) heed(reports []pageReport) (busy string) {
	w.traffic.Unfinished = len(reports) > 0 && reports[0].Unfinished
	for _, report := range reports {
		if report.Download {
			w.tab.expectDownload(false)
		}
		busy = cmp.Or(busy, report.Busy)
	}
	return busy
}

// activity runs under the lock.
func (w *Watch) activity() settle.Activity {
	t := w.tab
	return settle.Activity{
		Dead: t.life.Err() != nil, Loading: t.main.loading != nil, Navigating: t.main.navigating(),
		Request: w.traffic.AwaitsRequest(), Message: w.traffic.AwaitsMessage(),
		Frame:    t.frames.attaching > 0 || slices.ContainsFunc(t.frames.all, (*Frame).arriving),
		Download: w.download.open(len(w.downloads)) || slices.ContainsFunc(w.downloads, func(d *transfer) bool { return d.State == downloadRunning }),
		Popup:    w.popup.open(len(w.popups)) || len(w.downloads) == 0 && slices.ContainsFunc(w.popups, (*Tab).opening),
		Arrivals: len(w.dialogs) + t.stalls + w.traffic.Arrivals(),
	}
}

// arriving reports whether a subframe is about to show a document that is worth the wait.
func (f *Frame) arriving() bool {
	return f.navigating() && (f.loading == nil || time.Since(f.loading.Started) < 2*time.Second)
}

// opening reports whether a popup has yet to arrive at its first page.
func (t *Tab) opening() bool {
	blank := t.main.url == "" || t.main.url == "about:blank"
	young := !t.prepared || time.Since(t.openedAt) < 500*time.Millisecond
	return t.life.Err() == nil && (t.main.navigating() || blank && young)
}

func (w *Watch) report(ctx context.Context, reports []pageReport, busy string) (*Changes, error) {
	b := w.tab.browser
	c := locked(b, w.changes)
	c.Unsettled = busy
	b.update(func() {
		w.tab.hung = w.tab.hung && busy != ""
		w.tab.network.NoteHeldOpen()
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
		c.MoreFields, c.MoreNewFields = c.MoreFields+report.MoreFields, c.MoreNewFields+report.MoreNewFields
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
