package search_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/readback-mcp/readback/research/search"
)

const (
	searxngResults = `{"results":[{"title":"Tidal  power","url":"https://a.example/","content":"Nine\nmetres","publishedDate":"2026-03-04T00:00:00"},
{"title":"Again","url":"https://a.example/"},{"title":"Torrent","url":"magnet:?xt=1"},{"title":"B","url":"https://b.example/","publishedDate":null},
{"title":"C","url":"https://c.example/"}],"unresponsive_engines":[["bing","timeout"]]}`
	braveResults = `{"type":"search","web":{"results":[{"title":"Tides &amp; moons","url":"https://a.example/","description":"<strong>Vec</strong>&lt;T&gt;"}]}}`
)

type reply struct {
	status int
	body   string
	header http.Header
}

// mock gives its replies in turn, and the last one from then on.
type mock struct {
	replies  []reply
	requests []*http.Request
}

func (m *mock) RoundTrip(req *http.Request) (*http.Response, error) {
	r := m.replies[min(len(m.requests), len(m.replies)-1)]
	m.requests = append(m.requests, req)
	return &http.Response{StatusCode: r.status, Header: r.header, Body: io.NopCloser(strings.NewReader(r.body))}, nil
}

var (
	searxng = search.Options{SearXNG: "https://find.example/searx/"}
	brave   = search.Options{BraveKey: "key"}
)

func client(options search.Options, replies ...reply) (*search.Client, *mock) {
	m := &mock{replies: replies}
	options.Transport = m
	return search.New(options), m
}

func TestSearXNG(t *testing.T) {
	c, m := client(searxng, reply{200, searxngResults, nil})
	answer, err := c.Search(t.Context(), search.Query{Text: "tides&format=csv !!g", Count: 2, Within: "week"})
	want := &search.Answer{Provider: "SearXNG", Failed: []string{"bing: timeout"}, Results: []search.Result{
		{Title: "Tidal power", URL: "https://a.example/", Snippet: "Nine metres", Date: "2026-03-04"}, {Title: "B", URL: "https://b.example/"},
	}}
	if err != nil || !reflect.DeepEqual(answer, want) {
		t.Errorf("%+v, %v", answer, err)
	}
	if got := m.requests[0].URL.RequestURI(); got != "/searx/search?format=json&pageno=1&q=tides%26format%3Dcsv+%22%21%21g%22&time_range=week" {
		t.Error(got)
	}
}

func TestSearXNGSearchesForItsOwnSyntax(t *testing.T) {
	for query, want := range map[string]string{
		"css :is selector":        `css ":is" selector`,
		"latency <100 ms":         `latency "<100" ms`,
		"if !go then !!":          `if "!go" then "!!"`,
		`"p99 <100 ms" :de`:       `"p99 (<100) ms" ":de"`,
		"site:a.example a < b ::": "site:a.example a < b ::",
	} {
		c, m := client(searxng, reply{200, searxngResults, nil})
		if _, err := c.Search(t.Context(), search.Query{Text: query}); err != nil || m.requests[0].URL.Query().Get("q") != want {
			t.Errorf("%s went as %s: %v", query, m.requests[0].URL.Query().Get("q"), err)
		}
	}
}

func TestSearXNGsAnswererDoesNotHideResults(t *testing.T) {
	c, m := client(searxng, reply{200, `{"results":[],"answers":[{"answer":"5f0c"}]}`, nil}, reply{200, searxngResults, nil})
	answer, err := c.Search(t.Context(), search.Query{Text: "random uuid"})
	if err != nil || len(answer.Results) != 3 || m.requests[1].URL.Query().Get("q") != `"random" uuid` {
		t.Errorf("%+v, %v", answer, err)
	}
}

func TestNothingFreshIsBelievedOnlyIfAnEngineFiltersByDate(t *testing.T) {
	for engine, believed := range map[string]bool{
		`{"enabled":true,"categories":["general"],"time_range_support":true}`:  true,
		`{"enabled":true,"categories":["general"],"time_range_support":false}`: false,
		`{"enabled":false,"categories":["general"],"time_range_support":true}`: false,
		`{"enabled":true,"categories":["videos"],"time_range_support":true}`:   false,
	} {
		c, m := client(searxng, reply{200, `{"results":[]}`, nil}, reply{200, `{"engines":[` + engine + `]}`, nil})
		if _, err := c.Search(t.Context(), search.Query{Text: "tides", Within: "day"}); (err == nil) != believed || m.requests[1].URL.Path != "/searx/config" {
			t.Errorf("%s: %v", engine, err)
		}
	}
}

func TestSearXNGPagesSkipAndRepeatNothing(t *testing.T) {
	page := func(names string) reply {
		var results []string
		for _, name := range names {
			results = append(results, fmt.Sprintf(`{"title":"%c","url":"https://%c.example/"}`, name, name))
		}
		return reply{200, `{"results":[` + strings.Join(results, ",") + `]}`, nil}
	}
	c, m := client(searxng, page("abcde"), page("efg"), page(""))
	got := ""
	for n := 1; n <= 5; n++ {
		answer, err := c.Search(t.Context(), search.Query{Text: "tides", Count: 2, Page: n})
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range answer.Results {
			got += r.Title
		}
		got += "|"
	}
	if got != "ab|cd|e|fg||" || len(m.requests) != 3 || m.requests[2].URL.Query().Get("pageno") != "3" {
		t.Errorf("%s in %d requests", got, len(m.requests))
	}
}

func TestBraveWaitsOutItsRateLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limited := http.Header{"X-Ratelimit-Reset": {"2, 1419704"}, "X-Ratelimit-Remaining": {"0, 1985"}}
		c, m := client(brave, reply{429, `{"error":{"code":"RATE_LIMITED"}}`, limited}, reply{200, braveResults, limited})
		start := time.Now()
		for _, after := range []time.Duration{2 * time.Second, 4 * time.Second} {
			answer, err := c.Search(t.Context(), search.Query{Text: "tides", Page: 3, Within: "month"})
			if err != nil || time.Since(start) != after || answer.Results[0] != (search.Result{Title: "Tides & moons", URL: "https://a.example/", Snippet: "Vec<T>"}) {
				t.Fatalf("%+v, %v after %s", answer, err, time.Since(start))
			}
		}
		req := m.requests[0]
		if req.URL.RequestURI() != "/res/v1/web/search?count=8&freshness=pm&offset=2&q=tides&text_decorations=false" || req.Header.Get("X-Subscription-Token") != "key" {
			t.Error(req.URL, req.Header)
		}
	})
}

func TestFailuresAreNeverEmptyAnswers(t *testing.T) {
	for _, c := range []struct {
		options  search.Options
		query    string
		reply    reply
		want     string
		requests int
	}{
		{search.Options{}, "tides", reply{}, "READBACK_SEARXNG_URL", 0},
		{search.Options{SearXNG: "find.example"}, "tides", reply{}, "not an http or https URL", 0},
		{searxng, " ", reply{}, "empty", 0},
		{searxng, "tides", reply{403, "", nil}, "search.formats", 1},
		{searxng, "tides", reply{200, "<html>", nil}, "not SearXNG's JSON", 1},
		{searxng, "tides", reply{200, `{"results":[],"unresponsive_engines":[["google","CAPTCHA"]]}`, nil}, "google: CAPTCHA", 1},
		{searxng, "tides", reply{502, "", nil}, "HTTP 502", 3},
		{searxng, "tides", reply{429, "", http.Header{"Retry-After": {"600"}}}, "limiter", 1},
		{searxng, "tides", reply{429, "Too Many Requests", nil}, "pass_ip", 1},
		{searxng, "tides", reply{404, "", nil}, "check --searxng-url", 1},
		{brave, strings.Repeat("w ", 51), reply{}, "50 words", 0},
		{brave, "tides", reply{422, `{"error":{"code":"SUBSCRIPTION_TOKEN_INVALID"}}`, nil}, "refused the API key", 1},
		{brave, "tides", reply{422, `{"error":{"code":"VALIDATION","detail":"Unable to validate"}}`, nil}, "Unable to validateChange the query", 1},
		{brave, "tides", reply{429, `{"error":{"code":"QUOTA_LIMITED"}}`, nil}, "quota", 1},
		{brave, "tides", reply{200, `{}`, nil}, "not Brave's JSON", 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			searcher, m := client(c.options, c.reply)
			_, err := searcher.Search(t.Context(), search.Query{Text: c.query})
			if e, ok := errors.AsType[*search.Error](err); !ok || !strings.Contains(e.Error()+e.Remedy, c.want) || len(m.requests) != c.requests {
				t.Errorf("want %q: %v after %d requests", c.want, err, len(m.requests))
			}
		})
	}
}

func TestBraveStandsInAndKeepsItsKey(t *testing.T) {
	c, m := client(search.Options{SearXNG: searxng.SearXNG, BraveKey: "key"},
		reply{403, "", nil}, reply{302, "", http.Header{"Location": {"https://other.example/"}}}, reply{200, `{"type":"search"}`, nil})
	if answer, err := c.Search(t.Context(), search.Query{Text: "tides"}); err != nil || answer.Provider != "Brave" || len(answer.Results) != 0 {
		t.Fatalf("%+v, %v", answer, err)
	}
	for i, want := range []string{"", "key", ""} {
		if got := m.requests[i].Header.Get("X-Subscription-Token"); got != want {
			t.Errorf("%s got the key %q", m.requests[i].URL.Host, got)
		}
	}
}

func TestBudget(t *testing.T) {
	for address, limited := range map[string]bool{"https://find.example": true, "http://localhost:8888": false} {
		c, _ := client(search.Options{SearXNG: address, MaxSearches: 1}, reply{200, searxngResults, nil})
		_, first := c.Search(t.Context(), search.Query{Text: "ebb"})
		if _, second := c.Search(t.Context(), search.Query{Text: "flood"}); first != nil || (second != nil) != limited {
			t.Errorf("%s: %v, %v", address, first, second)
		}
	}
}

func ExampleClient_Search() {
	instance := &mock{replies: []reply{{status: 200, body: searxngResults}}}
	client := search.New(search.Options{SearXNG: "http://localhost:8888", Transport: instance})
	answer, err := client.Search(context.Background(), search.Query{Text: "tidal power", Count: 1})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(answer.Results[0].Title, answer.Results[0].URL)
	// Output: Tidal power https://a.example/
}
