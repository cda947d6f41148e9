package researchtools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
)

const (
	defaultChars    = 8000
	defaultPassages = 3
	// openingChars is what a query that matches nothing gets instead.
	openingChars = 1000
	// costlyLinks is the percentage of a long page from which its addresses are worth a word.
	costlyLinks = 15
)

type readRequest struct {
	URL      string `json:"url,omitempty" desc:"none: current tab; *: all read" help:"The page. Leave it out for the current tab; \"*\" queries everything read so far."`
	Query    string `json:"query,omitempty" help:"Returns only the passages that best match."`
	K        int    `json:"k,omitempty" desc:"passages" min:"1" max:"20" help:"How many passages a query returns (3)."`
	MaxChars int    `json:"max_chars,omitempty" min:"1" help:"The most characters of content (8000)."`
	Offset   int    `json:"offset,omitempty" desc:"continue from here" min:"0" help:"Continues the last reading from an offset that a reply gave."`
	Mode     string `json:"mode,omitempty" enum:"auto,static,browser" help:"static never starts Chrome; browser always renders."`
	Whole    bool   `json:"whole,omitempty" rare:"true" help:"Reads all visible text, navigation and sidebars too."`
	Picture  bool   `json:"picture,omitempty" rare:"true" help:"Shows a PDF's page as a picture: the first, or the one that #page=N names."`
	Links    *bool  `json:"links,omitempty" rare:"true" help:"false leaves out the addresses of links. Offsets stay the same."`
	Site     string `json:"site,omitempty" rare:"true" help:"Narrows \"*\" to a host, or to an address and all below it, such as example.com/docs."`
	output.File
}

func (r readRequest) bare() bool { return r.Links != nil && !*r.Links }

type readResult struct {
	pageInfo
	Content string         `json:"content,omitempty"`
	Offset  int            `json:"offset,omitempty"`
	Next    int            `json:"next_offset,omitempty"`
	Length  int            `json:"length"`
	Outline []outlineEntry `json:"outline,omitempty"`
	matches
	// Outside is set if the query or the anchor was found only beyond the main content.
	Outside bool `json:"outside_main_content,omitempty"`
	// UnknownAnchor is the address's fragment, if the page has no such place.
	UnknownAnchor string `json:"unknown_anchor,omitempty"`
	NextPage      string `json:"next_page,omitempty"`

	complete  bool // the content ends with the entry or the pages that the address names
	linkShare int  // the percentage of the content that is addresses
}

func readTool(env *Env) tool.Tool {
	return tool.Define(tool.Spec{
		Name: "read", Group: tool.Research, ReadOnly: true, WritesFiles: env.Output != "", Tab: tool.ReadsTab, Positional: []string{"url"},
		Description: "Read a page or document (PDF, Office, CSV) as Markdown; a query returns only the best passages.",
		Help: "Fetches over plain HTTP, and in a side tab of Chrome only if the page needs script. It uses the browser's logins. " +
			"A long page comes in parts, with an outline; a #fragment opens at its entry. A name in a query puts its definition first. " +
			"What was read can be quoted with cite; what could not be read is a gap in evidence.",
		Examples: []string{`{"url":"https://example.com/guide","query":"request timeout"}`, `{"url":"*","query":"licence"}`},
	}, env.read)
}

func (env *Env) read(ctx context.Context, call *tool.Call, req readRequest) (tool.Result, error) {
	req.Query, req.URL = strings.TrimSpace(req.Query), strings.TrimSpace(req.URL)
	if err := req.checkFile(); err != nil {
		return nil, err
	}
	if req.URL == "*" || req.URL == "" && req.Site != "" {
		return env.readAll(ctx, call, req)
	}
	if req.Site != "" {
		return nil, tool.Errorf("bad_argument", `Give url "*" with it, or leave it out`, "site narrows a search of all that was read")
	}
	if req.Picture {
		return env.picture(ctx, req.URL)
	}
	doc, kept := env.Reader.Recall(req.URL)
	if !kept || !req.continues(doc) {
		var err error
		if doc, err = env.open(ctx, call, req.URL, req.Mode, env.Reader.Read); err != nil {
			return failure(err)
		}
	}
	markdown := doc.Source.Markdown
	if req.Whole {
		markdown = doc.Page.Whole
	}
	if req.Name != "" {
		return env.savePage(doc, markdown, req)
	}
	result := &readResult{pageInfo: infoOf(doc), Length: len(markdown)}
	if req.Query != "" {
		if result.query(ctx, doc, env.query(req.Query, req.K), req); len(result.Passages) > 0 {
			if !req.Whole && !result.Outside {
				env.noteShown(doc.Source.URL, result.Passages)
			}
			return result, nil
		}
		req.MaxChars = min(cmp.Or(req.MaxChars, openingChars), openingChars)
	}
	if req.Offset > 0 && req.Offset >= len(markdown) {
		return nil, tool.Errorf("bad_argument", "Use an offset that a reply gave", "offset %d is past the page's end at %d", req.Offset, len(markdown))
	}
	if start, end, ok := doc.PageSpan(req.URL); ok && req.Offset < end {
		result.span(doc.Source.Markdown, max(start, req.Offset), end, req)
	} else if fragment := fragmentOf(req.URL); fragment == "" || req.Offset > 0 || !result.anchored(doc, markdown, fragment, req) {
		result.opening(markdown, req)
	}
	if !req.Whole && !result.Outside {
		env.Ledger.RecordShown(doc.Source.URL, [2]int{result.Offset, cmp.Or(result.Next, result.Length)})
	}
	if result.Next == 0 {
		result.NextPage = doc.Page.Next
	}
	return result, nil
}

// continues reports whether the request reads on in doc, the last reading of its page.
func (r readRequest) continues(doc *research.Document) bool {
	sameMode := slices.Contains([]research.Mode{"", research.Auto, doc.Mode}, research.Mode(r.Mode))
	return r.Offset > 0 && sameMode && (!r.Whole || doc.Page.Whole != "")
}

func (r *readResult) query(ctx context.Context, doc *research.Document, query rank.Query, req readRequest) {
	var found rank.Result
	if !req.Whole {
		found = doc.Source.Search(ctx, query)
	}
	if req.Whole || (len(found.Passages) == 0 || found.Weak) && doc.Page.Whole != doc.Source.Markdown {
		if !req.Whole {
			query.Model = nil // it has seen most of this text
		}
		whole := rank.NewIndex(extract.Chunks(doc.Page.Whole)).Find(ctx, query)
		if len(found.Passages) == 0 || len(whole.Passages) > 0 && !whole.Weak && !inMain(doc, whole.Passages[0]) {
			found, r.Outside = whole, !req.Whole && len(whole.Passages) > 0
		}
	}
	r.matches = matchesOf(found, nil, req.bare(), req.MaxChars)
}

// inMain reports whether a passage of the whole page begins in the main content.
func inMain(doc *research.Document, p rank.Passage) bool {
	line, _, _ := strings.Cut(p.Text[p.Repeated:], "\n")
	return strings.Contains(doc.Source.Markdown, strings.TrimSpace(line))
}

// anchored shows the page from where a fragment leads, and reports whether it leads anywhere.
// If that is an entry of a reference, no more than the entry is shown.
func (r *readResult) anchored(doc *research.Document, markdown, fragment string, req readRequest) bool {
	var start int
	switch anchor, ok := anchorOf(doc.Page, fragment); {
	case ok && (req.Whole || anchor.Main < 0):
		markdown, r.Outside, r.Length = doc.Page.Whole, !req.Whole, len(doc.Page.Whole)
		start = lineStart(markdown, anchor.Whole)
	case ok:
		start = lineStart(markdown, anchor.Main)
	default:
		if start, ok = sectionOf(markdown, fragment); !ok {
			r.UnknownAnchor = fragment
			return false
		}
	}
	if start == 0 && !r.Outside {
		return false
	}
	r.span(markdown, start, cmp.Or(extract.EntryEnd(markdown, start), len(markdown)), req)
	return true
}

// span shows the page from start, and no further than end.
func (r *readResult) span(markdown string, start, end int, req readRequest) {
	if r.window(markdown[:end], start, req); r.Next == 0 && end < len(markdown) {
		r.Next, r.complete = end, true
	}
}

// opening shows the page from the request's offset. The first part of a long page comes with an outline.
func (r *readResult) opening(markdown string, req readRequest) {
	if r.window(markdown, req.Offset, req); req.Offset > 0 || r.Next == 0 {
		return
	}
	r.Outline = outlineOf(slices.DeleteFunc(extract.Outline(markdown), func(h extract.Heading) bool { return h.Offset < r.Next }))
	if !req.bare() {
		r.linkShare = 100 - 100*len(extract.WithoutAddresses(markdown))/len(markdown)
	}
}

func (r *readResult) window(markdown string, start int, req readRequest) {
	cut := fitWindow
	if req.bare() {
		cut = bareWindow
	}
	part := cut(markdown, start, cmp.Or(req.MaxChars, defaultChars), bodyTokens)
	r.Content, r.Offset, r.Next = part.Text, part.Start, part.Next
}

func (r *readResult) Render(text *tool.Text) {
	r.render(text)
	if r.Outside {
		text.Line("Found only outside the main content (whole: true):")
	}
	if len(r.Passages) > 0 {
		r.show(text)
		return
	}
	if r.UnknownAnchor != "" {
		text.Line("The page has no anchor %s, so it is shown from the top. A query finds a name.", tool.Clip("#"+r.UnknownAnchor, titleClip))
	}
	if r.NoMatch {
		text.Line("No passage shares a word with the query. The page begins:")
	}
	body := r.Content
	if len(r.Outline) > 0 {
		body = strings.TrimRight(body, "\n") + "\n\n[outline of the rest, by offset]"
		for _, h := range r.Outline {
			body += fmt.Sprintf("\n%d %s %s", h.Offset, strings.Repeat("#", h.Level), h.Text)
		}
	}
	text.Page(body)
	switch {
	case r.complete:
		text.Line("Shown %d-%d of %d: the end of what the address names.", r.Offset, r.Next, r.Length)
	case r.Next > 0:
		text.Line("Shown %d-%d of %d. Continue with offset %d, or give a query.", r.Offset, r.Next, r.Length, r.Next)
	case r.Offset > 0:
		text.Line("Shown from %d to the end.", r.Offset)
	}
	if r.linkShare >= costlyLinks {
		text.Add(" links: false leaves out addresses, %d%% of this page.", r.linkShare)
	}
	if r.NextPage != "" {
		text.Line("Next page: %s", tool.Clip(r.NextPage, urlClip))
	}
}
