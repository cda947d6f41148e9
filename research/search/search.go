// Package search queries the web through a SearXNG instance or the Brave Search API.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/pace"
	"github.com/readback-mcp/readback/research/netguard"
)

const (
	defaultCount       = 8
	maxCount           = 20
	defaultMaxSearches = 200
	maxAnswerBytes     = 4 << 20
	maxRetries         = 2
	firstBackOff       = 500 * time.Millisecond
)

// Options configures a [Client]. With both providers set, Brave is asked when SearXNG fails.
type Options struct {
	// SearXNG is the address of an instance.
	SearXNG string
	// BraveKey is a subscription token, and BraveURL replaces the API's address.
	BraveKey, BraveURL string
	// Transport carries every request; see [netguard.Guard.Transport]. Nil is unguarded.
	Transport http.RoundTripper
	UserAgent string
	// MaxSearches is how many searches may be made, a provider on loopback aside. Zero means 200.
	MaxSearches int
}

// Query is one search. Only Text is required.
type Query struct {
	Text string
	// Count is the most results wanted, up to 20. Zero means 8.
	Count int
	// Page counts from 1. With the same Count, pages neither skip nor repeat a result.
	Page int
	// Within is "day", "week", "month" or "year".
	Within string
}

// Result is a search engine's account of a page. It is no evidence of what the page says.
type Result struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Snippet string `json:"snippet,omitempty"`
	Date    string `json:"date,omitempty"`
}

// Answer is what a provider found.
type Answer struct {
	Provider string   `json:"provider"`
	Results  []Result `json:"results"`
	// Failed names the engines behind the provider that did not answer.
	Failed []string `json:"failed_engines,omitempty"`
	// Altered is the query that was run, if the provider changed it.
	Altered string `json:"altered_query,omitempty"`

	// preempted is set if the provider answered by itself and may have asked no engine.
	preempted bool
}

// Error is a failed search. Cause and Remedy are our words; Detail is the provider's.
type Error struct{ Code, Cause, Remedy, Detail string }

func (e *Error) Error() string { return strings.TrimSuffix(e.Cause+": "+e.Detail, ": ") }

// Client is one session's searching. It is safe for concurrent use.
type Client struct {
	options  Options
	hosts    pace.Hosts
	searches atomic.Int64
	recent   recentPages
}

// New returns a Client. It does no I/O.
func New(options Options) *Client {
	options.MaxSearches = cmp.Or(options.MaxSearches, defaultMaxSearches)
	options.BraveURL = cmp.Or(options.BraveURL, braveURL)
	if options.Transport == nil {
		options.Transport = http.DefaultTransport
	}
	return &Client{options: options}
}

// provider is the protocol of one search service.
type provider interface {
	request(Query) (*url.URL, http.Header, error)
	answer(*fetch.Response) (*Answer, error)
	// pause is how long the response asks us to keep away, if it does.
	pause(*fetch.Response) (time.Duration, bool)
}

// Search runs q. No results is an Answer; a search that failed is never one.
func (c *Client) Search(ctx context.Context, q Query) (*Answer, error) {
	if q.Text = strings.Join(strings.Fields(q.Text), " "); q.Text == "" {
		return nil, &Error{Code: "bad_argument", Cause: "the query is empty", Remedy: "Give some words to search for"}
	}
	if !slices.Contains([]string{"", "day", "week", "month", "year"}, q.Within) {
		return nil, &Error{Code: "bad_argument", Cause: "the period is unknown", Remedy: "Use day, week, month or year"}
	}
	q.Count, q.Page = min(cmp.Or(max(q.Count, 0), defaultCount), maxCount), max(q.Page, 1)
	var providers []func(context.Context, Query) (*Answer, error)
	if c.options.SearXNG != "" {
		providers = append(providers, c.searchSearXNG)
	}
	if c.options.BraveKey != "" {
		providers = append(providers, c.searchBrave)
	}
	var first error
	for _, search := range providers {
		answer, err := search(ctx, q)
		if err == nil {
			return answer, nil
		}
		first = cmp.Or(first, err)
	}
	if first != nil {
		return nil, first
	}
	return nil, &Error{
		Code: "no_search", Cause: "no search provider is set up",
		Remedy: "Ask the user to set READBACK_SEARXNG_URL to a SearXNG instance with the json format on, " +
			"or READBACK_BRAVE_KEY to a Brave Search API key; until then, read known URLs",
	}
}

func (c *Client) ask(ctx context.Context, p provider, q Query) (*Answer, error) {
	u, header, err := p.request(q)
	if err != nil {
		return nil, err
	}
	if !netguard.IsLoopback(u.Hostname()) && c.searches.Add(1) > int64(c.options.MaxSearches) {
		return nil, &Error{
			Code: "budget", Cause: fmt.Sprintf("the session's %d searches are spent", c.options.MaxSearches),
			Remedy: "Work with the results so far, or raise --search-budget",
		}
	}
	header.Set("User-Agent", c.options.UserAgent)
	for attempt := 0; ; attempt++ {
		resp, err := c.get(ctx, u, header)
		if err != nil {
			return nil, err
		}
		wait, asked := p.pause(resp)
		transient := resp.Status == http.StatusTooManyRequests || resp.Status >= http.StatusInternalServerError
		if !asked && transient {
			wait = firstBackOff << attempt
		}
		if wait <= pace.Patience {
			c.hosts.Pause(u.Host, wait)
		}
		if !transient || attempt == maxRetries || wait > pace.Patience {
			return p.answer(resp)
		}
	}
}

func (c *Client) get(ctx context.Context, u *url.URL, header http.Header) (*fetch.Response, error) {
	err := c.hosts.Wait(ctx, u.Host, 0)
	var resp *fetch.Response
	if err == nil {
		resp, err = fetch.Get(ctx, c.options.Transport, fetch.Request{
			URL: u.String(), Header: header, MaxBytes: maxAnswerBytes,
			Prepare: func(req *http.Request) error {
				if req.URL.Host != u.Host || req.URL.Scheme != u.Scheme {
					req.Header.Del(braveKeyHeader)
				}
				return nil
			},
		})
	}
	_, refused := errors.AsType[fetch.Refusal](err)
	_, busy := errors.AsType[*pace.Busy](err)
	if refused || busy || errors.Is(err, fetch.ErrNoAnswer) {
		return nil, &Error{Code: "search_failed", Cause: "the search provider failed: " + err.Error(), Remedy: "Try again later"}
	}
	return resp, err
}

// tidy keeps the distinct web pages, with their text on one line.
func tidy(results []Result) []Result {
	kept := []Result{}
	for _, r := range results {
		if webURL(r.URL) == nil || slices.ContainsFunc(kept, r.samePage) {
			continue
		}
		r.Title, r.Snippet = strings.Join(strings.Fields(r.Title), " "), strings.Join(strings.Fields(r.Snippet), " ")
		if r.Date, _, _ = strings.Cut(r.Date, "T"); len(r.Date) != len(time.DateOnly) {
			r.Date = ""
		}
		kept = append(kept, r)
	}
	return kept
}

func (r Result) samePage(other Result) bool { return r.URL == other.URL }

// webURL returns nil for what is no http or https URL.
func webURL(address string) *url.URL {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil
	}
	return u
}

func endpoint(address, setting string) (*url.URL, error) {
	if u := webURL(address); u != nil {
		return u, nil
	}
	return nil, &Error{Code: "no_search", Cause: setting + " is not an http or https URL", Remedy: "Ask the user to correct it"}
}

func statusError(name, setting string, status int, detail string) *Error {
	e := &Error{Code: "search_failed", Cause: fmt.Sprintf("%s answered HTTP %d", name, status), Remedy: "Try again later", Detail: detail}
	switch {
	case status == http.StatusBadRequest, status == http.StatusUnprocessableEntity:
		e.Code, e.Remedy = "bad_argument", "Change the query or its options: the same search will be refused again"
	case status < http.StatusInternalServerError && status != http.StatusRequestTimeout:
		e.Remedy = "Ask the user to check " + setting
	}
	return e
}
