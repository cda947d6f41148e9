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
	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/browser/internal/network"
	"github.com/readback-mcp/readback/cdp"
)

// frameTree follows a tab's frames through their navigations. Its methods run under the Browser's lock, but for load.
type frameTree struct {
	tab       *Tab
	all       []*Frame // parents before children
	attaching int      // frames in other processes that are being set up
}

func (tree *frameTree) find(id proto.PageFrameID) *Frame {
	for _, f := range tree.all {
		if f.id == id {
			return f
		}
	}
	return nil
}

// reported returns the frame that a session has reported, adding it if it is new.
func (tree *frameTree) reported(s *cdp.Session, id, parentID proto.PageFrameID) *Frame {
	if f := tree.find(id); f != nil {
		return f
	}
	parent := tree.find(parentID)
	if parent == nil {
		return nil
	}
	f := &Frame{tab: tree.tab, id: id, parent: parent, session: s, url: "about:blank"}
	tree.replaceDocument(f)
	tree.all = append(tree.all, f)
	return f
}

// load learns of the frames that a session had before we listened.
func (tree *frameTree) load(ctx context.Context, s *cdp.Session) error {
	got, err := proto.PageGetFrameTree{}.Call(client{ctx: ctx, session: s})
	if err != nil {
		return err
	}
	var add func(node *proto.PageFrameTree)
	add = func(node *proto.PageFrameTree) {
		f := tree.reported(s, node.Frame.ID, node.Frame.ParentID)
		if f != nil && (f.url == "" || f.url == "about:blank") && node.Frame.URL != ":" {
			f.url = cmp.Or(node.Frame.URL+node.Frame.URLFragment, "about:blank")
		}
		for _, child := range node.ChildFrames {
			add(child)
		}
	}
	tree.tab.browser.update(func() { add(got.FrameTree) })
	return nil
}

// replaceDocument makes the refs, frames and requests of the frame's document things of the past.
func (tree *frameTree) replaceDocument(f *Frame) {
	f.doc = tree.tab.browser.newDocument()
	for _, child := range slices.Clone(tree.all) {
		if child.parent == f {
			tree.remove(child)
		}
	}
	tree.tab.network.Abandon(f.id, f.loading)
}

func (tree *frameTree) remove(f *Frame) {
	f.removed, f.loading = true, nil
	tree.replaceDocument(f)
	tree.all = slices.DeleteFunc(tree.all, func(other *Frame) bool { return other == f })
}

func (tree *frameTree) onDetached(e *proto.PageFrameDetached) {
	// A swap moves the frame to another process, whose session reports the rest.
	if f := tree.find(e.FrameID); f != nil && f != tree.tab.main && e.Reason != proto.PageFrameDetachedReasonSwap {
		tree.remove(f)
	}
}

func (tree *frameTree) onNavigationRequested(e *proto.PageFrameRequestedNavigation) {
	if f := tree.find(e.FrameID); f != nil && e.Disposition == proto.PageClientNavigationDispositionCurrentTab {
		f.requested = time.Now()
	} else if e.Disposition != proto.PageClientNavigationDispositionCurrentTab {
		tree.tab.expectPopup()
	}
}

func (tree *frameTree) onDeparture(x *network.Exchange) {
	if f := tree.find(x.Frame); f != nil {
		f.loading, f.requested = x, time.Time{}
	}
}

// onAborted ends a navigation that brings no document. Often it has become a download.
func (tree *frameTree) onAborted(x *network.Exchange) {
	f := tree.find(x.Frame)
	if f == nil || f.loading != x {
		return
	}
	f.loading = nil
	tree.tab.stalls++
	if disposition := x.Header.Get("Content-Disposition"); disposition != "" || x.Status == http.StatusOK {
		tree.tab.expectDownload(x.Status == http.StatusOK && strings.HasPrefix(disposition, "attachment"))
	}
}

func (tree *frameTree) onStoppedLoading(e *proto.PageFrameStoppedLoading) {
	if f := tree.find(e.FrameID); f != nil && f.loading != nil && !f.loading.Pending {
		f.loading = nil
		tree.tab.stalls++
	}
}

func (tree *frameTree) onNavigated(s *cdp.Session, e *proto.PageFrameNavigated) {
	t := tree.tab
	f := tree.reported(s, e.Frame.ID, e.Frame.ParentID)
	if f == nil {
		return
	}
	f.session, f.url = s, cmp.Or(e.Frame.UnreachableURL, e.Frame.URL+e.Frame.URLFragment)
	tree.replaceDocument(f)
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
	tree.noteNavigation(navigation)
	if e.Type == proto.PageNavigationTypeBackForwardCacheRestore {
		monitor.Background(func(ctx context.Context) { _ = tree.load(ctx, s) })
	}
}

func (tree *frameTree) onNavigatedWithin(e *proto.PageNavigatedWithinDocument) {
	f := tree.find(e.FrameID)
	if f == nil {
		return
	}
	f.requested = time.Time{}
	if f.url != e.URL {
		f.url = e.URL
		tree.noteNavigation(Navigation{URL: e.URL, SameDocument: true, MainFrame: f == tree.tab.main})
	}
}

func (tree *frameTree) noteNavigation(navigation Navigation) {
	for _, w := range tree.tab.watches {
		w.navigations = bound.Append(w.navigations, navigation)
	}
}

// awaitsServer reports whether something outside the page keeps a session from answering.
func (tree *frameTree) awaitsServer(s *cdp.Session) bool {
	return tree.tab.dialogOpen || slices.ContainsFunc(tree.all, func(f *Frame) bool {
		return f.session == s && f.loading != nil && (f.parent == nil || f.parent.session != s)
	})
}

// onChildDetached hands a frame back to its parent's process, where it either
// goes on or is reported as removed.
func (tree *frameTree) onChildDetached(e *proto.TargetDetachedFromTarget) {
	for _, f := range slices.Clone(tree.all) {
		if f.session.ID() == e.SessionID && f.parent != nil && f.parent.session != f.session {
			f.session = f.parent.session
			tree.replaceDocument(f)
		}
	}
}

func (tree *frameTree) onCrashed(s *cdp.Session) {
	if s == tree.tab.session {
		tree.tab.die(ErrCrashed)
		return
	}
	for _, f := range slices.Clone(tree.all) {
		if f.session == s {
			tree.remove(f)
		}
	}
}
