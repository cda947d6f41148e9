package researchtools

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
)

const (
	defaultChars    = 8000
	defaultPassages = 3
	// openingChars is what a query that matches nothing gets instead.
	openingChars = 1000
	outlineSize  = 24
)

type readRequest struct {
	URL      string `json:"url,omitempty" desc:"none: current tab; *: all read" help:"The page. Leave it out for the current tab; \"*\" queries everything read so far."`
	Query    string `json:"query,omitempty" help:"Returns only the passages that best match."`
	K        int    `json:"k,omitempty" desc:"passages" min:"1" max:"20" help:"How many passages a query returns (3)."`
	MaxChars int    `json:"max_chars,omitempty" min:"1" help:"The most characters of content (8000)."`
	Offset   int    `json:"offset,omitempty" desc:"continue from here" min:"0" help:"Continues the last reading from an offset that a reply gave."`
	Mode     string `json:"mode,omitempty" enum:"auto,static,browser" help:"static never starts Chrome; browser always renders."`
	Whole    bool   `json:"whole,omitempty" rare:"true" help:"Reads all visible text, navigation and sidebars too."`
}

type readResult struct {
	pageInfo
	Content  string         `json:"content,omitempty"`
	Offset   int            `json:"offset,omitempty"`
	Next     int            `json:"next_offset,omitempty"`
	Length   int            `json:"length"`
	Outline  []outlineEntry `json:"outline,omitempty"`
	Passages []passage      `json:"passages,omitempty"`
	// NoMatch is set if the query found nothing, and Outside if it did so only
	// beyond the main content.
	NoMatch  bool   `json:"no_match,omitempty"`
	Outside  bool   `json:"outside_main_content,omitempty"`
	NextPage string `json:"next_page,omitempty"`
}

type outlineEntry struct {
	Offset int    `json:"offset"`
	Level  int    `json:"level"`
	Text   string `json:"text"`
}

func readTool(env *Env) tool.Tool {
	return tool.Define(tool.Spec{
		Name: "read", Group: tool.Research, ReadOnly: true, Tab: tool.ReadsTab, Positional: []string{"url"},
		Description: "Read a page or PDF as Markdown; a query returns only the best passages.",
		Help: "Fetches over plain HTTP, and in a side tab of Chrome only if the page needs script. It uses the browser's logins. " +
			"A long page comes in parts, with an outline. What was read can be quoted with cite; what could not be read is a gap in evidence.",
		Examples: []string{`{"url":"https://example.com/guide","query":"request timeout"}`, `{"url":"*","query":"licence"}`},
	}, env.read)
}

func (env *Env) read(ctx context.Context, call *tool.Call, req readRequest) (tool.Result, error) {
	req.Query = strings.TrimSpace(req.Query)
	if strings.TrimSpace(req.URL) == "*" {
		return env.readAll(req)
	}
	doc, kept := env.Reader.Recall(req.URL)
	if !kept || req.Offset == 0 || req.Mode != "" && req.Mode != string(research.Auto) && req.Mode != string(doc.Mode) {
		var err error
		if doc, err = env.open(ctx, call, req.URL, req.Mode, env.Reader.Read); err != nil {
			return failure(err)
		}
	}
	markdown := doc.Source.Markdown
	if req.Whole {
		markdown = doc.Page.Whole
	}
	result := &readResult{pageInfo: infoOf(doc), Length: len(markdown)}
	if req.Query != "" {
		if result.query(doc, req); len(result.Passages) > 0 {
			return result, nil
		}
		result.NoMatch, req.MaxChars = true, min(cmp.Or(req.MaxChars, openingChars), openingChars)
	}
	if req.Offset > 0 && req.Offset >= len(markdown) {
		return nil, tool.Errorf("bad_argument", "Use an offset that a reply gave", "offset %d is past the page's end at %d", req.Offset, len(markdown))
	}
	result.window(markdown, req)
	if result.Next == 0 {
		result.NextPage = doc.Page.Next
	}
	return result, nil
}

func (r *readResult) query(doc *research.Document, req readRequest) {
	k := cmp.Or(req.K, defaultPassages)
	var found []rank.Passage
	if !req.Whole {
		found = doc.Source.Passages(req.Query, k)
	}
	if len(found) == 0 && (req.Whole || doc.Page.Whole != doc.Source.Markdown) {
		found = rank.NewIndex(extract.Chunks(doc.Page.Whole)).Search(req.Query, k)
		r.Outside = !req.Whole && len(found) > 0
	}
	for _, p := range found {
		r.Passages = append(r.Passages, passageOf("", p))
	}
	r.Passages = fitPassages(r.Passages, req.MaxChars)
}

func (r *readResult) window(markdown string, req readRequest) {
	chars := cmp.Or(req.MaxChars, defaultChars)
	part := fitWindow(markdown, req.Offset, chars, bodyTokens)
	if req.Offset == 0 && part.Next > 0 {
		headings := extract.Outline(markdown)
		if start := sectionOf(req.URL, headings); start >= part.Next {
			part = fitWindow(markdown, start, chars, bodyTokens)
		}
		r.Outline = outlineOf(slices.DeleteFunc(headings, func(h extract.Heading) bool {
			return h.Offset >= part.Start && (part.Next == 0 || h.Offset < part.Next)
		}))
	}
	r.Content, r.Offset, r.Next = part.Text, part.Start, part.Next
}

// fitWindow is [extract.Window] within a number of tokens.
func fitWindow(markdown string, offset, chars, maxTokens int) extract.Part {
	chars = min(chars, 8*maxTokens)
	for {
		part := extract.Window(markdown, offset, chars)
		tokens := extract.Tokens(part.Text)
		if tokens <= maxTokens || chars < 100 {
			return part
		}
		chars = min(chars, utf8.RuneCountInString(part.Text)) * (maxTokens * 19 / 20) / tokens
	}
}

// sectionOf returns the offset of the heading that address's fragment names, or 0.
func sectionOf(address string, headings []extract.Heading) int {
	slug := func(text string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	}
	u, err := url.Parse(address)
	if err != nil || slug(u.Fragment) == "" {
		return 0
	}
	want := slug(u.Fragment)
	if i := slices.IndexFunc(headings, func(h extract.Heading) bool { return slug(h.Text) == want }); i >= 0 {
		return headings[i].Offset
	}
	return 0
}

// outlineOf keeps the upper levels of headings and, if those are still too
// many, a sample spread over the whole page.
func outlineOf(headings []extract.Heading) []outlineEntry {
	for level := 6; level > 1 && len(headings) > outlineSize; level-- {
		if upper := slices.DeleteFunc(slices.Clone(headings), func(h extract.Heading) bool { return h.Level >= level }); len(upper) > 3 {
			headings = upper
		}
	}
	var entries []outlineEntry
	for i := 0; i < len(headings); i += (len(headings) + outlineSize - 1) / outlineSize {
		entries = append(entries, outlineEntry{headings[i].Offset, headings[i].Level, shorten(headings[i].Text, 60)})
	}
	return entries
}

func (r *readResult) Render(text *tool.Text) {
	r.render(text)
	if len(r.Passages) > 0 {
		if r.Outside {
			text.Line("Found only outside the main content (whole: true):")
		}
		text.Page(passagesText(r.Passages))
		return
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
	case r.Next > 0:
		text.Line("Shown %d-%d of %d. Continue with offset %d, or give a query.", r.Offset, r.Next, r.Length, r.Next)
	case r.Offset > 0:
		text.Line("Shown from %d to the end.", r.Offset)
	}
	if r.NextPage != "" {
		text.Line("Next page: %s", tool.Clip(r.NextPage, urlClip))
	}
}
