package research_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/research"
)

func linking(paths ...string) http.HandlerFunc {
	markup := prose
	for _, path := range paths {
		markup += `<p><a href="` + path + `">` + path + `</a></p>`
	}
	return html(markup)
}

func (s *site) crawl(path string, options research.CrawlOptions) (result *research.CrawlResult, read, gaps []string) {
	s.t.Helper()
	result, err := s.Crawl(s.t.Context(), s.URL+path, options)
	if err != nil {
		s.t.Fatal(err)
	}
	for _, o := range result.Outcomes {
		if path := strings.TrimPrefix(o.URL, s.URL); o.Err == nil {
			read = append(read, path)
		} else {
			gaps = append(gaps, path+": "+research.Reason(o.Err))
		}
	}
	return result, read, gaps
}

func TestCrawlFindsPagesEveryWay(t *testing.T) {
	other := testkit.Serve(t, linking())
	var packed bytes.Buffer
	gz := gzip.NewWriter(&packed)
	_, _ = gz.Write([]byte(`<urlset><url><loc>/mapped</loc></url><url><loc>` + other.URL + `/x</loc></url></urlset>`))
	_ = gz.Close()
	s := newSite(t, routes{
		"/{$}":          linking("/a", "/a#part", "/a?utm_source=x", "/again", "/private/x", "/via", "/gone", "/out", "/logo.png", other.URL),
		"/robots.txt":   body("text/plain", "User-agent: *\nDisallow: /\n\nUser-agent: Readback\nDisallow: /private\nSitemap: /index.xml"),
		"/index.xml":    body("application/xml", `<sitemapindex><sitemap><loc>/pages.xml.gz</loc></sitemap></sitemapindex>`),
		"/pages.xml.gz": body("application/gzip", packed.String()),
		"/llms.txt":     body("text/plain", "# Site\n\n- [Guide](/guide.md): start here"),
		"/guide.md":     body("text/plain", "# Guide\n\nStart with the sluices."),
		"/a":            linking("/", "/deep"), "/deep": linking(), "/mapped": linking(), "/private/": linking(),
		"/again": redirect("/a"), "/via": redirect("/private/y"), "/out": redirect(other.URL),
	})
	var progress []int
	result, read, gaps := s.crawl("/", research.CrawlOptions{Progress: func(done, _ int, _ string) { progress = append(progress, done) }})
	if want := []string{"/", "/guide.md", "/a", "/mapped", "/deep"}; !slices.Equal(read, want) || result.Left != 0 {
		t.Errorf("read %v, left %d", read, result.Left)
	}
	if want := []string{"/private/x: robots.txt disallows it", "/via: robots.txt disallows it", "/gone: HTTP 404 Not Found"}; !slices.Equal(gaps, want) {
		t.Errorf("gaps %q", gaps)
	}
	if n := len(s.requests("/private/x")) + len(s.requests("/private/y")) + len(s.requests("/logo.png")) + len(other.Received()); n > 0 || len(s.requests("/robots.txt")) != 1 {
		t.Errorf("%d requests out of bounds, %d for robots.txt", n, len(s.requests("/robots.txt")))
	}
	if len(progress) < len(read) || !slices.IsSorted(progress) {
		t.Errorf("progress %v", progress)
	}
	wantIn(t, s.gap("/private/x"), "robots.txt")
	s.mustRead("/private/x") // a page that the agent names is no crawl
}

func TestCrawlKeepsToBudgetQueryAndPrefix(t *testing.T) {
	s := newSite(t, routes{"/": linking("/blog/one", "/docs/intro", "/docs/setup", "/blog/rate-limits")})
	result, read, _ := s.crawl("/", research.CrawlOptions{MaxPages: 2, Query: "rate limit"})
	if !slices.Equal(read, []string{"/", "/blog/rate-limits"}) || result.Left != 3 || result.Stopped == "" {
		t.Errorf("read %v, %+v", read, result)
	}
	if _, read, _ = s.crawl("/", research.CrawlOptions{Prefix: "docs/"}); !slices.Equal(read, []string{"/", "/docs/intro", "/docs/setup"}) {
		t.Errorf("read %v", read)
	}
}

func TestCrawlDoesNotSignOut(t *testing.T) {
	login := &session{cookie: "sid=1"}
	s := newSite(t, routes{"/": linking("/orders", "/users/sign_out", "/orders?action=delete")}, func(o *research.Options) { o.Credentials = login })
	login.host = strings.TrimPrefix(s.URL, "http://")
	if result, read, _ := s.crawl("/", research.CrawlOptions{}); len(read) != 2 || result.Skipped != 2 || len(s.requests("/users/sign_out")) > 0 {
		t.Errorf("read %v, skipped %d", read, result.Skipped)
	}
}

func TestRobotsThatFailsClosesTheSite(t *testing.T) {
	for status, open := range map[int]bool{404: true, 403: true, 500: false, 429: false} {
		s := newSite(t, routes{"/robots.txt": answer(status, ""), "/": linking()})
		if o := s.ReadMany(t.Context(), []string{s.URL + "/a"}, research.Auto, nil)[0]; (o.Err == nil) != open {
			t.Errorf("HTTP %d: err = %v", status, o.Err)
		}
	}
}

func TestReadManyIsParallel(t *testing.T) {
	var arrived sync.WaitGroup
	arrived.Add(10)
	s := newSite(t, routes{"/page/": func(w http.ResponseWriter, r *http.Request) {
		arrived.Done()
		arrived.Wait()
		html("<h1>"+r.URL.Path+"</h1>"+prose)(w, r)
	}})
	var urls []string
	for i := range 10 {
		urls = append(urls, fmt.Sprintf("%s/page/%d", s.URL, i))
	}
	for i, o := range s.ReadMany(t.Context(), urls, research.Auto, nil) {
		if o.Err != nil || o.Document.Source.URL != urls[i] {
			t.Errorf("%d: %+v", i, o)
		}
	}
}

// timed is a reader of any host, on a fake clock, that notes when each request comes.
func timed(r routes, options research.Options) (*research.Reader, func(url string) []time.Duration) {
	var mu sync.Mutex
	start, times := time.Now(), map[string][]time.Duration{}
	options.Transport = inMemory{http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		mu.Lock()
		times[req.URL.String()] = append(times[req.URL.String()], time.Since(start))
		mu.Unlock()
		r.mux().ServeHTTP(w, req)
	})}
	return research.New(options), func(url string) []time.Duration { return times[url] }
}

func TestSpacingAndBudgetSpareLoopbackAndRepeats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, times := timed(routes{"/": linking()}, research.Options{MaxPages: 3, Spacing: time.Second})
		for _, c := range []struct {
			url string
			at  time.Duration
		}{
			{"https://a.example/1", 0}, {"https://b.example/1", 0}, {"http://localhost/1", 0}, {"http://localhost/2", 0},
			{"https://a.example/2", time.Second}, {"https://a.example/1", time.Second},
		} {
			if _, err := reader.Read(t.Context(), c.url, research.Auto); err != nil || slices.Max(times(c.url)) != c.at {
				t.Errorf("%s: at %v, %v", c.url, times(c.url), err)
			}
		}
		_, err := reader.Read(t.Context(), "https://c.example/", research.Auto)
		if wantIn(t, research.Reason(err), "budget"); len(times("https://c.example/")) > 0 {
			t.Error("a page past the budget was requested")
		}
	})
}

func TestRetryAfter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		refused := false
		reader, times := timed(routes{
			"/": linking(), "/long": answer(503, "", "Retry-After", "120"),
			"/short": func(w http.ResponseWriter, r *http.Request) {
				if refused = !refused; refused {
					answer(429, "", "Retry-After", "3")(w, r)
				} else {
					linking()(w, r)
				}
			},
		}, research.Options{})
		read := func(path string) error {
			_, err := reader.Read(t.Context(), "https://a.example"+path, research.Auto)
			return err
		}
		if err := read("/short"); err != nil || !slices.Equal(times("https://a.example/short"), []time.Duration{0, 3 * time.Second}) {
			t.Errorf("at %v, %v", times("https://a.example/short"), err)
		}
		wantIn(t, research.Reason(read("/long")), "HTTP 503")
		wantIn(t, research.Reason(read("/other")), "a pause of 2m0s")
		time.Sleep(2 * time.Minute)
		if err := read("/other"); err != nil || len(times("https://a.example/other")) != 1 || len(times("https://a.example/long")) != 1 {
			t.Errorf("after the pause: %v", err)
		}
	})
}

func TestCrawlKeepsCrawlDelayAndReportsBeforeItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, _ := timed(routes{
			"/robots.txt": body("text/plain", "User-agent: *\nCrawl-delay: 10"),
			"/":           linking("/1", "/2", "/3", "/4", "/5", "/6", "/7", "/8", "/9"),
		}, research.Options{})
		ctx, cancel := context.WithTimeout(t.Context(), 40*time.Second)
		defer cancel()
		result, err := reader.Crawl(ctx, "https://a.example/", research.CrawlOptions{})
		if err != nil || ctx.Err() != nil {
			t.Fatal(err, ctx.Err())
		}
		read := slices.DeleteFunc(result.Outcomes, func(o research.Outcome) bool { return o.Err != nil })
		if len(read) != 4 || result.Left == 0 || result.Stopped == "" {
			t.Errorf("read %d, %+v", len(read), result)
		}
	})
}
