// Package browsertest gives the tests of one binary a shared Chrome, and each
// test a browser context of its own in it.
package browsertest

import (
	"context"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
)

var shared struct {
	once   sync.Once
	chrome *cdp.Chrome
	err    error
}

// Main runs the tests, closes Chrome if any started it, and exits. Call it from TestMain.
func Main(m *testing.M) {
	code := m.Run()
	if shared.chrome != nil {
		_ = shared.chrome.Close()
	}
	os.Exit(code)
}

// Rod returns the shared Chrome, which resolves no name but localhost.
func Rod(t testing.TB) *rod.Browser {
	t.Helper()
	shared.once.Do(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
		defer cancel()
		shared.chrome, shared.err = cdp.Launch(ctx, cdp.Options{
			Args: []string{"--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1 , EXCLUDE localhost"},
		})
	})
	if shared.err != nil {
		t.Fatalf("starting Chrome: %v", shared.err)
	}
	return shared.chrome.Browser()
}

// newBrowser returns a fresh context that is closed with the test. It is slow to
// call a page hung, because a busy machine can starve one for seconds.
func newBrowser(t testing.TB) *browser.Browser {
	t.Helper()
	b, err := browser.New(t.Context(), Rod(t), browser.Options{DownloadDir: t.TempDir(), HangLimit: time.Minute})
	if err != nil {
		t.Fatalf("making a browser context: %v", err)
	}
	t.Cleanup(func() {
		if err := b.Close(context.Background()); err != nil {
			t.Errorf("closing the browser context: %v", err)
		}
	})
	return b
}

// Tab returns a tab of a fresh context that has loaded the URL.
func Tab(t testing.TB, url string) *browser.Tab {
	t.Helper()
	tab, err := newBrowser(t).NewTab(t.Context())
	if err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	if _, err := tab.Navigate(t.Context(), url); err != nil {
		t.Fatalf("opening %s: %v", url, err)
	}
	return tab
}
