package search

import (
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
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
	values.Set("q", literal(q.Text))
	values.Set("format", "json")
	values.Set("pageno", strconv.Itoa(q.Page))
	if q.Within != "" {
		values.Set("time_range", q.Within)
	}
	u.RawQuery = values.Encode()
	return u, http.Header{"Accept": {"application/json"}}, nil
}

// searxngCommand matches a word that SearXNG may take out of the query: as an
// engine or a redirect (!go, !!g), a language (:is) or a time limit (<100).
var searxngCommand = regexp.MustCompile(`^(![^"]*|:[\pL_-]+|<\pN+)$`)

// literal wraps such words, so that they are searched for. SearXNG has no escape.
func literal(query string) string {
	words, inPhrase := strings.Fields(query), false
	for i, word := range words {
		switch {
		case !searxngCommand.MatchString(word):
			inPhrase = inPhrase != (strings.Count(word, `"`)%2 == 1)
		case inPhrase:
			words[i] = "(" + word + ")"
		default:
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}

func (searxng) pause(resp *fetch.Response) (time.Duration, bool) {
	wait, asked := pace.RetryAfter(resp.Header)
	if resp.Status == http.StatusTooManyRequests && !asked {
		return 2 * pace.Patience, true // the limiter, which counts each retry against us
	}
	return wait, asked
}

func (searxng) answer(resp *fetch.Response) (*Answer, error) {
	var body struct {
		Results []struct {
			Title, URL, Content string
			PublishedDate       string
		}
		Infoboxes    []struct{ Infobox, ID, Content string }
		Answers      []any
		Unresponsive [][]any `json:"unresponsive_engines"`
		Error        string
	}
	err := json.Unmarshal(resp.Body, &body)
	switch {
	case resp.Status == http.StatusForbidden:
		return nil, &Error{Code: "no_search", Cause: "SearXNG refuses to answer in JSON (HTTP 403)", Remedy: "Ask the user to add json to search.formats in its settings.yml"}
	case resp.Status == http.StatusTooManyRequests:
		return nil, &Error{
			Code:  "rate_limited",
			Cause: "SearXNG's limiter refused the search (HTTP 429)",
			Remedy: "Waiting does not help, as the limiter turns programs away. Ask the user to set server.limiter to false in settings.yml, " +
				"or to add this machine to pass_ip in limiter.toml; a public instance cannot be used",
		}
	case resp.Status != http.StatusOK:
		return nil, statusError("SearXNG", "--searxng-url", resp.Status, body.Error)
	case err != nil || body.Results == nil:
		return nil, &Error{Code: "search_failed", Cause: "the answer is not SearXNG's JSON", Remedy: "Ask the user to check --searxng-url"}
	}
	answer := &Answer{Provider: "SearXNG", preempted: len(body.Answers) > 0}
	for _, r := range body.Results {
		answer.Results = append(answer.Results, Result{r.Title, r.URL, r.Content, r.PublishedDate})
	}
	for _, box := range body.Infoboxes { // Wikipedia's hit comes as one
		answer.Results = append(answer.Results, Result{Title: box.Infobox, URL: box.ID, Snippet: box.Content})
	}
	answer.Results = tidy(answer.Results)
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
