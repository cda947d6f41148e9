package research_test

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/ledger"
	"github.com/readback-mcp/readback/research/netguard"
)

type routes map[string]http.HandlerFunc

func (r routes) mux() *http.ServeMux {
	mux := http.NewServeMux()
	for pattern, handler := range r {
		mux.Handle(pattern, handler)
	}
	return mux
}

// prose is enough text for a page to have content.
var prose = strings.Repeat("<p>The turbines turn on both the flood and the ebb, and the station reports its output to the grid every hour.</p>", 4)

func body(contentType, text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, text)
	}
}

func html(markup string) http.HandlerFunc { return body("text/html", "<!doctype html>"+markup) }

func answer(status int, markup string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, markup)
	}
}

func redirect(to string) http.HandlerFunc { return answer(http.StatusFound, "", "Location", to) }

// site is a server and a reader of it.
type site struct {
	*fixtures.Server
	*research.Reader
	t      *testing.T
	ledger *ledger.Ledger
}

func newSite(t *testing.T, r routes, changes ...func(*research.Options)) *site {
	options := research.Options{Ledger: ledger.New(ledger.Options{})}
	for _, change := range changes {
		change(&options)
	}
	return &site{testkit.Serve(t, r.mux()), research.New(options), t, options.Ledger}
}

func (s *site) mustRead(path string) *research.Document {
	s.t.Helper()
	doc, err := s.Read(s.t.Context(), s.URL+path, research.Auto)
	if err != nil {
		s.t.Fatalf("%s: %v", path, err)
	}
	return doc
}

// wantGap reads path, and checks that it fails and is recorded for that reason.
func (s *site) wantGap(path, reason string) {
	s.t.Helper()
	if _, err := s.Read(s.t.Context(), s.URL+path, research.Auto); err == nil || !strings.Contains(research.Reason(err), reason) {
		s.t.Errorf("%s: err = %v, want %q", path, err, reason)
	}
	if got := s.gap(path); !strings.Contains(got, reason) {
		s.t.Errorf("%s: gap = %q, want %q", path, got, reason)
	}
}

func (s *site) gap(path string) string {
	for _, gap := range s.ledger.Report().Gaps {
		if gap.URL == s.URL+path {
			return gap.Reason
		}
	}
	return ""
}

func (s *site) requests(path string) (requests []fixtures.Request) {
	for _, r := range s.Received() {
		if r.Path == path {
			requests = append(requests, r)
		}
	}
	return requests
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in %.600q", part, text)
		}
	}
}

// inMemory answers for any host without a connection, so tests can use public names and a fake clock.
type inMemory struct{ http.Handler }

func (m inMemory) RoundTrip(req *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	m.ServeHTTP(recorder, req)
	return recorder.Result(), nil
}

// scripted is a browser that shows the same page for every URL.
type scripted struct {
	page research.Rendering
	err  error

	mu    sync.Mutex
	asked []string
}

func (s *scripted) Render(_ context.Context, url string, _ func(*research.Rendering) bool) (*research.Rendering, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.asked = append(s.asked, url)
	page := s.page
	page.URL = cmp.Or(page.URL, url)
	return &page, s.err
}

// session holds a cookie for one host.
type session struct{ host, cookie string }

func (s *session) Headers(_ context.Context, u *url.URL, _ bool) (http.Header, error) {
	if u.Host != s.host {
		return nil, nil
	}
	return http.Header{"Cookie": {s.cookie}}, nil
}

// loopbackOnly keeps a reader from following a saved page's meta refresh to its old home.
func loopbackOnly(t testing.TB) func(*research.Options) {
	guard, err := netguard.New(netguard.Policy{AllowDomains: []string{"127.0.0.1"}, Proxy: "direct"})
	if err != nil {
		t.Fatal(err)
	}
	return func(o *research.Options) { o.Transport = guard.Transport() }
}
