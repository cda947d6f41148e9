package browser

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/console"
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
	source, err := s.Source()
	if err != nil {
		return err
	}
	b := f.tab.browser
	source = fmt.Sprintf("globalThis.runtimeChannel = %q; %s; %s\n//# sourceURL=%s", b.secret+"-hook", source, page.Core.Exports(), b.secret)
	core, err := f.evaluate(ctx, doc, source)
	if err != nil {
		return err
	}
	doc.installed[s] = true
	b.update(func() { doc.core = cmp.Or(doc.core, core) })
	return f.preload(ctx, s, source)
}

// preload has Chrome run a script in each later document of the tab, which
// spares sending it again. A side tab, or a frame with a process of its own,
// seldom shows a second document.
func (f *Frame) preload(ctx context.Context, s *page.Script, source string) error {
	t := f.tab
	first := f == t.main && t.number.Load() != 0 && locked(t.browser, func() bool {
		// Every script needs the core before it.
		if slices.Contains(t.preloaded, s) || len(t.preloaded) == 0 && s != page.Core {
			return false
		}
		t.preloaded = append(t.preloaded, s)
		return true
	})
	if !first {
		return nil
	}
	_, err := proto.PageAddScriptToEvaluateOnNewDocument{Source: source, WorldName: t.browser.secret}.Call(t.client(ctx))
	return err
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
