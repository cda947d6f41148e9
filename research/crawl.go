package research

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/pace"
)

// MaxCrawlPages is how many pages one crawl requests, in all of its calls.
const MaxCrawlPages = 2000

const (
	defaultCrawlPages = 20
	crawlBatch        = 4
	// crawlBytes is what a crawl counts for among those that can be continued.
	crawlBytes = recentBytes / 16
)

// CrawlOptions bounds and steers a crawl. All of it is optional.
type CrawlOptions struct {
	// MaxPages is how many pages this call requests. Zero means 20.
	MaxPages int
	// Prefix keeps the crawl to paths that start with it.
	Prefix string
	// Query moves the pages of which the site says something like it to the front.
	Query    string
	Mode     Mode
	Progress Progress
}

// CrawlResult is what a crawl read and what it left.
type CrawlResult struct {
	// Outcomes has the pages that this call read or found to be gaps, the start first.
	// To spare memory, a document's Page has only Title, Markdown, Visible, Hidden and Next.
	Outcomes []Outcome
	// Read has the address of each page that the crawl has read, in earlier calls too.
	Read []string
	// Left counts the pages that are known and were not tried, and Stopped
	// says why, in our own words. With Continues, another call goes on with them.
	Left      int
	Stopped   string
	Continues bool
	// Skipped counts links that were not followed because, with the session's
	// login, they might sign out or change something.
	Skipped int
}

// A crawl is what one call leaves for the next.
type crawl struct {
	turn   chan struct{} // held by the call that works on it
	queue  *frontier
	starts map[string]bool
	public bool
	read   []string
	tried  int

	furnishings furnishings
	// lookedUp is set once the site's index of names has been read, or found missing.
	lookedUp bool
}

// Crawl reads the site at rawURL: that page, then what the site's llms.txt, links,
// sitemaps and objects.inv lead to, nearest first. It keeps to one host and to
// robots.txt, and returns a little before ctx's deadline. It fails only if the
// first page does.
//
// Another call from the same folder, with the same prefix and mode, continues. Once nothing is
// left, a call reads the site again, unless it has a new query.
func (r *Reader) Crawl(ctx context.Context, rawURL string, options CrawlOptions) (*CrawlResult, error) {
	ctx, cancel := withReserve(ctx)
	defer cancel()
	asked, err := parseURL(rawURL)
	if err != nil {
		return nil, err
	}
	options.Prefix, options.Mode = pathPrefix(options.Prefix), cmp.Or(options.Mode, Auto)
	c := r.crawlOf(bareHost(asked) + folderOf(asked) + " " + string(options.Mode) + " " + options.Prefix)
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if c.starts[pageKey(asked)] && c.queue.size() == 0 && (options.Query == "" || options.Query == c.queue.clues.query) {
		c.restart()
	}
	call := &crawlCall{Reader: r, crawl: c, options: options, budget: cmp.Or(options.MaxPages, defaultCrawlPages)}
	if !c.starts[pageKey(asked)] {
		if err := call.begin(ctx, asked); err != nil {
			return nil, err
		}
	}
	call.run(following(ctx, c.public))
	result := &call.result
	result.Read, result.Left = slices.Clone(c.read), c.queue.size()
	result.Skipped, c.queue.skipped = c.queue.skipped, 0
	return result, nil
}

func (r *Reader) crawlOf(key string) *crawl {
	r.mu.Lock()
	defer r.mu.Unlock()
	c, ok := r.crawls.get(key)
	if !ok {
		c = &crawl{turn: make(chan struct{}, 1), starts: map[string]bool{}}
		r.crawls.put(key, c, crawlBytes)
	}
	return c
}

func (c *crawl) restart() {
	clear(c.starts)
	c.queue, c.read, c.tried, c.furnishings = nil, nil, 0, nil
}

// A crawlCall is one call's share of a crawl.
type crawlCall struct {
	*Reader
	crawl        *crawl
	options      CrawlOptions
	budget, done int
	result       CrawlResult
}

// begin reads a start page and what the site lists.
func (x *crawlCall) begin(ctx context.Context, asked *url.URL) error {
	first, err := x.read(ctx, asked.String(), visit{mode: x.options.Mode, unasked: true, markup: true})
	if err != nil {
		return err
	}
	start, err := parseURL(first.Source.URL)
	if err != nil {
		return err
	}
	c := x.crawl
	if c.queue != nil && bareHost(start) != bareHost(c.queue.start) {
		c.restart() // this start leads to another site than the last did
	}
	if c.queue == nil {
		c.queue = newFrontier(start, x.options.Prefix)
	}
	c.starts[pageKey(asked)], c.public, c.lookedUp = true, first.public, false
	ctx = following(ctx, first.public)
	c.queue.start, c.queue.folder, c.queue.signedIn = start, folderOf(start), x.hasSession(ctx, start)
	x.finished(Outcome{URL: first.Source.URL})
	if c.queue.visit(first) {
		c.read = append(c.read, first.Source.URL)
	}
	x.discover(ctx, c.queue)
	x.keep(first.Source.URL, first, 0)
	return nil
}

func (x *crawlCall) run(ctx context.Context) {
	c, result := x.crawl, &x.result
	// The session may have signed in since the last call.
	c.queue.signedIn = x.hasSession(ctx, c.queue.start)
	c.queue.clues.ask(x.options.Query, c.queue.waiting)
	// The index of names costs a page, so it is worth it only with one more to read after it.
	if wholeSite := x.budget > defaultCrawlPages; !c.lookedUp && (x.options.Query != "" || wholeSite) {
		if c.lookedUp = x.discoverNames(ctx, c.queue); !c.lookedUp && x.budget-x.done > 1 {
			c.lookedUp = true
			x.follow(ctx, c.queue.takeIndex())
		}
	}
	for c.queue.size() > 0 && result.Stopped == "" {
		switch {
		case c.tried >= MaxCrawlPages:
			result.Stopped = "a crawl ends at 2,000 pages, so give a prefix for the part that matters"
		case x.done >= x.budget || len(result.Outcomes) >= 5*x.budget:
			result.Stopped, result.Continues = "max_pages was reached", true
		default:
			x.follow(ctx, c.queue.take(min(crawlBatch, x.budget-x.done, MaxCrawlPages-c.tried)))
		}
	}
}

// follow reads the leads side by side.
func (x *crawlCall) follow(ctx context.Context, leads []*lead) {
	c, result := x.crawl, &x.result
	var urls []string
	for _, l := range leads {
		urls = append(urls, l.url)
	}
	v := visit{mode: x.options.Mode, unasked: true, markup: true, within: c.queue.onSite, furnishings: c.furnishings}
	for i, o := range x.readAll(ctx, urls, v, x.finished) {
		if reason := interruption(ctx, o.Err); reason != "" {
			c.queue.putBack(leads[i])
			c.tried--
			result.Stopped, result.Continues = reason, !isBudgetSpent(o.Err)
			continue
		}
		c.queue.clues.forget(leads[i])
		switch {
		case errors.Is(o.Err, errOutside):
		case o.Err != nil:
			result.Outcomes = append(result.Outcomes, o)
		case c.queue.visit(o.Document):
			c.read = append(c.read, o.Document.Source.URL)
			x.keep(o.URL, o.Document, leads[i].depth)
		default:
			x.shelve(o.Document)
		}
	}
}

// interruption says why a page that failed was not given its chance, if it was not.
func interruption(ctx context.Context, err error) string {
	deadline, bounded := ctx.Deadline()
	switch late := bounded && time.Until(deadline) < pace.Patience; {
	case err == nil:
		return ""
	case ctx.Err() != nil, isPaused(err) && late:
		return "time ran out"
	case isPaused(err), isBudgetSpent(err):
		return Reason(err)
	}
	return ""
}

func (x *crawlCall) finished(o Outcome) {
	if isDisallowed(o.Err) {
		return // it cost no request
	}
	x.crawl.tried++
	if x.done++; x.options.Progress != nil {
		x.options.Progress(x.done, x.budget, o.URL)
	}
}

// keep takes the links of a page that was read, and adds it to the result.
func (x *crawlCall) keep(address string, doc *Document, depth int) {
	x.crawl.furnishings = x.crawl.furnishings.with(doc)
	x.crawl.queue.expand(doc, depth+1)
	x.result.Outcomes = append(x.result.Outcomes, Outcome{URL: address, Document: x.shelve(doc)})
}

// shelve lets go of all of a page but what searching, citing and reading on need.
func (r *Reader) shelve(doc *Document) *Document {
	slim, p := *doc, doc.Page
	slim.Source = r.options.Ledger.Shelve(doc.Source)
	slim.Page = &content.Page{Title: p.Title, Markdown: p.Markdown, Visible: p.Visible, Hidden: p.Hidden, Next: p.Next}
	for _, name := range distinct(append([]string{doc.Source.URL}, doc.Source.Aliases...)...) {
		r.pages.drop(name)
		r.documents.put(name, &slim, len(p.Markdown)+len(p.Visible))
	}
	return &slim
}

func (r *Reader) hasSession(ctx context.Context, u *url.URL) bool {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	return err == nil && r.sign(req, false)
}

func isDisallowed(err error) bool {
	e, ok := errors.AsType[*NotReadError](err)
	return ok && e.Reason == disallowed
}

func isPaused(err error) bool {
	e, ok := errors.AsType[*NotReadError](err)
	return ok && e.paused
}
