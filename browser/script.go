package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/console"
	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/browser/page"
)

// install makes sure that the core script, and script unless it is nil, have run in the document.
func (f *Frame) install(ctx context.Context, doc *document, script *page.Script) error {
	select {
	case doc.installing <- struct{}{}:
		defer func() { <-doc.installing }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	if doc.contextID == 0 {
		if err := f.enter(ctx, doc); err != nil {
			return err
		}
	}
	for _, s := range []*page.Script{page.Core, script} {
		if s == nil || doc.installed[s] {
			continue
		}
		if err := f.load(ctx, doc, s); err != nil {
			return err
		}
	}
	if f.document() != doc {
		return ErrNavigated
	}
	return nil
}

// enter finds the document's isolated world, in which the tab's scripts have usually run already.
func (f *Frame) enter(ctx context.Context, doc *document) error {
	b := f.tab.browser
	world, err := proto.PageCreateIsolatedWorld{FrameID: f.id, WorldName: b.secret}.Call(f.client(ctx))
	if err != nil {
		return err
	}
	doc.contextID = world.ExecutionContextID
	_, err = f.probe(ctx, doc, locked(b, func() []*page.Script { return f.tab.preloaded })...)
	return err
}

// probe reports whether all the scripts have run in the document, and notes it if so.
func (f *Frame) probe(ctx context.Context, doc *document, scripts ...*page.Script) (bool, error) {
	if len(scripts) == 0 {
		return false, nil
	}
	var flags strings.Builder
	for _, s := range scripts {
		flags.WriteString(s.Exports() + " && ")
	}
	core, err := f.evaluate(ctx, doc, flags.String()+page.Core.Exports())
	if core == "" {
		return false, err
	}
	for _, s := range scripts {
		doc.installed[s] = true
	}
	f.tab.browser.update(func() { doc.core = cmp.Or(doc.core, core) })
	return true, nil
}

// load runs a script in the document. It may have run unnoted, in a call that
// was given up or before a page was cached, and is then not sent again.
func (f *Frame) load(ctx context.Context, doc *document, s *page.Script) error {
	if ran, err := f.probe(ctx, doc, s); ran || err != nil {
		return err
	}
	b := f.tab.browser
	source, err := b.sourceOf(s)
	if err != nil {
		return err
	}
	core, err := f.evaluate(ctx, doc, source)
	if err != nil {
		return err
	}
	doc.installed[s] = true
	b.update(func() { doc.core = cmp.Or(doc.core, core) })
	// A frame with a process of its own seldom shows a second document.
	if f != f.tab.main || !f.tab.adopts(s) {
		return nil
	}
	_, err = proto.PageAddScriptToEvaluateOnNewDocument{Source: source, WorldName: b.secret}.Call(f.tab.client(ctx))
	return err
}

// sourceOf returns an expression that runs the script and gives the core's exports. Every other script needs the core first.
func (b *Browser) sourceOf(s *page.Script) (string, error) {
	source, err := s.Source()
	if s != page.Core {
		source = fmt.Sprintf("%s && (%s)", page.Core.Exports(), source)
	}
	return fmt.Sprintf("globalThis.runtimeChannel = %q; %s; %s\n//# sourceURL=%s", b.secret+"-hook", source, page.Core.Exports(), b.secret), err
}

// adopts reports whether it falls to the caller to have Chrome run a script in each later document
// of the tab, which spares sending it again. A side tab seldom shows a second document.
func (t *Tab) adopts(s *page.Script) bool {
	return t.number.Load() != 0 && locked(t.browser, func() bool {
		if slices.Contains(t.preloaded, s) || len(t.preloaded) == 0 && s != page.Core {
			return false
		}
		t.preloaded = append(t.preloaded, s)
		return true
	})
}

// Preload sends a script to the tab in the background, so that its first call need not wait for that.
// Each later page pays a little for it, so it is sent only if this page has an element that the CSS selects.
func (t *Tab) Preload(s *page.Script, ifHas string) {
	b := t.browser
	look := locked(b, func() functionCall { return coreCall(t.main.doc, js.DomHas(ifHas), true) })
	if look.This == "" || locked(b, func() bool { return slices.Contains(t.preloaded, s) }) {
		return
	}
	// Nobody waits for this, so it goes past the client that judges slow pages. If it fails, the first call sends the script.
	monitor.Background(func(ctx context.Context) {
		var has struct{ Result struct{ Value bool } }
		if raw, err := t.session.Call(ctx, "Runtime.callFunctionOn", look); err != nil || json.Unmarshal(raw, &has) != nil || !has.Result.Value {
			return
		}
		if source, err := b.sourceOf(s); err == nil && t.adopts(s) {
			_ = t.session.Pipeline(ctx, proto.PageAddScriptToEvaluateOnNewDocument{Source: source, WorldName: b.secret, RunImmediately: true})
		}
	})
}

func (f *Frame) evaluate(ctx context.Context, doc *document, source string) (proto.RuntimeRemoteObjectID, error) {
	got, err := proto.RuntimeEvaluate{Expression: source, ContextID: doc.contextID}.Call(f.client(ctx))
	if err != nil {
		return "", err
	}
	if got.ExceptionDetails != nil {
		return "", &ScriptError{Message: console.ExceptionText(got.ExceptionDetails)}
	}
	return got.Result.ObjectID, nil
}
