package research

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/readback-mcp/readback/research/internal/decode"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/sitemap"
)

const (
	defaultCrawlPages = 20
	crawlBatch        = 4
	maxSitemaps       = 5
	maxListingBytes   = 10 << 20
)

// CrawlOptions bounds and steers a crawl. All of it is optional.
type CrawlOptions struct {
	// MaxPages is how many pages are requested. Zero means 20.
	MaxPages int
	// Prefix keeps the crawl to paths that start with it.
	Prefix string
	// Query moves the links that match it to the front.
	Query    string
	Mode     Mode
	Progress Progress
}

// CrawlResult is what a crawl read and what it left.
type CrawlResult struct {
	// Outcomes has the pages that were read or are gaps, the start first.
	Outcomes []Outcome
	// Left counts the pages that are known and were not tried, and Stopped
	// says why, in our own words.
	Left    int
	Stopped string
	// Skipped counts links that were not followed because, with the session's
	// login, they might sign out or change something.
	Skipped int
}

// Crawl reads the site at rawURL: that page, then what the site's llms.txt,
// links and sitemaps lead to, nearest first. It keeps to one host and to
// robots.txt, and returns a little before ctx's deadline. It fails only if the
// first page does.
func (r *Reader) Crawl(ctx context.Context, rawURL string, options CrawlOptions) (*CrawlResult, error) {
	ctx, cancel := withReserve(ctx)
	defer cancel()
	v := visit{mode: options.Mode, unasked: true, markup: true}
	first, err := r.read(ctx, rawURL, v)
	if err != nil {
		return nil, err
	}
	start, err := parseURL(first.Source.URL)
	if err != nil {
		return nil, err
	}
	budget, tried := cmp.Or(options.MaxPages, defaultCrawlPages), 0
	finished := func(o Outcome) {
		if isDisallowed(o.Err) {
			return // it cost no request
		}
		if tried++; options.Progress != nil {
			options.Progress(tried, budget, o.URL)
		}
	}
	result := &CrawlResult{Outcomes: []Outcome{{URL: first.Source.URL, Document: first}}}
	finished(result.Outcomes[0])

	ctx = following(ctx, first.public)
	queue := newFrontier(start, options, r.hasSession(ctx, start))
	v.within = queue.onSite
	queue.visit(first)
	r.discover(ctx, start, queue)
	queue.expand(first, 1)

	for queue.size() > 0 && result.Stopped == "" {
		if tried >= budget || len(result.Outcomes) >= 5*budget {
			result.Stopped = "max_pages was reached"
			break
		}
		urls, depths := queue.take(min(crawlBatch, budget-tried))
		for i, o := range r.readAll(ctx, urls, v, finished) {
			switch {
			case errors.Is(o.Err, errOutside), o.Err == nil && !queue.visit(o.Document):
				continue
			case o.Err == nil:
				queue.expand(o.Document, depths[i]+1)
			case isBudgetSpent(o.Err), isPaused(o.Err):
				result.Stopped = Reason(o.Err)
			}
			result.Outcomes = append(result.Outcomes, o)
		}
		if ctx.Err() != nil {
			result.Stopped = "time ran out"
		}
	}
	result.Left, result.Skipped = queue.size(), queue.skipped
	return result, nil
}

func (r *Reader) hasSession(ctx context.Context, u *url.URL) bool {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	return err == nil && r.sign(req, false)
}

// discover adds the pages that the site lists for machines.
func (r *Reader) discover(ctx context.Context, start *url.URL, queue *frontier) {
	at := func(ref string) string {
		u, err := start.Parse(ref)
		if err != nil {
			return ""
		}
		return u.String()
	}
	for _, name := range distinct(at(queue.folder+"llms.txt"), at("/llms.txt")) {
		if text := r.listing(ctx, name); text != "" && !strings.HasPrefix(strings.TrimSpace(text), "<") {
			for _, link := range parseMarkdown(text, name).Links {
				queue.add(link.URL, link.Text, 0)
			}
			break
		}
	}
	var maps []string
	if rules, err := r.rules(ctx, start); err == nil {
		maps = distinct(rules.Sitemaps...)
	}
	if len(maps) == 0 {
		maps = distinct(at(queue.folder+"sitemap.xml"), at("/sitemap.xml"))
	}
	for i := 0; i < min(len(maps), maxSitemaps); i++ {
		pages, more := sitemap.Parse(r.listing(ctx, at(maps[i])))
		for _, page := range pages {
			queue.add(at(page), "", sitemapDepth)
		}
		maps = distinct(append(maps, more...)...)
	}
}

// listing returns the text of a sitemap or llms.txt, or nothing.
func (r *Reader) listing(ctx context.Context, address string) string {
	u, err := parseURL(address)
	if err != nil {
		return ""
	}
	if rules, err := r.rules(ctx, u); !r.options.IgnoreRobots && (err != nil || !rules.Allows(u)) {
		return ""
	}
	if r.hosts.Wait(ctx, u.Host, r.spacingFor(u)) != nil {
		return ""
	}
	resp, err := r.file(ctx, u.String(), maxListingBytes)
	if err != nil || resp.Status != http.StatusOK {
		return ""
	}
	data, err := fetch.Gunzip(resp.Body, maxListingBytes)
	if err != nil {
		return ""
	}
	return decode.Text(data, resp.Header.Get("Content-Type"), true)
}

func distinct(items ...string) []string {
	seen := map[string]bool{}
	var out []string
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			out = append(out, item)
		}
	}
	return out
}

func isDisallowed(err error) bool {
	e, ok := errors.AsType[*NotReadError](err)
	return ok && e.Reason == disallowed
}

func isPaused(err error) bool {
	e, ok := errors.AsType[*NotReadError](err)
	return ok && e.paused
}
