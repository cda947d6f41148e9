package browser

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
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
		world, err := proto.PageCreateIsolatedWorld{FrameID: f.id, WorldName: f.tab.browser.secret}.Call(f.client(ctx))
		if err != nil {
			return err
		}
		doc.contextID = world.ExecutionContextID
	}
	for _, s := range []*Script{coreScript, script} {
		if s == nil || doc.installed[s] {
			continue
		}
		global, err := f.load(ctx, doc, s)
		if err != nil {
			return err
		}
		if doc.installed[s] = true; doc.global == "" {
			f.tab.browser.update(func() { doc.global = global })
		}
	}
	if f.document() != doc {
		return ErrNavigated
	}
	return nil
}

// load runs a script in the document unless it has run there, and returns the world's global object.
func (f *Frame) load(ctx context.Context, doc *document, s *Script) (proto.RuntimeRemoteObjectID, error) {
	flag := fmt.Sprintf("globalThis[%q]", "installed "+s.name)
	if global, err := f.evaluate(ctx, doc, flag+" && globalThis"); err != nil || global != "" {
		return global, err
	}
	source, err := s.source()
	if err != nil {
		return "", fmt.Errorf("reading script %s: %w", s.name, err)
	}
	secret := f.tab.browser.secret
	source = fmt.Sprintf("%s%s = globalThis.runtimeChannel = %q; globalThis\n//# sourceURL=%s", source, flag, secret+"-hook", secret)
	global, err := f.evaluate(ctx, doc, source)
	if err != nil {
		return "", err
	}
	return global, f.preload(ctx, s, source)
}

// preload has Chrome run a script in each later document of the tab. That is
// several times faster than sending it again, and V8 keeps the compiled code.
// A side tab, or a frame with a process of its own, seldom shows a second document.
func (f *Frame) preload(ctx context.Context, s *Script, source string) error {
	t := f.tab
	if f != t.main || t.number.Load() == 0 || locked(t.browser, func() bool { return t.preloaded[s] }) {
		return nil
	}
	t.browser.update(func() { t.preloaded[s] = true })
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
