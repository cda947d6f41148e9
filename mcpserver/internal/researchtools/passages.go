package researchtools

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type passage struct {
	URL     string `json:"url,omitempty"`
	Offset  int    `json:"offset"`
	Heading string `json:"heading,omitempty"`
	Text    string `json:"text"`
}

func passageOf(url string, p rank.Passage) passage {
	return passage{url, p.Start, p.Heading, strings.TrimSpace(p.Text)}
}

func (p passage) String() string {
	label := fmt.Sprintf("offset %d", p.Offset)
	if p.URL != "" {
		label = p.URL + " " + label
	}
	// The nearest two headings place a passage well enough.
	if path := strings.Split(p.Heading, " > "); p.Heading != "" {
		label += ": " + shorten(strings.Join(path[max(0, len(path)-2):], " > "), 100)
	}
	return "[" + label + "]\n" + p.Text
}

func passagesText(passages []passage) string {
	return strings.Join(passageTexts(passages), "\n\n")
}

func passageTexts(passages []passage) []string {
	texts := make([]string, len(passages))
	for i, p := range passages {
		texts[i] = p.String()
	}
	return texts
}

// fitPassages keeps the best passages that fit in a reply and, unless it is zero, in maxChars.
func fitPassages(passages []passage, maxChars int) []passage {
	passages = passages[:fitLines(passageTexts(passages), cmp.Or(maxChars, math.MaxInt))]
	if len(passages) == 1 && maxChars > 0 {
		passages[0].Text = shorten(passages[0].Text, maxChars)
	}
	return passages
}

// allResult is a look into everything read so far.
type allResult struct {
	Pages    int       `json:"pages"`
	Passages []passage `json:"passages,omitempty"`
	NoMatch  bool      `json:"no_match,omitempty"`
	// Sources lists the pages, the latest first, when there is no query.
	Sources []sourceLine `json:"sources,omitempty"`
	flagged []pageInfo
}

type sourceLine struct {
	URL   string `json:"url"`
	Title string `json:"title,omitempty"`
}

func (s sourceLine) String() string {
	return strings.TrimSpace(s.URL + " " + shorten(s.Title, titleClip))
}

func (env *Env) readAll(req readRequest) (tool.Result, error) {
	sources := env.Ledger.Sources()
	if len(sources) == 0 {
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
	hits, err := env.Ledger.Search(req.Query, cmp.Or(req.K, defaultPassages))
	if err != nil {
		return nil, err
	}
	for _, hit := range hits {
		result.Passages = append(result.Passages, passageOf(hit.Source.URL, hit.Passage))
	}
	result.Passages, result.NoMatch = fitPassages(result.Passages, req.MaxChars), len(hits) == 0
	for _, p := range result.Passages {
		if doc, ok := env.Reader.Recall(p.URL); ok && !slices.ContainsFunc(result.flagged, func(i pageInfo) bool { return i.URL == p.URL }) {
			result.flagged = append(result.flagged, infoOf(doc))
		}
	}
	return result, nil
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
		text.Page(passagesText(r.Passages))
	default:
		text.Add(". Give a query to search them. The latest %d:", len(r.Sources))
		var lines []string
		for _, s := range r.Sources {
			lines = append(lines, s.String())
		}
		text.Page(strings.Join(lines, "\n"))
	}
}
