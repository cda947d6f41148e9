package researchtools

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/ledger"
)

const (
	maxQuotes = 20
	// sentenceClip is the most characters shown of a page's sentence.
	sentenceClip = 1200
)

type citeRequest struct {
	URL    string   `json:"url" help:"A page that was read."`
	Quote  string   `json:"quote,omitempty" help:"The page's words. ... joins parts that stand close together."`
	Quotes []string `json:"quotes,omitempty" help:"Up to 20 quotes from the same page."`
}

type citeResult struct {
	URL    string       `json:"url"`
	Checks []quoteCheck `json:"checks"`
}

type quoteCheck struct {
	Quote string `json:"quote"`
	ledger.Check
}

func citeTool(env *Env) tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "cite",
		Description: "Verify that a quote (or quotes) is on a page you read; gives its [n] and a link.",
		Help: "Markup, case, spacing and typography are ignored; words, digits, signs and operators never are. " +
			"It proves that the words are on the page, not that they are true.",
		Group: tool.Research, ReadOnly: true,
		Positional: []string{"url", "quote"},
		Examples:   []string{`{"url":"https://example.com/","quote":"for use in documentation examples"}`},
	}, func(ctx context.Context, call *tool.Call, request citeRequest) (citeResult, error) {
		quotes := request.Quotes
		if request.Quote != "" {
			quotes = slices.Insert(quotes, 0, request.Quote)
		}
		switch {
		case strings.TrimSpace(request.URL) == "":
			return citeResult{}, tool.Errorf("bad_argument", "Give the URL of a page that you read", "url is empty")
		case len(quotes) == 0:
			return citeResult{}, tool.Errorf("bad_argument", "Give the page's words as quote, or several as quotes", "there is no quote")
		case len(quotes) > maxQuotes:
			return citeResult{}, tool.Errorf("bad_argument", "Split them over several calls", "%d quotes are over the limit of %d", len(quotes), maxQuotes)
		}
		env.Restore(ctx, call, request.URL)
		// The first quote fetches the style sheets. The others do not wait again for one that is down.
		result := citeResult{URL: request.URL, Checks: []quoteCheck{{quotes[0], env.Reader.Cite(ctx, request.URL, quotes[0])}}}
		for _, quote := range quotes[1:] {
			if err := ctx.Err(); err != nil {
				return citeResult{}, err
			}
			result.Checks = append(result.Checks, quoteCheck{quote, env.Ledger.Cite(request.URL, quote)})
		}
		return result, nil
	})
}

func (r citeResult) Render(text *tool.Text) {
	for _, c := range r.Checks {
		if c.Verdict == ledger.NotRead {
			renderUnread(text, r.URL, c.Check)
			return // it holds for every quote
		}
		if c.Citation != nil {
			renderVerified(text, *c.Citation)
			continue
		}
		text.Verdict(tool.Verdict(c.Verdict), "")
		if len(r.Checks) > 1 {
			text.Add(" %s", tool.Clip(c.Quote, 50))
		}
		renderRefusal(text, c.Check)
	}
}

func renderVerified(text *tool.Text, c ledger.Citation) {
	text.Verdict(tool.Verified, "[%d]", c.Number)
	if c.Page > 0 {
		text.Add(" page %d", c.Page)
	}
	text.Add(" %s", tool.Clip(c.Sentence, sentenceClip+len(c.Quote)))
	text.Line("link: %s", tool.Clip(c.Link, 4000))
	if c.Times > 1 {
		text.Line("It stands %d times on the page; this is place %d", c.Times, c.Place)
		if c.Under != "" {
			text.Add(", under %s", tool.Clip(c.Under, 100))
		}
		text.Add(". For another, quote more of it.")
	}
	if len(c.Omitted) > 0 {
		text.Line("left out: %s", c.Omitted)
	}
	if c.Negation != "" {
		text.Line("caution: %s stands right beside the quote. Check that you keep the meaning.", c.Negation)
	}
	if c.EchoesURL {
		text.Line("caution: the quote echoes the URL, so the page may only be repeating your request.")
	}
	if c.HasTyped {
		text.Line("caution: the quote includes words that you typed into this page.")
	}
	if c.Stored {
		text.Line("from a stored copy, %s old. Read the page again to check that it still says so.", age(c.Fetched))
	}
}

func renderRefusal(text *tool.Text, c ledger.Check) {
	if c.Verdict == extract.TooShort {
		text.Add(": a quote needs 12 characters (5 in Chinese or Japanese). Quote more of the sentence.")
		return
	}
	text.Add(": %s", tool.Own(c.Reason))
	if c.Negation != "" {
		text.Add(" (%s)", c.Negation)
	}
	switch {
	case c.Elsewhere != "":
		text.Add(". They are on %s: cite that page.", c.Elsewhere)
	case c.Reason == ledger.Hidden:
		text.Add(`. If a script shows them, read the page with mode "browser".`)
	case c.Unstyled != "":
		text.Add(`, as a style sheet could not be applied (%s). Read the page with mode "browser", then cite again.`, tool.Own(c.Unstyled))
	case c.Reason == ledger.MaybeHidden:
		text.Add(`. Read the page with mode "browser", then cite again.`)
	case c.Closest != "":
		text.Add(". Quote the page's own words.")
		text.Line("closest: %s", tool.Clip(c.Closest, sentenceClip))
	case c.Reason == extract.WordsDiffer:
		text.Add(", and nothing is close. Call read with a query to find the passage.")
	case c.Reason == ledger.AgentTyped || c.Reason == ledger.AgentScript || c.Reason == ledger.NotOnWeb:
		text.Add(". Cite a source that you did not change.")
	default:
		text.Add(".")
	}
	if c.Gap != "" {
		text.Line("The page was not read in full: %s.", c.Gap)
	}
}

func renderUnread(text *tool.Text, url string, c ledger.Check) {
	text.Verdict(tool.NotRead, "%s: %s", url, tool.Own(c.Reason))
	if c.Gap != "" {
		text.Add(" (%s). Cite another source, or report the gap.", c.Gap)
	} else {
		text.Add(". Call read on it, then cite again.")
	}
}

func age(since time.Time) tool.Own {
	switch d := time.Since(since); {
	case d >= 48*time.Hour:
		return tool.Own(fmt.Sprintf("%d days", int(d.Hours()/24)))
	case d >= 2*time.Hour:
		return tool.Own(fmt.Sprintf("%d hours", int(d.Hours())))
	default:
		return tool.Own(fmt.Sprintf("%d min", int(d.Minutes())))
	}
}
