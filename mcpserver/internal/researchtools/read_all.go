package researchtools

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/ledger"
)

// allResult is a look into everything read so far.
type allResult struct {
	Pages int `json:"pages"`
	matches
	// Sources lists the pages, the latest first, when there is no query.
	Sources []sourceLine `json:"sources,omitempty"`
	flagged []pageInfo
	// mixed is set if the passages come from several sites, and the search was not narrowed.
	mixed bool
}

type sourceLine struct {
	URL   string `json:"url"`
	Title string `json:"title,omitempty"`
}

func (s sourceLine) String() string {
	return strings.TrimSpace(s.URL + " " + tool.Shorten(s.Title, titleClip))
}

// siteFilter returns a test for the addresses that site names: those of a host and its
// subdomains, on its port and below its path if it has them. An empty site names all.
func siteFilter(site string) (func(address string) bool, error) {
	site = strings.TrimSuffix(strings.TrimSpace(site), "*")
	if site == "" {
		return func(string) bool { return true }, nil
	}
	if _, rest, ok := strings.Cut(site, "://"); ok {
		site = rest
	}
	want, err := url.Parse("//" + strings.TrimPrefix(site, "*."))
	if err != nil || want.Hostname() == "" {
		return nil, tool.Errorf("bad_argument", "Give a host such as example.com, or example.com/docs", "%s names no site", site)
	}
	host, folder := "."+strings.TrimPrefix(strings.ToLower(want.Hostname()), "www."), strings.TrimSuffix(want.Path, "/")+"/"
	return func(address string) bool {
		u, err := url.Parse(address)
		return err == nil && strings.HasSuffix("."+u.Hostname(), host) && cmp.Or(want.Port(), u.Port()) == u.Port() && strings.HasPrefix(u.Path+"/", folder)
	}, nil
}

func (env *Env) readAll(ctx context.Context, call *tool.Call, req readRequest) (tool.Result, error) {
	within, err := siteFilter(req.Site)
	if err != nil {
		return nil, err
	}
	if req.Query != "" {
		env.RestoreFor(ctx, call, req.Query, within)
	}
	sources := slices.DeleteFunc(env.Ledger.Sources(), func(s *ledger.Source) bool { return !within(s.URL) })
	switch {
	case len(sources) == 0 && req.Site != "":
		return &unread{URL: req.Site, Reason: "nothing of that site has been read yet", Next: `Use crawl, or read "*" alone to list what has`}, nil
	case len(sources) == 0:
		return &unread{URL: "*", Reason: "nothing has been read yet", Next: "Read a page first"}, nil
	}
	result := &allResult{Pages: len(sources)}
	if req.Query == "" {
		var lines []string
		for _, s := range slices.Backward(sources) {
			result.Sources = append(result.Sources, sourceLine{s.URL, s.Title})
			lines = append(lines, sourceLine{s.URL, s.Title}.String())
		}
		result.Sources = result.Sources[:fitLines(lines, cmp.Or(req.MaxChars, defaultChars))]
		return result, nil
	}
	defer thrifty(len(sources))()
	found, pages := env.Ledger.Search(ctx, env.query(req.Query, req.K), func(s *ledger.Source) bool { return within(s.URL) })
	result.matches = matchesOf(found, pages, req.bare(), req.MaxChars)
	env.noteShown("", result.Passages)
	result.flagged = env.pagesOf(result.Passages)
	result.mixed = req.Site == "" && slices.ContainsFunc(result.Passages, func(p passage) bool { return hostOf(p.URL) != hostOf(result.Passages[0].URL) })
	return result, nil
}

func hostOf(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.Host
	}
	return ""
}

// pagesOf describes the pages that the passages come from, each once.
func (env *Env) pagesOf(passages []passage) (pages []pageInfo) {
	for _, p := range passages {
		if doc, ok := env.Reader.Recall(p.URL); ok && !slices.ContainsFunc(pages, func(i pageInfo) bool { return i.URL == p.URL }) {
			pages = append(pages, infoOf(doc))
		}
	}
	return pages
}

func (r *allResult) Render(text *tool.Text) {
	text.Verdict(tool.Read, "%d %s so far", r.Pages, plural(r.Pages, "page"))
	switch {
	case r.NoMatch:
		text.Add(": no passage shares a word with the query.")
	case len(r.Passages) > 0:
		text.Add(", best passages:")
		for _, info := range r.flagged {
			info.notices(text, true)
		}
		r.show(text)
		if r.mixed {
			text.Line("site narrows the search to one host.")
		}
	default:
		text.Add(". Give a query to search them. The latest %d:", len(r.Sources))
		var lines []string
		for _, s := range r.Sources {
			lines = append(lines, s.String())
		}
		text.Page(strings.Join(lines, "\n"))
	}
}
