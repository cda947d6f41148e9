package research_test

import (
	"bytes"
	"compress/zlib"
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/readback-mcp/readback/research"
)

func TestCrawlGoesByTheSitesIndex(t *testing.T) {
	inventory := bytes.NewBufferString("# Sphinx inventory version 2\n#\n#\n#\n")
	w := zlib.NewWriter(inventory)
	_, _ = w.Write([]byte("os.path.join py:function 1 b#$ -\nstr.join py:method 1 z#$ -\n"))
	_ = w.Close()
	for name, c := range map[string]struct {
		path, text string
		want       []string
	}{
		"objects.inv": {"/docs/objects.inv", inventory.String(), []string{"/docs/", "/docs/z"}},
		"llms.txt":    {"/llms.txt", "- [B](/docs/b): paths\n- [Z](/docs/z): str.join and more", []string{"/docs/", "/docs/z"}},
		"an index":    {"/docs/bookindex.html", "<!doctype html><ul><li>os.path.join, <a href=b>Paths</a><li>str.join, <a href=z#j>Types</a></ul>", []string{"/docs/", "/docs/bookindex.html", "/docs/z"}},
	} {
		s := newSite(t, routes{"/docs/": html(prose + `<a href=a>A</a> <a href=b>B</a> <a href=bookindex.html>Index</a>`), c.path: body("", c.text)})
		if _, read, _ := s.crawl("/docs/", research.CrawlOptions{Query: "str.join", MaxPages: len(c.want)}); !slices.Equal(read, c.want) {
			t.Errorf("%s: read %v", name, read)
		}
	}
}

func TestCrawlContinuesUntilItStartsOver(t *testing.T) {
	s := newSite(t, routes{"/": linking("/a", "/b", "/rates")})
	for i, c := range []struct {
		query string
		read  []string
		total int
	}{{"", []string{"/", "/a"}, 2}, {"rates", []string{"/rates", "/b"}, 4}, {"tides", nil, 4}, {"tides", []string{"/", "/a"}, 2}} {
		if result, read, _ := s.crawl("/", research.CrawlOptions{MaxPages: 2, Query: c.query}); !slices.Equal(read, c.read) || len(result.Read) != c.total {
			t.Errorf("call %d: read %v of %v", i, read, result.Read)
		}
	}
	if source, _ := s.ledger.Source(s.URL + "/b"); len(s.requests("/b")) != 1 || !bytes.Contains(source.Response.Bytes(), []byte(prose)) {
		t.Errorf("%d requests, and the response kept is %q", len(s.requests("/b")), source.Response.Bytes())
	}
}

func TestCrawlLosesNoPageToItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, times := timed(routes{"/": linking("/1", "/2", "/3", "/4", "/5", "/6", "/7", "/8", "/9")}, research.Options{Spacing: 5 * time.Second})
		result := &research.CrawlResult{Continues: true}
		for calls := 0; result.Continues && calls < 5; calls++ {
			ctx, cancel := context.WithTimeout(t.Context(), 40*time.Second)
			result, _ = reader.Crawl(ctx, "https://a.example/", research.CrawlOptions{})
			if cancel(); slices.ContainsFunc(result.Outcomes, func(o research.Outcome) bool { return o.Err != nil }) {
				t.Errorf("gaps in %+v", result.Outcomes)
			}
		}
		if len(result.Read) != 10 || len(times("https://a.example/9")) != 1 {
			t.Errorf("read %v", result.Read)
		}
	})
}

func TestCrawlStartsNoBrowserForTheSitesUsualScripts(t *testing.T) {
	const theme = "<script src=/theme.js></script>"
	browser := &countingRenderer{}
	s := newSite(t, routes{
		"/{$}":   html(theme + prose + prose + `<a href=/short>Short</a> <a href=/chart>Chart</a>`),
		"/short": html(theme + "<h1>Short</h1><p>This page has moved on."),
		"/chart": html(theme + "<h1>Chart</h1><p>The figures are these.</p><script>draw()</script>"),
	}, func(o *research.Options) { o.Renderer = browser })
	if s.crawl("/", research.CrawlOptions{}); !slices.Equal(browser.asked, []string{s.URL + "/chart"}) {
		t.Errorf("rendered %v", browser.asked)
	}
}

type countingRenderer struct{ asked []string }

func (r *countingRenderer) Render(_ context.Context, url string, _ func(*research.Rendering) bool) (*research.Rendering, error) {
	r.asked = append(r.asked, url)
	return &research.Rendering{URL: url, HTML: prose}, nil
}

func TestNotFoundUnderA200(t *testing.T) {
	s := newSite(t, routes{
		"/plain": html("<h1>404 Not Found</h1>"), "/titled": html("<title>Fehler | 404</title><p>Diese Seite gibt es nicht."),
		"/worded": html("<h1>Sorry, this page could not be found</h1>"), "/padded": html("<h1>Page not found</h1>" + prose),
		"/room": html("<h1>Room 404</h1><p>It has a view."), "/lost": html("<h1>Cat not found</h1><p>She is grey."),
		"/article": html("<h1>404 Not Found</h1>" + prose + prose + prose + prose), "/status/404": html("<h1>404 Not Found</h1><p>Nothing is there."),
	})
	for _, path := range []string{"/plain", "/titled", "/worded"} {
		s.wantGap(path, "says that it was not found")
	}
	wantIn(t, s.mustRead("/padded").Partial, "not found")
	for _, path := range []string{"/room", "/lost", "/article", "/status/404"} {
		if partial := s.mustRead(path).Partial; partial != "" {
			t.Errorf("%s: %s", path, partial)
		}
	}
}

func TestEachManualOfAHostHasItsOwnCrawl(t *testing.T) {
	s := newSite(t, routes{"/": linking("a", "b")})
	s.crawl("/one/", research.CrawlOptions{MaxPages: 1})
	if result, _, _ := s.crawl("/two/", research.CrawlOptions{}); !slices.Equal(result.Read, []string{s.URL + "/two/", s.URL + "/two/a", s.URL + "/two/b"}) {
		t.Errorf("read %v", result.Read)
	}
}
