package browser

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/browser/internal/network"
	"github.com/readback-mcp/readback/cdp"
)

// Frame is a tab's main document or an iframe, of any origin. It lasts over navigations.
type Frame struct {
	tab    *Tab
	id     proto.PageFrameID
	parent *Frame

	// Guarded by the Browser's lock.
	session   *cdp.Session
	url       string
	doc       *document
	removed   bool
	requested time.Time         // when the page asked for a navigation that has not started yet
	loading   *network.Exchange // the navigation that has started and not committed
	loaded    *network.Exchange // the request that brought the document
	errorPage bool              // the document is Chrome's own
	failure   error             // why, unless the server answered
}

// Point is a position in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Main returns the tab's main frame.
func (t *Tab) Main() *Frame { return t.main }

// Frames returns the main frame and then the others, parents before children.
func (t *Tab) Frames() []*Frame {
	return locked(t.browser, func() []*Frame { return slices.Clone(t.frames) })
}

// Tab returns the tab that shows the frame.
func (f *Frame) Tab() *Tab { return f.tab }

// Parent returns the frame that holds this one; nil for the main frame.
func (f *Frame) Parent() *Frame { return f.parent }

// URL returns the address of the frame's document.
func (f *Frame) URL() string { return locked(f.tab.browser, func() string { return f.url }) }

// Owner returns the iframe element that shows the frame; nil for the main frame.
func (f *Frame) Owner(ctx context.Context) (*Element, error) {
	if f.parent == nil {
		return nil, nil
	}
	doc := f.document()
	if owner := locked(f.tab.browser, func() *Element { return doc.owner }); owner != nil {
		return owner, nil
	}
	node, err := proto.DOMGetFrameOwner{FrameID: f.id}.Call(f.parent.client(ctx))
	if mentions(err, "Frame with the given id") {
		return nil, ErrNavigated
	} else if err != nil {
		return nil, err
	}
	owner, err := f.parent.adopt(ctx, node.BackendNodeID)
	f.tab.browser.update(func() { doc.owner = owner })
	return owner, err
}

type frameBox struct {
	Point
	Scale float64
}

func (f *Frame) box(ctx context.Context) (box frameBox, err error) {
	owner, err := f.Owner(ctx)
	if err == nil {
		err = owner.Call(ctx, js.InputFrameBox(), &box)
	}
	return box, err
}

// frameOf returns the frame that an element shows, or nil if it is no iframe.
func (t *Tab) frameOf(ctx context.Context, el *Element) *Frame {
	for _, f := range t.Frames() {
		if f.parent != el.Frame {
			continue
		}
		if owner, err := f.Owner(ctx); err == nil && owner.Ref == el.Ref {
			return f
		}
	}
	return nil
}

func (t *Tab) frame(id proto.PageFrameID) *Frame {
	for _, f := range t.frames {
		if f.id == id {
			return f
		}
	}
	return nil
}

// frameIn returns the frame that a session has reported, adding it if it is new.
func (t *Tab) frameIn(s *cdp.Session, id, parentID proto.PageFrameID) *Frame {
	if f := t.frame(id); f != nil {
		return f
	}
	parent := t.frame(parentID)
	if parent == nil {
		return nil
	}
	f := &Frame{tab: t, id: id, parent: parent, session: s, url: "about:blank"}
	t.replaceDocument(f)
	t.frames = append(t.frames, f)
	return f
}

// loadFrames learns of the frames that a session had before we listened.
func (t *Tab) loadFrames(ctx context.Context, s *cdp.Session) error {
	got, err := proto.PageGetFrameTree{}.Call(client{ctx: ctx, session: s})
	if err != nil {
		return err
	}
	var add func(tree *proto.PageFrameTree)
	add = func(tree *proto.PageFrameTree) {
		f := t.frameIn(s, tree.Frame.ID, tree.Frame.ParentID)
		if f != nil && (f.url == "" || f.url == "about:blank") && tree.Frame.URL != ":" {
			f.url = cmp.Or(tree.Frame.URL+tree.Frame.URLFragment, "about:blank")
		}
		for _, child := range tree.ChildFrames {
			add(child)
		}
	}
	t.browser.update(func() { add(got.FrameTree) })
	return nil
}

// replaceDocument makes the refs, frames and requests of the frame's document things of the past.
func (t *Tab) replaceDocument(f *Frame) {
	f.doc = t.browser.newDocument()
	for _, child := range slices.Clone(t.frames) {
		if child.parent == f {
			t.removeFrame(child)
		}
	}
	t.network.Abandon(f.id, f.loading)
}

func (t *Tab) removeFrame(f *Frame) {
	f.removed, f.loading = true, nil
	t.replaceDocument(f)
	t.frames = slices.DeleteFunc(t.frames, func(other *Frame) bool { return other == f })
}

func (t *Tab) onFrameDetached(e *proto.PageFrameDetached) {
	// A swap moves the frame to another process, whose session reports the rest.
	if f := t.frame(e.FrameID); f != nil && f != t.main && e.Reason != proto.PageFrameDetachedReasonSwap {
		t.removeFrame(f)
	}
}

func (t *Tab) onNavigationRequested(e *proto.PageFrameRequestedNavigation) {
	if f := t.frame(e.FrameID); f != nil && e.Disposition == proto.PageClientNavigationDispositionCurrentTab {
		f.requested = time.Now()
	} else if e.Disposition != proto.PageClientNavigationDispositionCurrentTab {
		t.expectPopup()
	}
}

func (t *Tab) onDeparture(x *network.Exchange) {
	if f := t.frame(x.Frame); f != nil {
		f.loading, f.requested = x, time.Time{}
	}
}

// onAborted ends a navigation that brings no document. Often it has become a download.
func (t *Tab) onAborted(x *network.Exchange) {
	f := t.frame(x.Frame)
	if f == nil || f.loading != x {
		return
	}
	f.loading = nil
	t.stalls++
	if disposition := x.Header.Get("Content-Disposition"); disposition != "" || x.Status == http.StatusOK {
		t.expectDownload(x.Status == http.StatusOK && strings.HasPrefix(disposition, "attachment"))
	}
}

func (t *Tab) onStoppedLoading(e *proto.PageFrameStoppedLoading) {
	if f := t.frame(e.FrameID); f != nil && f.loading != nil && !f.loading.Pending {
		f.loading = nil
		t.stalls++
	}
}

func (t *Tab) onNavigated(s *cdp.Session, e *proto.PageFrameNavigated) {
	f := t.frameIn(s, e.Frame.ID, e.Frame.ParentID)
	if f == nil {
		return
	}
	f.session, f.url = s, cmp.Or(e.Frame.UnreachableURL, e.Frame.URL+e.Frame.URLFragment)
	t.replaceDocument(f)
	t.forgetMarks(f, e.Type == proto.PageNavigationTypeBackForwardCacheRestore)
	t.stalls++
	navigation := Navigation{URL: f.url, Method: "GET", MainFrame: f == t.main}
	f.loaded, f.failure, f.errorPage = nil, nil, e.Frame.UnreachableURL != ""
	if x := f.loading; x != nil && (x.ID == string(e.Frame.LoaderID) || !x.Pending) {
		navigation.Method, navigation.Status, navigation.Redirects = x.LastMethod, x.Status, x.Redirects
		f.loaded, f.loading = x, nil
	}
	// An HTTP error with an empty body also brings Chrome's error page, but the server did answer.
	if f.errorPage && navigation.Status < 400 {
		f.failure = &NavigationError{URL: f.url, Reason: "net::ERR_FAILED"}
		if f.loaded != nil {
			f.failure = failureOf(f.loaded)
		}
	}
	navigation.Err, f.requested = f.failure, time.Time{}
	if f == t.main {
		t.hung = false
		t.network.ForgetPolls()
		if origin := originOf(f.url); origin != "" && !f.errorPage && t.number.Load() != 0 && len(t.browser.origins) < maxOrigins {
			t.browser.origins[origin] = true
		}
	}
	t.noteNavigation(navigation)
	if e.Type == proto.PageNavigationTypeBackForwardCacheRestore {
		monitor.Background(func(ctx context.Context) { _ = t.loadFrames(ctx, s) })
	}
}

func (t *Tab) onNavigatedWithin(e *proto.PageNavigatedWithinDocument) {
	f := t.frame(e.FrameID)
	if f == nil {
		return
	}
	f.requested = time.Time{}
	if f.url != e.URL {
		f.url = e.URL
		t.noteNavigation(Navigation{URL: e.URL, SameDocument: true, MainFrame: f == t.main})
	}
}

func (t *Tab) noteNavigation(navigation Navigation) {
	for _, w := range t.watches {
		w.navigations = bound.Append(w.navigations, navigation)
	}
}

// startLimit is how long a navigation or popup that a page asked for may take to
// start. Some never do: a mailto: link, a popup that is blocked.
const startLimit = time.Second

// navigating reports whether the frame is on its way to another document.
func (f *Frame) navigating() bool {
	return f.loading != nil || time.Since(f.requested) < startLimit
}

// awaitsServer reports whether something outside the page keeps a session from answering.
func (t *Tab) awaitsServer(s *cdp.Session) bool {
	return t.dialogOpen || slices.ContainsFunc(t.frames, func(f *Frame) bool {
		return f.session == s && f.loading != nil && (f.parent == nil || f.parent.session != s)
	})
}

// unlessLeaving runs a call, giving up with ErrNavigated as soon as the frame
// or the tab starts for another document: Chrome would hold the call until it arrives.
func (f *Frame) unlessLeaving(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	doc := f.document()
	go func() {
		if f.tab.browser.await(ctx, func() bool { return f.doc != doc || f.loading != nil || f.tab.main.loading != nil }) == nil {
			cancel(ErrNavigated)
		}
	}()
	return call(ctx)
}

// Children returns the frames that this one holds.
func (f *Frame) Children() []*Frame {
	return slices.DeleteFunc(f.Tab().Frames(), func(other *Frame) bool { return other.Parent() != f })
}

// Protocol returns a client for commands that this package has no method for. They fail, and do not hang, if the page does.
func (f *Frame) Protocol(ctx context.Context) proto.Client { return f.client(ctx) }
