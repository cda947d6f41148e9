package researchtools

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
)

const shownGaps = 15

type crawlRequest struct {
	URL      string `json:"url" help:"The page to start from."`
	Query    string `json:"query,omitempty" help:"Follows matching links first, and returns the best passages."`
	MaxPages int    `json:"max_pages,omitempty" min:"1" max:"100" help:"The page budget (20)."`
	Prefix   string `json:"prefix,omitempty" help:"Follows only paths that start with this, such as /docs/."`
	K        int    `json:"k,omitempty" min:"1" max:"10" rare:"true" help:"How many passages a query returns (3)."`
	Mode     string `json:"mode,omitempty" enum:"auto,static,browser" rare:"true" help:"As for read."`
}

type crawlResult struct {
	Pages    []pageInfo `json:"pages"`
	Gaps     []gapLine  `json:"gaps,omitempty"`
	Left     int        `json:"left,omitempty"`
	Stopped  string     `json:"stopped,omitempty"`
	Skipped  int        `json:"skipped,omitempty"`
	Passages []passage  `json:"passages,omitempty"`
	NoMatch  bool       `json:"no_match,omitempty"`
}

func crawlTool(env *Env) tool.Tool {
	return tool.Define(tool.Spec{
		Name: "crawl", Group: tool.Research, ReadOnly: true, Positional: []string{"url"},
		Description: "Read many pages of one site.",
		Help: "Follows the site's llms.txt, links and sitemap within a page budget, keeping to robots.txt. " +
			`Search what it read with read {"url":"*","query":…}. Each page that could not be read is a gap.`,
		Examples: []string{`{"url":"https://example.com/docs/","query":"rate limits","max_pages":10}`},
	}, env.crawl)
}

func (env *Env) crawl(ctx context.Context, call *tool.Call, req crawlRequest) (tool.Result, error) {
	req.Query = strings.TrimSpace(req.Query)
	crawled, err := env.Reader.Crawl(ctx, req.URL, research.CrawlOptions{
		MaxPages: req.MaxPages, Prefix: req.Prefix, Query: req.Query, Mode: research.Mode(req.Mode), Progress: progressOf(call),
	})
	if err != nil {
		return failure(err)
	}
	result := &crawlResult{Left: crawled.Left, Stopped: crawled.Stopped, Skipped: crawled.Skipped}
	var docs []*research.Document
	for _, o := range crawled.Outcomes {
		if o.Err != nil {
			result.Gaps = append(result.Gaps, gapOf(o))
		} else {
			docs, result.Pages = append(docs, o.Document), append(result.Pages, infoOf(o.Document))
		}
	}
	if req.Query != "" {
		result.Passages = bestOf(docs, req.Query, cmp.Or(req.K, defaultPassages))
		result.NoMatch = len(result.Passages) == 0
	}
	return result, nil
}

// bestOf ranks each page's best passages against each other: scores from
// different pages cannot be compared.
func bestOf(docs []*research.Document, query string, k int) []passage {
	var candidates []passage
	var chunks []extract.Chunk
	for _, doc := range docs {
		for _, p := range doc.Source.Passages(query, k) {
			chunks = append(chunks, extract.Chunk{Text: p.Text, Heading: p.Heading, Start: len(candidates)})
			candidates = append(candidates, passageOf(doc.Source.URL, p))
		}
	}
	var best []passage
	for _, p := range rank.NewIndex(chunks).Search(query, k) {
		best = append(best, candidates[p.Start])
	}
	return fitPassages(best, 0)
}

func (r *crawlResult) Render(text *tool.Text) {
	text.Verdict(tool.Read, "%d %s", len(r.Pages), plural(len(r.Pages), "page"))
	if len(r.Gaps) > 0 {
		text.Add(", %d not read", len(r.Gaps))
	}
	text.Add(`. Search them with read url "*" and a query.`)
	if r.Left > 0 {
		text.Verdict(tool.Partial, ": %d more known %s not tried: %s.", r.Left, plural(r.Left, "page"), tool.Own(r.Stopped))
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
	var lines []string
	for _, page := range r.Pages {
		page.notices(text, true)
		lines = append(lines, sourceLine{page.URL, page.Title}.String())
	}
	if r.NoMatch {
		text.Line("No passage shares a word with the query.")
	}
	if len(r.Passages) > 0 {
		lines = slices.Insert(lines, 0, passagesText(r.Passages), "\n[pages]")
	}
	text.Page(strings.Join(lines, "\n"))
}
