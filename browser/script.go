package browser

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"
)

// Script is a bundle of JavaScript files that runs in a frame's isolated world,
// where the page can neither see nor change it. All bundles share one global
// scope, in which this package's own is always present.
type Script struct {
	name   string
	source func() (string, error)
}

//go:embed page/*.js
var pageFiles embed.FS

var coreScript = NewScript("browser", pageFiles)

// NewScript bundles the *.js files of a file system, in the order of their
// paths. They are read at first use. Their top level must only declare things:
// it may run before a document has any content.
func NewScript(name string, files fs.FS) *Script {
	return &Script{name: name, source: sync.OnceValues(func() (string, error) {
		var bundle strings.Builder
		bundle.WriteString("'use strict';\n")
		err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".js") {
				return err
			}
			text, err := fs.ReadFile(files, path)
			bundle.Write(text)
			bundle.WriteString("\n;")
			return err
		})
		return bundle.String(), err
	})}
}

// install makes sure that the core script, and script unless it is nil, have run in the document.
func (f *Frame) install(ctx context.Context, doc *document, script *Script) error {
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
	for _, s := range []*Script{coreScript, script} {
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

// flag is the variable that a script sets when it has run.
func (s *Script) flag() string { return fmt.Sprintf("globalThis[%q]", "installed "+s.name) }

// enter finds the document's isolated world, in which the tab's scripts have usually run already.
func (f *Frame) enter(ctx context.Context, doc *document) error {
	b := f.tab.browser
	world, err := proto.PageCreateIsolatedWorld{FrameID: f.id, WorldName: b.secret}.Call(f.client(ctx))
	if err != nil {
		return err
	}
	doc.contextID = world.ExecutionContextID
	_, err = f.probe(ctx, doc, locked(b, func() []*Script { return f.tab.preloaded })...)
	return err
}

// probe reports whether all the scripts have run in the document, and notes it if so.
func (f *Frame) probe(ctx context.Context, doc *document, scripts ...*Script) (bool, error) {
	if len(scripts) == 0 {
		return false, nil
	}
	var flags strings.Builder
	for _, s := range scripts {
		flags.WriteString(s.flag() + " && ")
	}
	global, err := f.evaluate(ctx, doc, flags.String()+"globalThis")
	if global == "" {
		return false, err
	}
	for _, s := range scripts {
		doc.installed[s] = true
	}
	f.tab.browser.update(func() { doc.global = cmp.Or(doc.global, global) })
	return true, nil
}

// load runs a script in the document. Running it twice would throw, and it may
// have run unnoted: in a call that was given up, or before a page was cached.
func (f *Frame) load(ctx context.Context, doc *document, s *Script) error {
	if ran, err := f.probe(ctx, doc, s); ran || err != nil {
		return err
	}
	source, err := s.source()
	if err != nil {
		return fmt.Errorf("reading script %s: %w", s.name, err)
	}
	b := f.tab.browser
	source = fmt.Sprintf("%s%s = globalThis.runtimeChannel = %q; globalThis\n//# sourceURL=%s", source, s.flag(), b.secret+"-hook", b.secret)
	global, err := f.evaluate(ctx, doc, source)
	if err != nil {
		return err
	}
	doc.installed[s] = true
	b.update(func() { doc.global = cmp.Or(doc.global, global) })
	return f.preload(ctx, s, source)
}

// preload has Chrome run a script in each later document of the tab, which
// spares sending it again. A side tab, or a frame with a process of its own,
// seldom shows a second document.
func (f *Frame) preload(ctx context.Context, s *Script, source string) error {
	t := f.tab
	first := f == t.main && t.number.Load() != 0 && locked(t.browser, func() bool {
		// Every script needs the core before it.
		if slices.Contains(t.preloaded, s) || len(t.preloaded) == 0 && s != coreScript {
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
		return "", &ScriptError{Message: exceptionText(got.ExceptionDetails)}
	}
	return got.Result.ObjectID, nil
}
