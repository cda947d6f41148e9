package researchtools

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/ledger"
)

// How much of a crawl its reply spells out.
const (
	shownGaps    = 5
	shownNotices = 3 // pages that have one
	shownPages   = 20
	shownFolders = 6
)

// searchTime is kept from a crawl's time for answering its query.
const searchTime = 6 * time.Second

type crawlRequest struct {
	URL      string `json:"url" help:"The page to start from."`
	Query    string `json:"query,omitempty" help:"Follows matching links first, and returns the best passages."`
	MaxPages int    `json:"max_pages,omitempty" min:"1" max:"2000" help:"The most pages that this call reads (20)."`
	Prefix   string `json:"prefix,omitempty" help:"Follows only paths that start with this, such as /docs/."`
	K        int    `json:"k,omitempty" min:"1" max:"10" rare:"true" help:"How many passages a query returns (3)."`
	Mode     string `json:"mode,omitempty" enum:"auto,static,browser" rare:"true" help:"As for read."`
}

type crawlResult struct {
	Pages []pageInfo `json:"pages"`
	Gaps  []gapLine  `json:"gaps,omitempty"`
	// Total also counts the pages that earlier calls of this crawl read.
	Total     int    `json:"total"`
	Left      int    `json:"left,omitempty"`
	Stopped   string `json:"stopped,omitempty"`
	Continues bool   `json:"continues,omitempty"`
	Skipped   int    `json:"skipped,omitempty"`
	matches

	quoted []pageInfo // the pages of the passages
}

func crawlTool(env *Env) tool.Tool {
	return tool.Define(tool.Spec{
		Name: "crawl", Group: tool.Research, ReadOnly: true, Positional: []string{"url"},
		Description: "Read many pages of one site; repeat to continue.",
		Help: "Follows the site's llms.txt, links, sitemap and index of names, keeping to robots.txt. The same call again continues, up to 2,000 pages. " +
			`Search what it read with read {"url":"*","query":…}. Each page that could not be read is a gap.`,
		Examples: []string{`{"url":"https://example.com/docs/","query":"rate limits","max_pages":10}`},
	}, env.crawl)
}

func (env *Env) crawl(ctx context.Context, call *tool.Call, req crawlRequest) (tool.Result, error) {
	req.Query = strings.TrimSpace(req.Query)
	defer thrifty(req.MaxPages)()
	reading := ctx
	if deadline, ok := ctx.Deadline(); ok && req.Query != "" {
		var cancel context.CancelFunc
		reading, cancel = context.WithDeadline(ctx, deadline.Add(-searchTime))
		defer cancel()
	}
	crawled, err := env.Reader.Crawl(reading, req.URL, research.CrawlOptions{
		MaxPages: req.MaxPages, Prefix: req.Prefix, Query: req.Query, Mode: research.Mode(req.Mode), Progress: progressOf(call),
	})
	if err != nil {
		return failure(err)
	}
	result := &crawlResult{
		Pages: []pageInfo{}, Total: len(crawled.Read), Left: crawled.Left, Stopped: crawled.Stopped, Continues: crawled.Continues, Skipped: crawled.Skipped,
	}
	for _, o := range crawled.Outcomes {
		if o.Err != nil {
			result.Gaps = append(result.Gaps, gapOf(o))
		} else {
			result.Pages = append(result.Pages, infoOf(o.Document))
		}
	}
	if req.Query != "" {
		read := map[string]bool{}
		for _, address := range crawled.Read {
			read[address] = true
		}
		found, sources := env.Ledger.Search(ctx, env.query(req.Query, req.K), func(s *ledger.Source) bool { return read[s.URL] })
		result.matches = matchesOf(found, sources, false, 0)
		env.noteShown("", result.Passages)
		result.quoted = env.pagesOf(result.Passages)
	}
	return result, nil
}

func (r *crawlResult) Render(text *tool.Text) {
	text.Verdict(tool.Read, "%d %s", len(r.Pages), plural(len(r.Pages), "page"))
	if len(r.Gaps) > 0 {
		text.Add(", %d not read", len(r.Gaps))
	}
	if r.Total > len(r.Pages) {
		text.Add(" (%d read in all)", r.Total)
	}
	text.Add(`. Search them with read url "*" and a query.`)
	if r.Left > 0 {
		text.Verdict(tool.Partial, ": %d more known %s not tried: %s.", r.Left, plural(r.Left, "page"), tool.Own(r.Stopped))
		if r.Continues {
			text.Add(" Repeat the call to continue; max_pages goes up to %d.", research.MaxCrawlPages)
		}
	}
	if len(r.Pages)+len(r.Gaps)+r.Left == 0 {
		text.Line("Earlier calls read the whole site. A crawl without a query reads it again.")
	}
	if r.Skipped > 0 {
		text.Line("Skipped %d %s that might sign out or change something.", r.Skipped, plural(r.Skipped, "link"))
	}
	for _, gap := range r.Gaps[:min(len(r.Gaps), shownGaps)] {
		gap.render(text)
	}
	if len(r.Gaps) > shownGaps {
		text.Line("evidence lists the other %d gaps.", len(r.Gaps)-shownGaps)
	}
	r.notices(text)
	if r.NoMatch {
		text.Line("No passage shares a word with the query.")
	}
	if len(r.Passages) > 0 {
		r.show(text)
	} else if len(r.Pages) > 0 {
		text.Page(overview(r.Pages))
	}
}

// notices tells what is amiss with the pages that are quoted, and with a few of the others.
func (r *crawlResult) notices(text *tool.Text) {
	for _, page := range r.quoted {
		page.notices(text, true)
	}
	others := slices.DeleteFunc(slices.Clone(r.Pages), func(page pageInfo) bool {
		return !page.hasNotice() || slices.ContainsFunc(r.quoted, func(quoted pageInfo) bool { return quoted.URL == page.URL })
	})
	for i, page := range others {
		// That citations went stale is told only once, so it is never left out.
		if i < shownNotices || len(page.Standing)+len(page.Gone) > 0 {
			page.notices(text, true)
		}
	}
	if more := len(others) - shownNotices; more > 0 {
		text.Line("%d more %s with notices, which come with their passages.", more, plural(more, "page"))
	}
}

// overview lists a few pages, and counts many by their folder.
func overview(pages []pageInfo) string {
	var lines []string
	counts := map[string]int{}
	for _, page := range pages {
		lines = append(lines, sourceLine{page.URL, page.Title}.String())
		if u, err := url.Parse(page.URL); err == nil {
			counts[path.Dir("/"+strings.Trim(u.Path, "/"))]++
		}
	}
	if len(pages) <= shownPages {
		return strings.Join(lines, "\n")
	}
	folders := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	lines, rest := nil, len(pages)
	for _, folder := range folders[:min(len(folders), shownFolders)] {
		lines, rest = append(lines, fmt.Sprintf("%d in %s", counts[folder], folder)), rest-counts[folder]
	}
	if rest > 0 {
		lines = append(lines, fmt.Sprintf("%d elsewhere", rest))
	}
	return strings.Join(lines, "\n")
}
