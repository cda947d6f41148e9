// Package pdf extracts the text of a PDF with PDFium, which runs as
// WebAssembly with no files, network or output and with bounded memory.
package pdf

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	memoryPages  = 8192 // of 64 KiB: 512 MiB
	maxInstances = 2
)

// engine is compiled on first use and shared by the process: that takes
// seconds without a compilation cache.
var engine struct {
	once  sync.Once
	ready chan struct{}
	pool  pdfium.Pool
	err   error
}

// instance returns a fresh sandbox. Compilation outlives a caller that gives
// up, so that the next one finds it done.
func instance(ctx context.Context, cacheDir string) (pdfium.Pdfium, error) {
	engine.once.Do(func() {
		engine.ready = make(chan struct{})
		go func() {
			defer close(engine.ready)
			if engine.pool, engine.err = compile(cacheDir); engine.err != nil && cacheDir != "" {
				engine.pool, engine.err = compile("") // a damaged or full cache costs only time
			}
		}()
	})
	select {
	case <-engine.ready:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if engine.err != nil {
		return nil, fmt.Errorf("start the PDF engine: %w", engine.err)
	}
	return engine.pool.GetInstanceWithContext(ctx)
}

func compile(cacheDir string) (pdfium.Pool, error) {
	config := runtimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(memoryPages).
		WithCloseOnContextDone(true)
	if cacheDir != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(cacheDir, "pdfium")); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxTotal:      maxInstances,
		RuntimeConfig: config,
		FSConfig:      wazero.NewFSConfig(),
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
}
