package search

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"
)

const maxRecentPages = 64

// recentPages keeps an instance's pages, whose order changes from one request to
// the next, for the later pages that are cut from them.
type recentPages struct {
	mu    sync.Mutex
	pages map[Query]*Answer
}

func (r *recentPages) get(q Query) *Answer {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.pages[q]
}

func (r *recentPages) put(q Query, page *Answer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pages == nil || len(r.pages) >= maxRecentPages {
		r.pages = map[Query]*Answer{}
	}
	r.pages[q] = page
}

// searchSearXNG cuts each of the instance's pages, which hold however many results
// its engines gave, into pages of q.Count.
func (c *Client) searchSearXNG(ctx context.Context, q Query) (*Answer, error) {
	var seen []Result
	toSkip := q.Page - 1
	for theirs := (Query{Text: q.Text, Within: q.Within, Page: 1}); ; theirs.Page++ {
		page := c.recent.get(theirs)
		if page == nil || q.Page == 1 {
			var err error
			if page, err = c.instancePage(ctx, theirs); err != nil {
				return nil, err
			}
			c.recent.put(theirs, page)
		}
		fresh := slices.DeleteFunc(slices.Clone(page.Results), func(r Result) bool { return slices.ContainsFunc(seen, r.samePage) })
		answer := &Answer{Provider: page.Provider, Failed: page.Failed, Results: fresh}
		if len(fresh) == 0 {
			return answer, nil
		}
		for answer.Results = range slices.Chunk(fresh, q.Count) {
			if toSkip--; toSkip < 0 {
				return answer, nil
			}
		}
		seen = append(seen, fresh...)
	}
}

// instancePage returns no results only if engines were asked and found none.
func (c *Client) instancePage(ctx context.Context, q Query) (*Answer, error) {
	instance := searxng{c.options.SearXNG}
	page, err := c.ask(ctx, instance, q)
	if err == nil && len(page.Results) == 0 && page.preempted {
		// A first word such as "random" or "sum" calls a built-in answerer instead of the engines.
		first, rest, _ := strings.Cut(q.Text, " ")
		q.Text = `"` + strings.Trim(first, `"`) + `" ` + rest
		page, err = c.ask(ctx, instance, q)
	}
	if err != nil || len(page.Results) > 0 {
		return page, err
	}
	if q.Within != "" && q.Page == 1 && !c.filtersByDate(ctx, instance) {
		return nil, &Error{
			Code: "search_failed", Cause: "this SearXNG lists no engine that can filter by date, and it skips those that cannot",
			Remedy: "Search again without freshness; this does not mean that nothing exists",
		}
	}
	return page, nil
}

// filtersByDate reports whether the instance says that one of its default engines does.
func (c *Client) filtersByDate(ctx context.Context, instance searxng) bool {
	u, header, err := instance.request(Query{})
	if err != nil {
		return false
	}
	u.Path, u.RawQuery = strings.TrimSuffix(u.Path, "search")+"config", ""
	header.Set("User-Agent", c.options.UserAgent)
	var config struct {
		Engines []struct {
			Enabled    bool
			Categories []string
			ByDate     bool `json:"time_range_support"`
		}
	}
	if resp, err := c.get(ctx, u, header); err == nil && resp.Status == http.StatusOK {
		_ = json.Unmarshal(resp.Body, &config) // what cannot be read lists no engine
	}
	for _, engine := range config.Engines {
		if engine.Enabled && engine.ByDate && slices.Contains(engine.Categories, "general") {
			return true
		}
	}
	return false
}
