package researchtools

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const defaultLinks = 40

type linksRequest struct {
	URL    string `json:"url,omitempty" help:"The page. Leave it out for the current tab."`
	Query  string `json:"query,omitempty" help:"Keeps the links whose text or address matches, the best first."`
	Scope  string `json:"scope,omitempty" enum:"all,content,internal,external" help:"Keeps the links in the main content, or those within or out of the site."`
	Limit  int    `json:"limit,omitempty" min:"1" max:"200" help:"The most links (40)."`
	Offset int    `json:"offset,omitempty" min:"0" help:"Links to skip."`
	Mode   string `json:"mode,omitempty" enum:"auto,static,browser" rare:"true" help:"As for read."`
}

type linksResult struct {
	pageInfo
	Links    []link `json:"links"`
	Total    int    `json:"total"`
	Matching int    `json:"matching"`
	Next     int    `json:"next_offset,omitempty"`
}

type link struct {
	Text string `json:"text"`
	URL  string `json:"url"`
	Main bool   `json:"in_content,omitempty"`

	score float64
}

func (l link) String() string { return strings.TrimSpace(tool.Shorten(l.Text, 80) + " " + l.URL) }

func linksTool(env *Env) tool.Tool {
	return tool.Define(tool.Spec{
		Name: "links", Group: tool.Research, ReadOnly: true, Tab: tool.ReadsTab, Positional: []string{"url"},
		Description: "List a page's links.",
		Help:        "Those in the main content come first. Links that a person cannot see are left out.",
		Examples:    []string{`{"url":"https://example.com/docs/","query":"install"}`},
	}, env.links)
}

// admits reports whether the scope has a link, given whether that is in the main content and stays on the site.
func (req linksRequest) admits(main, inside bool) bool {
	switch req.Scope {
	case "content":
		return main
	case "internal":
		return inside
	case "external":
		return !inside
	}
	return true
}

func (env *Env) links(ctx context.Context, call *tool.Call, req linksRequest) (tool.Result, error) {
	doc, err := env.open(ctx, call, req.URL, req.Mode, env.Reader.ReadHTML)
	if err != nil {
		return failure(err)
	}
	found, site := []link{}, siteOf(doc.Source.URL)
	for _, main := range []bool{true, false} {
		for _, l := range doc.Page.Links {
			inside := siteOf(l.URL) == site
			if l.Main == main && req.admits(main, inside) {
				found = append(found, link{Text: l.Text, URL: l.URL, Main: l.Main})
			}
		}
	}
	if query := strings.TrimSpace(req.Query); query != "" {
		found = matching(found, query)
	}
	result := &linksResult{pageInfo: infoOf(doc), Total: len(doc.Page.Links), Matching: len(found)}
	found = found[min(req.Offset, len(found)):]
	found = found[:min(cmp.Or(req.Limit, defaultLinks), len(found))]
	result.Links = found[:fitLines(linkLines(found), 8*bodyTokens)]
	if end := req.Offset + len(result.Links); end < result.Matching && len(result.Links) > 0 {
		result.Next = end
	}
	return result, nil
}

func siteOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(u.Host), "www.")
}

func matching(links []link, query string) []link {
	texts := make([]string, len(links))
	for i, l := range links {
		_, address, _ := strings.Cut(l.URL, "://")
		if plain, err := url.PathUnescape(address); err == nil {
			address = plain
		}
		texts[i] = l.Text + " " + strings.Join(strings.FieldsFunc(address, unicode.IsPunct), " ")
	}
	for i, score := range rank.Scores(query, texts) {
		if links[i].score = score; strings.Contains(strings.ToLower(links[i].Text+" "+links[i].URL), strings.ToLower(query)) {
			links[i].score++
		}
	}
	links = slices.DeleteFunc(links, func(l link) bool { return l.score == 0 })
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(b.score, a.score) })
	return links
}

func linkLines(links []link) []string {
	lines := make([]string, len(links))
	for i, l := range links {
		lines[i] = l.String()
	}
	return lines
}

func (r *linksResult) Render(text *tool.Text) {
	r.render(text)
	text.Line("%d %s", r.Total, plural(r.Total, "link"))
	if r.Matching < r.Total {
		text.Add(", %d matching", r.Matching)
	}
	if len(r.Links) < r.Matching {
		text.Add(", %d shown", len(r.Links))
	}
	if text.Add("."); len(r.Links) > 0 {
		text.Page(strings.Join(linkLines(r.Links), "\n"))
	}
	if r.Next > 0 {
		text.Line("Continue with offset %d, or give a query.", r.Next)
	}
}
