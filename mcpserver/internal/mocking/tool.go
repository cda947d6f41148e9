package mocking

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type request struct {
	URL         string  `json:"url,omitempty" help:"A whole address, or a path on any site. * is a wildcard. The query is ignored unless there is one here."`
	Status      int     `json:"status,omitempty" min:"200" max:"599" help:"The default is 200."`
	Body        *body   `json:"body,omitempty" help:"Text, or any JSON."`
	Method      string  `json:"method,omitempty" help:"Only requests with this method."`
	ContentType string  `json:"content_type,omitempty" help:"By default the body decides."`
	Delay       float64 `json:"delay,omitempty" min:"0" max:"120" help:"Seconds to wait first. Alone, the request then goes to the server."`
	Fail        bool    `json:"fail,omitempty" help:"Drop the connection instead of answering."`
	Times       int     `json:"times,omitempty" min:"1" help:"Only so many requests."`
	Offline     *bool   `json:"offline,omitempty" help:"Fail every request, and tell the pages that they are offline."`
	Clear       bool    `json:"clear,omitempty" help:"Remove the mocks for url, or else all of them."`
}

// body is a string's text, or any other JSON as it was written.
type body string

func (b *body) UnmarshalJSON(data []byte) error {
	text := string(data)
	_ = json.Unmarshal(data, &text) // other JSON leaves it as it is
	*b = body(text)
	return nil
}

type rule struct {
	URL    string   `json:"url"`
	Method string   `json:"method,omitempty"`
	Does   tool.Own `json:"does"`
	Times  int      `json:"times,omitempty"`
	Used   int      `json:"used"`

	pattern *regexp.Regexp
	mock    browser.Mock
}

func newRule(r request) *rule {
	mock := browser.Mock{Delay: time.Duration(r.Delay * float64(time.Second))}
	if r.Fail {
		mock.Failure = browser.Dropped
	} else if r.Status != 0 || r.Body != nil || r.Delay == 0 {
		mock.Status, mock.Body = cmp.Or(r.Status, http.StatusOK), string(*cmp.Or(r.Body, new(body)))
		mock.ContentType = cmp.Or(r.ContentType, TypeOf(mock.Body))
	}
	pattern := regexp.MustCompile("^" + Pattern(r.URL) + "$")
	return &rule{URL: r.URL, Method: strings.ToUpper(r.Method), Does: describe(&mock), Times: r.Times, pattern: pattern, mock: mock}
}

// TypeOf returns the content type of a mock that names none.
func TypeOf(body string) string {
	if json.Valid([]byte(body)) {
		return "application/json"
	}
	return http.DetectContentType([]byte(body))
}

// Pattern returns the regular expression for the whole addresses that a mock's url stands for.
func Pattern(address string) string {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(address, "")), `\*`, ".*")
	switch {
	case strings.HasPrefix(address, "/"):
		pattern = "[a-z]+://[^/]+" + pattern
	case !strings.Contains(address, "://") && !strings.HasPrefix(address, "*"):
		pattern = ".*/" + pattern
	}
	return pattern + `/?(\?.*)?`
}

func (r *rule) matches(method, address string) bool {
	plain, _ := url.PathUnescape(address) // empty if it cannot be decoded
	spent := r.Times > 0 && r.Used >= r.Times
	return !spent && cmp.Or(r.Method, method) == method && slices.ContainsFunc([]string{address, plain}, r.pattern.MatchString)
}

func describe(mock *browser.Mock) tool.Own {
	does := "sent on"
	if mock.Failure != "" {
		does = "failed"
	} else if mock.Status != 0 {
		does = fmt.Sprint("answered with ", mock.Status)
	}
	if mock.Delay > 0 {
		does += " after " + mock.Delay.String()
	}
	return tool.Own(does)
}

type result struct {
	Mocks   []rule `json:"mocks"`
	Offline bool   `json:"offline,omitempty"`
}

// Tool declares mock.
func (m *Mocks) Tool() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "mock", Group: tool.Workflow, Local: true,
		Description: "Answer, delay or fail matching requests in the server's place, or go offline.",
		Help: "With no arguments, lists the mocks. They apply to all tabs, the newest first; there is room for 100. Every reply that one touched says so, " +
			"and a mocked write is UNCERTAIN at best. Service workers are passed by meanwhile. WebSockets, and pages that read fetches by url, are not mocked.",
		Positional: []string{"url"},
		Examples:   []string{`{"url":"/api/orders*","status":500}`, `{"url":"*/rates","body":"{\"eur\":1.1}","delay":2}`, `{"offline":true}`, `{"clear":true}`},
	}, func(ctx context.Context, _ *tool.Call, r request) (*result, error) {
		if r != (request{}) {
			if err := m.change(r); err != nil {
				return nil, err
			}
			if err := m.apply(ctx); err != nil {
				return nil, err
			}
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		listed := &result{Mocks: []rule{}, Offline: m.offline}
		for _, r := range m.rules {
			listed.Mocks = append(listed.Mocks, *r)
		}
		return listed, nil
	})
}

func (m *Mocks) change(r request) error {
	const maxURL = 2000
	m.mu.Lock()
	defer m.mu.Unlock()
	others := slices.DeleteFunc(slices.Clone(m.rules), func(old *rule) bool {
		return old.URL == r.URL && (strings.EqualFold(old.Method, r.Method) || r.Clear && r.Method == "")
	})
	switch {
	case r.URL == "" && r != request{Clear: r.Clear, Offline: r.Offline}:
		return tool.Errorf("bad_argument", "", "a mock needs a url")
	case r.Fail && (r.Status != 0 || r.Body != nil):
		return tool.Errorf("bad_argument", "Give one of them", "fail and an answer exclude each other")
	case r.Status/100 == 3:
		return tool.Errorf("bad_argument", "Give another status", "a mock cannot redirect")
	case r.Clear && r.URL == "":
		m.rules, m.offline = nil, false
	case r.Clear && len(others) == len(m.rules):
		return tool.Errorf("bad_argument", "Call mock {} to list them", "there is no mock for %s", r.URL)
	case r.Clear:
		m.rules = others
	case len(r.URL) > maxURL, r.URL != "" && len(others) == maxRules:
		return tool.Errorf("too_large", "Clear one, or use a wildcard", "there is room for %d mocks, with a url of %d bytes", maxRules, maxURL)
	case r.URL != "":
		others = append(others, newRule(r))
		m.rules = others
	}
	m.offline = *cmp.Or(r.Offline, &m.offline)
	return nil
}

func (r *result) Render(text *tool.Text) {
	if r.Offline {
		text.Line("Offline: every request fails.")
	} else if len(r.Mocks) == 0 {
		text.Line("There are no mocks.")
	}
	for _, mock := range r.Mocks {
		text.Line("Mock %s: %s. Used: %d", strings.TrimSpace(mock.Method+" "+mock.URL), mock.Does, mock.Used)
		if mock.Times > 0 {
			text.Add(" of %d", mock.Times)
		}
		text.Add(".")
	}
}
