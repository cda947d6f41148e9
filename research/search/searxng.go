package search

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/pace"
)

type searxng struct{ address string }

// request has no count to set: an instance returns what its engines gave.
func (s searxng) request(q Query) (*url.URL, http.Header, error) {
	u, err := endpoint(s.address, "--searxng-url")
	if err != nil {
		return nil, nil, err
	}
	u.Path = strings.TrimSuffix(strings.TrimSuffix(u.Path, "/"), "/search") + "/search"
	values := u.Query()
	values.Set("q", withoutRedirects(q.Text))
	values.Set("format", "json")
	values.Set("pageno", strconv.Itoa(q.Page))
	if q.Within != "" {
		values.Set("time_range", q.Within)
	}
	u.RawQuery = values.Encode()
	return u, http.Header{"Accept": {"application/json"}}, nil
}

// withoutRedirects quotes the words that start with "!!", which SearXNG takes
// as an order to redirect to another site.
func withoutRedirects(query string) string {
	words := strings.Fields(query)
	for i, word := range words {
		if strings.HasPrefix(word, "!!") {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}

func (searxng) pause(resp *fetch.Response) (time.Duration, bool) { return pace.RetryAfter(resp.Header) }

func (searxng) answer(resp *fetch.Response) (*Answer, error) {
	var body struct {
		Results []struct {
			Title, URL, Content string
			PublishedDate       string
		}
		Unresponsive [][]any `json:"unresponsive_engines"`
		Error        string
	}
	err := json.Unmarshal(resp.Body, &body)
	switch {
	case resp.Status == http.StatusForbidden:
		return nil, &Error{Code: "no_search", Cause: "SearXNG refuses to answer in JSON (HTTP 403)", Remedy: "Ask the user to add json to search.formats in its settings.yml"}
	case resp.Status == http.StatusTooManyRequests:
		return nil, &Error{Code: "rate_limited", Cause: "SearXNG's limiter refused the search (HTTP 429)", Remedy: "Try later, or ask the user to exempt this machine from the limiter"}
	case resp.Status != http.StatusOK:
		return nil, statusError("SearXNG", resp.Status, body.Error)
	case err != nil || body.Results == nil:
		return nil, &Error{Code: "search_failed", Cause: "the answer is not SearXNG's JSON", Remedy: "Ask the user to check --searxng-url"}
	}
	answer := &Answer{Provider: "SearXNG"}
	for _, r := range body.Results {
		answer.Results = append(answer.Results, Result{r.Title, r.URL, r.Content, r.PublishedDate})
	}
	for _, engine := range body.Unresponsive {
		var parts []string
		for _, part := range engine {
			if text, ok := part.(string); ok {
				parts = append(parts, text)
			}
		}
		answer.Failed = append(answer.Failed, strings.Join(parts, ": "))
	}
	if len(answer.Results) == 0 && len(answer.Failed) > 0 {
		return nil, &Error{
			Code: "search_failed", Cause: "SearXNG has no results because its engines failed",
			Remedy: "Try again later; this does not mean that nothing exists", Detail: strings.Join(answer.Failed, "; "),
		}
	}
	return answer, nil
}
