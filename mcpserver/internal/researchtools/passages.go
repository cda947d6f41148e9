package researchtools

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/ledger"
)

// matches is what a query found.
type matches struct {
	Passages []passage `json:"passages,omitempty"`
	NoMatch  bool      `json:"no_match,omitempty"`
	Weak     bool      `json:"weak_match,omitempty"`
	// ModelError is why the passages were ranked by words alone, though there is a model.
	ModelError string `json:"model_error,omitempty"`
}

type passage struct {
	URL     string `json:"url,omitempty"`
	Offset  int    `json:"offset"`
	Heading string `json:"heading,omitempty"`
	Text    string `json:"text"`
	// Kept is the day on which a copy from an earlier session was read.
	Kept string `json:"kept,omitempty"`

	end int
}

func (env *Env) query(text string, k int) rank.Query {
	return rank.Query{Text: text, K: cmp.Or(k, defaultPassages), Model: env.Model()}
}

// matchesOf is given the sources of passages that come from several pages.
func matchesOf(found rank.Result, sources map[int]*ledger.Source, bare bool, maxChars int) matches {
	m := matches{NoMatch: len(found.Passages) == 0, Weak: found.Weak && len(found.Passages) > 0}
	if found.ModelErr != nil {
		m.ModelError = found.ModelErr.Error()
	}
	for _, p := range found.Passages {
		shown := passage{Offset: p.Start, Heading: p.Heading, Text: unindented(p.Text), end: p.End}
		if bare {
			shown.Text = extract.WithoutAddresses(shown.Text)
		}
		if s := sources[p.Page]; s != nil {
			if shown.URL = s.URL; s.Stored {
				shown.Kept = s.Fetched.UTC().Format(time.DateOnly)
			}
		}
		m.Passages = append(m.Passages, shown)
	}
	m.Passages = fitPassages(m.Passages, maxChars)
	return m
}

// noteShown tells the ledger which passages the caller has seen, so that a quote which
// stands twice is pinned to one of those. url is the page of passages that name none.
func (env *Env) noteShown(url string, passages []passage) {
	spans := map[string][][2]int{}
	for _, p := range passages {
		page := cmp.Or(p.URL, url)
		spans[page] = append(spans[page], [2]int{p.Offset, p.end})
	}
	for page, shown := range spans {
		env.Ledger.RecordShown(page, shown...)
	}
}

// unindented removes the indentation that all lines share.
func unindented(text string) string {
	text = strings.Trim(text, "\r\n")
	shared := len(text)
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			shared = min(shared, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	return strings.ReplaceAll(text[shared:], "\n"+strings.Repeat(" ", shared), "\n")
}

// show writes the passages, and what is to be said of them.
func (m matches) show(text *tool.Text) {
	if m.ModelError != "" {
		text.Line("Ranked by words alone, as the model failed: %s", tool.Clip(m.ModelError, 200))
	}
	if m.Weak {
		text.Line("Weak match: these have only some of the query's words, and may not answer it.")
	}
	text.Page(passagesText(m.Passages))
}

func (p passage) String() string {
	label := fmt.Sprintf("offset %d", p.Offset)
	if p.Kept != "" {
		label = "(kept " + p.Kept + ") " + label
	}
	if p.URL != "" {
		label = p.URL + " " + label
	}
	// The nearest two headings or terms place a passage well enough.
	if path := strings.Split(p.Heading, " > "); p.Heading != "" {
		path = path[max(0, len(path)-2):]
		for i := range path {
			path[i] = tool.Shorten(path[i], 60)
		}
		label += ": " + strings.Join(path, " > ")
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
		passages[0].Text = tool.Shorten(passages[0].Text, maxChars)
	}
	return passages
}
