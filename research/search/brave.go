package search

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/pace"
)

const (
	braveURL       = "https://api.search.brave.com"
	bravePath      = "/res/v1/web/search"
	braveKeyHeader = "X-Subscription-Token"

	braveMaxChars = 400
	braveMaxWords = 50
	braveMaxPage  = 10
)

type brave struct{ address, key string }

func (c *Client) searchBrave(ctx context.Context, q Query) (*Answer, error) {
	answer, err := c.ask(ctx, brave{c.options.BraveURL, c.options.BraveKey}, q)
	if err == nil {
		answer.Results = tidy(answer.Results)
		answer.Results = answer.Results[:min(len(answer.Results), q.Count)]
	}
	return answer, err
}

func (b brave) request(q Query) (*url.URL, http.Header, error) {
	if utf8.RuneCountInString(q.Text) > braveMaxChars || len(strings.Fields(q.Text)) > braveMaxWords {
		return nil, nil, &Error{
			Code: "bad_argument", Remedy: "Shorten the query",
			Cause: fmt.Sprintf("Brave takes at most %d characters and %d words", braveMaxChars, braveMaxWords),
		}
	}
	if q.Page > braveMaxPage {
		return nil, nil, &Error{Code: "bad_argument", Cause: fmt.Sprintf("Brave has at most %d pages", braveMaxPage), Remedy: "Narrow the query"}
	}
	u, err := endpoint(b.address, "--brave-url")
	if err != nil {
		return nil, nil, err
	}
	u.Path = strings.TrimSuffix(strings.TrimSuffix(u.Path, "/"), bravePath) + bravePath
	// Brave's offset counts pages, not results.
	values := url.Values{"q": {q.Text}, "count": {strconv.Itoa(q.Count)}, "offset": {strconv.Itoa(q.Page - 1)}, "text_decorations": {"false"}}
	if q.Within != "" {
		values.Set("freshness", "p"+q.Within[:1])
	}
	u.RawQuery = values.Encode()
	return u, http.Header{"Accept": {"application/json"}, braveKeyHeader: {b.key}}, nil
}

type braveBody struct {
	Type  string
	Query struct{ Altered string }
	Web   struct {
		Results []struct {
			Title, URL, Description string
			PageAge                 string `json:"page_age"`
		}
	}
	Error struct{ Code, Detail string }
}

// pause reads Brave's rate headers, which list the window of a second first
// and then that of the month.
func (brave) pause(resp *fetch.Response) (time.Duration, bool) {
	first := func(name string) string {
		value, _, _ := strings.Cut(resp.Header.Get(name), ",")
		return strings.TrimSpace(value)
	}
	if resp.Status != http.StatusTooManyRequests && first("X-RateLimit-Remaining") != "0" {
		return 0, false
	}
	var body braveBody
	if json.Unmarshal(resp.Body, &body) == nil && isQuota(body.Error.Code) {
		return 2 * pace.Patience, true // no retry helps
	}
	if wait, ok := pace.RetryAfter(http.Header{"Retry-After": {first("X-RateLimit-Reset")}}); ok {
		return wait, true
	}
	return pace.RetryAfter(resp.Header)
}

func isQuota(code string) bool {
	return code == "QUOTA_LIMITED" || code == "USAGE_LIMIT_EXCEEDED" || code == "CREDIT_EXHAUSTED"
}

func (brave) answer(resp *fetch.Response) (*Answer, error) {
	var body braveBody
	err := json.Unmarshal(resp.Body, &body)
	switch code := body.Error.Code; {
	case isQuota(code), resp.Status == http.StatusPaymentRequired:
		return nil, &Error{Code: "rate_limited", Cause: "the Brave plan's quota is spent", Remedy: "Ask the user to raise it or to set up SearXNG"}
	case resp.Status == http.StatusTooManyRequests:
		return nil, &Error{Code: "rate_limited", Cause: "Brave's rate limit was hit", Remedy: "Search less often"}
	// A wrong key is a 422, like a wrong parameter.
	case code == "SUBSCRIPTION_TOKEN_INVALID", resp.Status == http.StatusUnauthorized, resp.Status == http.StatusForbidden:
		return nil, &Error{Code: "no_search", Cause: "Brave refused the API key", Remedy: "Ask the user to check READBACK_BRAVE_KEY"}
	case code == "OPTION_NOT_IN_PLAN", code == "RESOURCE_NOT_ALLOWED":
		return nil, &Error{Code: "no_search", Cause: "the Brave plan does not cover this search", Remedy: "Ask the user to check the plan of READBACK_BRAVE_KEY", Detail: body.Error.Detail}
	case resp.Status != http.StatusOK:
		return nil, statusError("Brave", "--brave-url", resp.Status, body.Error.Detail)
	case err != nil || body.Type != "search" && body.Web.Results == nil:
		return nil, &Error{Code: "search_failed", Cause: "the answer is not Brave's JSON", Remedy: "Try again later"}
	}
	// Titles and descriptions are HTML, and may have entities even without decorations.
	tags := strings.NewReplacer("<strong>", "", "</strong>", "")
	plain := func(s string) string { return html.UnescapeString(tags.Replace(s)) }
	answer := &Answer{Provider: "Brave", Altered: body.Query.Altered}
	for _, r := range body.Web.Results {
		answer.Results = append(answer.Results, Result{plain(r.Title), r.URL, plain(r.Description), r.PageAge})
	}
	return answer, nil
}
