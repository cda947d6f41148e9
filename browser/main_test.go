package browser_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// ample is a limit that only a wait which never ends can reach.
const ample = 40 * time.Second

// site is a tab on a server of the test's own.
type site struct {
	*testing.T
	*fixtures.Server
	tab *browser.Tab
	ctx context.Context
}

// routes maps a path to its HTML or its handler.
type routes map[string]any

// visit serves the routes and opens "/". In HTML, CROSS stands for the same
// server under another site's name, and hit(name) posts to /hit/name.
func visit(t *testing.T, pages routes) *site {
	t.Helper()
	t.Parallel()
	s := &site{T: t, ctx: t.Context()}
	s.Server = testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch page := pages[r.URL.Path].(type) {
		case string:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprint(w, `<!doctype html><script>function hit(name) { return fetch("/hit/" + name, {method: "POST"}) }</script>`,
				strings.ReplaceAll(page, "CROSS", s.CrossSiteURL()))
		case func(http.ResponseWriter, *http.Request):
			page(w, r)
		}
	}))
	s.tab = browsertest.Tab(t, s.URL+"/")
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) find(target string) *browser.Element {
	s.Helper()
	el, err := s.tab.ResolveWith(s.ctx, target, browser.ResolveOptions{Patience: ample})
	s.must(err)
	return el.Within(ample)
}

// do runs an action under a Watch and requires the page to come to rest.
func (s *site) do(action func() error) *browser.Changes {
	s.Helper()
	w, err := s.tab.Watch(s.ctx, browser.WatchOptions{})
	s.must(err)
	defer w.Close()
	s.must(action())
	changes, err := w.Settle(s.ctx, ample)
	s.must(err)
	if changes.Unsettled != "" {
		s.Fatalf("not settled: %s", changes.Unsettled)
	}
	return changes
}

func (s *site) click(target string) *browser.Changes {
	s.Helper()
	el := s.find(target)
	return s.do(func() error { return el.Click(s.ctx, browser.ClickOptions{}) })
}

func (s *site) eval(expression string) string {
	s.Helper()
	value, err := s.tab.Eval(s.ctx, expression)
	s.must(err)
	return string(value)
}

// wantHits requires that the server got exactly these calls of hit.
func (s *site) wantHits(want ...string) {
	s.Helper()
	var got []string
	for _, r := range s.Writes() {
		got = append(got, r.Path[len("/hit/"):])
	}
	wantLines(s.T, "hits", got, want...)
}

func wantLines(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s = %q, want %q", what, got, want)
	}
}

func wantError[E error](t *testing.T, err error) E {
	t.Helper()
	var typed E
	if !errors.As(err, &typed) {
		t.Fatalf("got error %v, want a %T", err, typed)
	}
	return typed
}

func never(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
