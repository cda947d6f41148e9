package researchtools

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/netguard"
)

const (
	maxOpen = 10
	// manyChars is shared among the pages, when the caller sets no size.
	manyChars = 8000
)

type openManyRequest struct {
	URLs     []string `json:"urls" help:"Up to 10 pages."`
	Query    string   `json:"query,omitempty" help:"Returns each page's best passages instead of its opening."`
	K        int      `json:"k,omitempty" min:"1" max:"5" help:"Passages for each page (1, or 2 with up to three pages)."`
	MaxChars int      `json:"max_chars,omitempty" min:"1" help:"The most characters of each page."`
	Mode     string   `json:"mode,omitempty" enum:"auto,static,browser" rare:"true" help:"As for read."`
}

type openManyResult struct {
	Pages []openedPage `json:"pages"`
	Gaps  []gapLine    `json:"gaps,omitempty"`
}

type openedPage struct {
	pageInfo
	Content string `json:"content,omitempty"`
	Next    int    `json:"next_offset,omitempty"`
	matches
}

// gapLine is a page among several that was not read.
type gapLine struct {
	URL    string `json:"url"`
	Reason string `json:"not_read"`
	Wall   string `json:"wall,omitempty"`
	// Flag lifts the network rule that refused it.
	Flag    string `json:"flag,omitempty"`
	blocked bool
}

func gapOf(o research.Outcome) gapLine {
	u := unreadOf(o.URL, o.Err)
	gap := gapLine{URL: u.URL, Reason: u.Reason, Wall: u.Wall}
	if blocked, ok := errors.AsType[*netguard.Blocked](o.Err); ok {
		gap.Reason, gap.Flag, gap.blocked = blocked.Rule, blocked.Flag, true
	}
	return gap
}

func (g gapLine) render(text *tool.Text) {
	verdict := tool.NotRead
	if g.blocked {
		verdict = tool.Blocked
	}
	text.Verdict(verdict, "%s: %s", tool.Clip(g.URL, urlClip), tool.Own(g.Reason))
	if g.Wall != "" && g.Wall != string(research.Login) {
		text.Add(", %s", tool.Own(g.Wall))
	}
	if g.Flag != "" {
		text.Add(" (the user can lift this with %s)", g.Flag)
	}
}

func openManyTool(env *Env) tool.Tool {
	return tool.Define(tool.Spec{
		Name: "open_many", Group: tool.Research, ReadOnly: true, Positional: []string{"urls"},
		Description: "Read up to 10 pages at once.",
		Help:        "Keeps to robots.txt and spaces requests to a host. Each page can then be cited, queried or continued with read; each that could not be read is a gap.",
		Examples:    []string{`{"urls":["https://example.com/a","https://example.org/b"],"query":"price"}`},
	}, env.openMany)
}

func (env *Env) openMany(ctx context.Context, call *tool.Call, req openManyRequest) (*openManyResult, error) {
	var urls []string
	for _, u := range req.URLs {
		if u = strings.TrimSpace(u); !slices.Contains(urls, u) && len(urls) <= maxOpen {
			urls = append(urls, u)
		}
	}
	if len(urls) == 0 || len(urls) > maxOpen {
		return nil, tool.Errorf("bad_argument", "Split them over several calls, or use crawl", "urls takes 1 to %d addresses, not %d", maxOpen, len(req.URLs))
	}
	outcomes := env.Reader.ReadMany(ctx, urls, research.Mode(req.Mode), progressOf(call))
	result := &openManyResult{Pages: []openedPage{}}
	var docs []*research.Document
	for _, o := range outcomes {
		if o.Err != nil {
			result.Gaps = append(result.Gaps, gapOf(o))
		} else {
			docs = append(docs, o.Document)
		}
	}
	for _, doc := range docs {
		page := opened(ctx, doc, req, len(docs))
		if env.noteShown(page.URL, page.Passages); page.Content != "" {
			env.Ledger.RecordShown(page.URL, [2]int{0, cmp.Or(page.Next, len(doc.Source.Markdown))})
		}
		result.Pages = append(result.Pages, page)
	}
	return result, nil
}

// opened gives doc its share of a reply that holds n pages.
func opened(ctx context.Context, doc *research.Document, req openManyRequest, n int) openedPage {
	page := openedPage{pageInfo: infoOf(doc)}
	share := bodyTokens/n - 60
	if strings.TrimSpace(req.Query) != "" {
		k := 1
		if n <= 3 {
			k = 2
		}
		found := doc.Source.Search(ctx, rank.Query{Text: req.Query, K: cmp.Or(req.K, k)})
		for i, p := range found.Passages {
			if share -= extract.Tokens(p.Text); share <= 0 && i > 0 {
				found.Passages = found.Passages[:i]
				break
			}
		}
		page.matches = matchesOf(found, nil, false, req.MaxChars)
		return page
	}
	part := fitWindow(doc.Source.Markdown, 0, cmp.Or(req.MaxChars, manyChars/n), share)
	page.Content, page.Next = part.Text, part.Next
	return page
}

// progressOf reports without the page's address, which would leave the fence.
func progressOf(call *tool.Call) research.Progress {
	return func(done, total int, _ string) { call.Progress(done, total, "reading pages") }
}

func (r *openManyResult) Render(text *tool.Text) {
	text.Line("Read %d of %d.", len(r.Pages), len(r.Pages)+len(r.Gaps))
	for _, gap := range r.Gaps {
		gap.render(text)
	}
	for _, page := range r.Pages {
		page.render(text)
		switch {
		case page.NoMatch:
			text.Line("No passage shares a word with the query.")
		case len(page.Passages) > 0:
			page.show(text)
		default:
			text.Page(page.Content)
		}
		if page.Next > 0 {
			text.Line("More: read with offset %d.", page.Next)
		}
	}
}
