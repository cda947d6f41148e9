package browser

import (
	"context"
	_ "embed"
	"fmt"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/cdp"
)

//go:embed mainworld/hook.js
var hookSource string

// onAttached takes in a page. Chrome offers us those of every context.
func (b *Browser) onAttached(e *proto.TargetAttachedToTarget) {
	info := e.TargetInfo
	if !b.options.DefaultContext && info.BrowserContextID != b.contextID || info.Subtype != "" {
		b.release(b.root, e.SessionID)
		return
	}
	t := b.newTab(e)
	b.tabs = append(b.tabs, t)
	opener := b.tabOf(info.OpenerID)
	if opener == nil && b.opening == 0 {
		opener = b.expectingPopup()
	}
	switch {
	case opener != nil && opener.number.Load() == 0:
		// A page that is only being read gets no popups.
		monitor.Background(func(ctx context.Context) {
			monitor.Insist(ctx, t.session, proto.RuntimeRunIfWaitingForDebugger{})
			_ = t.Close(ctx)
		})
		return
	case opener != nil:
		b.list(t)
		opener.adoptPopup(t, opener.frames.find(info.OpenerFrameID))
		t.attended, opener.ownWindow = opener.attended, false
		for _, w := range opener.watches {
			w.popups = append(w.popups, t)
		}
	case b.opening == 0:
		b.list(t)
	}
	// A person's own tabs are left alone until they are used.
	if !b.options.DefaultContext || opener != nil && opener.prepared {
		monitor.Background(func(ctx context.Context) { _ = t.prepare(ctx) })
	} else if e.WaitingForDebugger {
		monitor.Background(func(ctx context.Context) { monitor.Insist(ctx, t.session, proto.RuntimeRunIfWaitingForDebugger{}) })
	}
}

// release resumes a target that is not ours and lets go of it.
func (b *Browser) release(parent *cdp.Session, id proto.TargetSessionID) {
	session := b.bus.Session(id, parent)
	monitor.Background(func(ctx context.Context) {
		monitor.Insist(ctx, session, proto.RuntimeRunIfWaitingForDebugger{})
		monitor.Insist(ctx, parent, proto.TargetDetachFromTarget{SessionID: id})
	})
}

func (b *Browser) onDetached(e *proto.TargetDetachedFromTarget) {
	b.tabs = slices.DeleteFunc(b.tabs, func(t *Tab) bool {
		if t.session.ID() != e.SessionID {
			return false
		}
		t.closed = true
		t.die(ErrTabClosed)
		if b.borrowed {
			monitor.Background(func(ctx context.Context) { _ = b.Close(ctx) })
		}
		return true
	})
}

// prepare sets the tab's session up, once.
func (t *Tab) prepare(ctx context.Context) error {
	b := t.browser
	if locked(b, func() bool { return t.prepared }) {
		return nil
	}
	select {
	case t.preparing <- struct{}{}:
		defer func() { <-t.preparing }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	if locked(b, func() bool { return t.prepared }) {
		return nil
	}
	err := t.client(ctx).guard(func(ctx context.Context) error { return attacher{t}.setUp(ctx, t.session) })
	b.update(func() { t.prepared = err == nil })
	return err
}

// An attacher takes in the sessions of a tab: its own, and those of its frames and workers in other processes.
type attacher struct{ tab *Tab }

// listen registers a session of the tab: its own, or that of a frame or worker in another process.
func (a attacher) listen(id proto.TargetSessionID, parent *cdp.Session) *cdp.Session {
	t := a.tab
	b := t.browser
	var s *cdp.Session
	own := []cdp.Handler{
		on(b, func(e *proto.TargetAttachedToTarget) { a.onChildAttached(s, e) }),
		on(b, t.frames.onChildDetached),
		on(b, func(*proto.InspectorTargetCrashed) { t.frames.onCrashed(s) }),
		on(b, func(e *proto.PageFrameAttached) { t.frames.reported(s, e.FrameID, e.ParentFrameID) }),
		on(b, func(e *proto.PageFrameNavigated) { t.frames.onNavigated(s, e) }),
		on(b, t.frames.onDetached),
		on(b, t.frames.onNavigationRequested),
		on(b, t.frames.onNavigatedWithin),
		on(b, t.frames.onStoppedLoading),
		on(b, func(e *proto.PageJavascriptDialogOpening) { t.onDialog(s, e) }),
		on(b, func(*proto.PageJavascriptDialogClosed) { t.dialogOpen = false; t.stalls++ }),
		on(b, t.onFileChooser),
		on(b, t.onWindowOpen),
		on(b, func(e *proto.InputDragIntercepted) { t.dragged = e.Data }),
		on(b, t.onBinding),
		on(b, func(e *toolsAdded) { t.webMCP.onToolsAdded(t.main.id, e) }),
		on(b, t.webMCP.onToolResponded),
		on(b, func(e *proto.FetchRequestPaused) { interceptor{t}.onPaused(s, e) }),
		on(b, func(e *proto.FetchAuthRequired) { interceptor{t}.onAuthRequired(s, e) }),
	}
	s = b.bus.Session(id, parent, slices.Concat(own, t.console.Handlers(b.state), t.network.Handlers(func() *cdp.Session { return s }))...)
	return s
}

// setUp enables what we listen to in a page or frame, then lets it run. A
// paused target answers nothing before it runs, so all goes out at once.
func (a attacher) setUp(ctx context.Context, s *cdp.Session) error {
	t := a.tab
	b := t.browser
	total, each := 32<<20, 8<<20
	commands := append(b.interception(),
		proto.PageEnable{},
		proto.RuntimeEnable{},
		proto.LogEnable{},
		proto.NetworkEnable{MaxTotalBufferSize: &total, MaxResourceBufferSize: &each},
		proto.RuntimeAddBinding{Name: "readbackMark", ExecutionContextName: b.secret},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: fmt.Sprintf("(() => {%s\ninstallHook(%q)})()", hookSource, b.secret+"-hook"), RunImmediately: true},
		proto.PageSetInterceptFileChooserDialog{Enabled: !locked(b, func() bool { return t.attended })},
		proto.EmulationSetFocusEmulationEnabled{Enabled: true},
		proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true},
	)
	commands = slices.Concat(commands, b.watchClipboard(), b.watchBlobs(), b.placing(s == t.session), []proto.Request{proto.RuntimeRunIfWaitingForDebugger{}})
	if err := unlessPlaced(s.Pipeline(ctx, commands...)); err != nil {
		return err
	}
	return t.frames.load(ctx, s)
}

func (a attacher) onChildAttached(parent *cdp.Session, e *proto.TargetAttachedToTarget) {
	t := a.tab
	switch e.TargetInfo.Type {
	case "iframe":
		s := a.listen(e.SessionID, parent)
		if f := t.frames.find(proto.PageFrameID(e.TargetInfo.TargetID)); f != nil {
			f.session = s
			t.frames.replaceDocument(f)
		}
		t.frames.attaching++
		monitor.Background(func(ctx context.Context) {
			defer t.browser.update(func() { t.frames.attaching-- })
			if a.setUp(ctx, s) != nil {
				_ = a.setUp(ctx, s) // the frame stays paused or unseen otherwise
			}
		})
	case "worker":
		s := a.listen(e.SessionID, parent)
		monitor.Background(func(ctx context.Context) {
			_ = s.Pipeline(ctx, proto.NetworkEnable{}, proto.RuntimeRunIfWaitingForDebugger{})
		})
	default:
		t.browser.release(parent, e.SessionID)
	}
}
