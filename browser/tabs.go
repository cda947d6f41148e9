package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/monitor"
)

// NewTab opens an empty tab.
func (b *Browser) NewTab(ctx context.Context) (*Tab, error) {
	t, err := b.openTab(ctx)
	if err != nil {
		return nil, err
	}
	b.update(func() { b.list(t) })
	return t, nil
}

// Reopen opens an empty tab under the id of one that is lost or stuck, which it
// closes. The old tab may belong to the Browser given as Options.After.
func (b *Browser) Reopen(ctx context.Context, old *Tab) (*Tab, error) {
	if err := old.Close(ctx); err != nil && !fatal(err) {
		return nil, err
	}
	t, err := b.openTab(ctx)
	if err != nil {
		return nil, err
	}
	number := old.number.Load()
	b.update(func() { t.number.Store(number) })
	return t, nil
}

// openTab opens a tab that Tabs does not list.
func (b *Browser) openTab(ctx context.Context) (*Tab, error) {
	t, err := b.createTab(ctx)
	if errors.Is(err, ErrCrashed) {
		// Chrome keeps a spare renderer, which may have died together with the last tab's.
		return b.createTab(ctx)
	}
	return t, err
}

func (b *Browser) createTab(ctx context.Context) (*Tab, error) {
	b.update(func() { b.opening++ })
	defer b.update(func() { b.opening-- })
	// A tab behind another one gets no frames, which stalls input; so each has a window.
	// In a Chrome that a person can see, that window must not take their focus.
	// Once asked for, the tab is waited for even if ctx ends: otherwise nobody could close it.
	creating, cancel := context.WithTimeout(context.WithoutCancel(ctx), monitor.BackgroundLimit)
	defer cancel()
	created, err := proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: b.contextID, NewWindow: true, Background: true}.Call(b.client(creating))
	if err != nil {
		return nil, err
	}
	t, err := b.awaitNewTab(creating, created.TargetID)
	if err == nil {
		b.update(func() { t.attended, t.ownWindow = false, true })
		err = t.prepare(ctx)
	}
	if err != nil {
		_, _ = proto.TargetCloseTarget{TargetID: created.TargetID}.Call(b.client(creating))
		return nil, err
	}
	return t, nil
}

func (b *Browser) awaitTab(ctx context.Context, id proto.TargetTargetID) (t *Tab, err error) {
	err = b.await(ctx, func() bool { t = b.tabOf(id); return t != nil })
	return t, err
}

func (b *Browser) tabOf(id proto.TargetTargetID) *Tab {
	for _, t := range b.tabs {
		if t.target == id {
			return t
		}
	}
	return nil
}

func (b *Browser) list(t *Tab) {
	if t.number.Load() == 0 {
		t.number.Store(b.counters.tabs.Add(1))
	}
}

// Tabs returns the open tabs, oldest first.
func (b *Browser) Tabs() []*Tab {
	tabs := locked(b, func() []*Tab {
		return slices.DeleteFunc(slices.Clone(b.tabs), func(t *Tab) bool { return t.number.Load() == 0 })
	})
	slices.SortFunc(tabs, func(x, y *Tab) int { return cmp.Compare(x.number.Load(), y.number.Load()) })
	return tabs
}

// Tab returns the open tab with that id, or nil.
func (b *Browser) Tab(id string) *Tab {
	for _, t := range b.Tabs() {
		if t.ID() == id {
			return t
		}
	}
	return nil
}

// ID returns the tab's name, such as "t1".
func (t *Tab) ID() string { return "t" + strconv.FormatInt(t.number.Load(), 10) }
