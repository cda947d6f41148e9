package researchtools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/search"
)

const snippetChars = 200

type searchRequest struct {
	Query     string `json:"query" help:"Words to search for; operators such as site: pass through."`
	Limit     int    `json:"limit,omitempty" min:"1" max:"20" help:"The most results (8)."`
	Freshness string `json:"freshness,omitempty" enum:"day,week,month,year" rare:"true" help:"Only pages from the last day, week, month or year."`
	Page      int    `json:"page,omitempty" min:"1" max:"10" rare:"true" help:"The next results: 2, 3 and so on, with the same limit."`
}

type searchResult struct {
	*search.Answer
	page int
}

func searchTool(env *Env) tool.Tool {
	return tool.Define(tool.Spec{
		Name: "search", Group: tool.Research, ReadOnly: true, Positional: []string{"query"},
		Description: "Search the web.",
		Help:        "Needs a SearXNG instance (--searxng-url) or a Brave Search API key (READBACK_BRAVE_KEY). Snippets cannot be cited: read the page first.",
		Examples:    []string{`{"query":"tidal power capacity factor","limit":5}`},
	}, func(ctx context.Context, _ *tool.Call, req searchRequest) (searchResult, error) {
		answer, err := env.Search.Search(ctx, search.Query{Text: req.Query, Count: req.Limit, Page: req.Page, Within: req.Freshness})
		if e, ok := errors.AsType[*search.Error](err); ok {
			if e.Detail != "" {
				return searchResult{}, tool.Errorf(e.Code, e.Remedy, "%s: %s", tool.Own(e.Cause), e.Detail)
			}
			return searchResult{}, tool.Errorf(e.Code, e.Remedy, "%s", tool.Own(e.Cause))
		}
		if err != nil {
			return searchResult{}, err
		}
		for _, r := range answer.Results {
			env.Ledger.RecordSnippet(r.URL)
		}
		return searchResult{answer, req.Page}, nil
	})
}

func (r searchResult) Render(text *tool.Text) {
	if len(r.Results) == 0 && r.page > 1 {
		text.Line("No more results from %s.", tool.Own(r.Provider))
		return
	}
	if len(r.Results) == 0 {
		text.Line("No results from %s. Try fewer or other words.", tool.Own(r.Provider))
		return
	}
	text.Line("%d %s from %s. Snippets are not evidence: read a page before citing it.", len(r.Results), plural(len(r.Results), "result"), tool.Own(r.Provider))
	if r.Altered != "" {
		text.Line("It searched for %s instead.", r.Altered)
	}
	if len(r.Failed) > 0 {
		text.Verdict(tool.Partial, ": some engines failed: %s", r.Failed[:min(len(r.Failed), 5)])
	}
	var list strings.Builder
	for i, result := range r.Results {
		fmt.Fprintf(&list, "%d. %s\n%s\n", i+1, tool.Shorten(result.Title, titleClip), result.URL)
		if line := strings.TrimSpace(result.Date + " " + tool.Shorten(result.Snippet, snippetChars)); line != "" {
			list.WriteString(line + "\n")
		}
	}
	text.Page(list.String())
}
