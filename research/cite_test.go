package research_test

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/ledger"
	"github.com/readback-mcp/readback/research/netguard"
)

// styledSite answers from memory, and keeps the request for each address. It never connects.
type styledSite struct {
	files    map[string]string
	requests sync.Map
}

func (s *styledSite) RoundTrip(req *http.Request) (*http.Response, error) {
	s.requests.Store(req.URL.String(), req)
	body := io.NopCloser(strings.NewReader(s.files[req.URL.String()]))
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: body, ContentLength: -1}, nil
}

func (*styledSite) Headers(context.Context, *url.URL, bool) (http.Header, error) {
	return http.Header{"Cookie": {"session=1"}}, nil
}

func TestStyleSheetsAreFetchedAsThePageWas(t *testing.T) {
	const page = "https://news.test/"
	site := &styledSite{files: map[string]string{
		page: `<!doctype html><link rel=stylesheet href=/own.css><link rel=stylesheet href=//other.test/x.css>
			<link rel=stylesheet href="data:text/css,.c%7Bdisplay:none%7D">
			<p>The bridge is open.<p class=a>The first is hidden.<p class=b>The second is hidden.<p class=c>The third is hidden.`,
		page + "own.css":           ".a{display:none}",
		"https://other.test/x.css": ".b{visibility:hidden}",
	}}
	reader := research.New(research.Options{Transport: site, Credentials: site})
	if _, err := reader.Read(netguard.WithPublicOrigin(t.Context()), page, research.Static); err != nil {
		t.Fatal(err)
	}
	for _, quote := range []string{"The first is hidden", "The second is hidden", "The third is hidden"} {
		if check := reader.Cite(t.Context(), page, quote); check.Reason != ledger.Hidden {
			t.Errorf("%q: %+v", quote, check)
		}
	}
	for address, cookie := range map[string]string{page + "own.css": "session=1", "https://other.test/x.css": ""} {
		stored, _ := site.requests.Load(address)
		req := stored.(*http.Request)
		if req.Header.Get("Cookie") != cookie || !netguard.HasPublicOrigin(req.Context()) {
			t.Errorf("%s was asked for with %v, or the guard was not told that a public page led there", address, req.Header)
		}
	}
}

func TestWhatThePagesOwnScriptsMayHideIsNoEvidence(t *testing.T) {
	const page = "https://news.test/"
	site := &styledSite{files: map[string]string{
		page: `<!doctype html><script src=/own.js></script><script src=//other.test/count.js></script>
			<p>The bridge is open.<p id=a>The first is hidden.<p id=b>The second is hidden.<script>$("#b").hide()</script>`,
		page + "own.js": `document.getElementById("a").remove()`,
	}}
	reader := research.New(research.Options{Transport: site})
	if _, err := reader.Read(t.Context(), page, research.Static); err != nil {
		t.Fatal(err)
	}
	for quote, want := range map[string]extract.Reason{"The bridge is open": "", "The first is hidden": ledger.MaybeHidden, "The second is hidden": ledger.MaybeHidden} {
		if check := reader.Cite(t.Context(), page, quote); check.Reason != want {
			t.Errorf("%q: %+v", quote, check)
		}
	}
	if _, asked := site.requests.Load("https://other.test/count.js"); asked {
		t.Error("another site's script was fetched")
	}
}
