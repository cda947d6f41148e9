// Package mocking is the mock tool, and sees to it that every reply that a mock touched says so.
package mocking

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/step"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

const (
	maxRules = 100
	maxHits  = 200
	maxTold  = 3
)

// Mocks are one session's. They are safe for concurrent use.
type Mocks struct {
	Tabs *tabs.Set

	mu      sync.Mutex
	rules   []*rule
	offline bool
	fault   func(*browser.Outgoing) *browser.Mock
	hits    []hit // the last ones
	total   int
}

// A hit is a request that a mock dealt with.
type hit struct {
	method, url string
	mock        *browser.Mock
}

// Inject lets fault answer each request that no rule does, until it is called with nil.
func (m *Mocks) Inject(ctx context.Context, fault func(*browser.Outgoing) *browser.Mock) error {
	m.mu.Lock()
	m.fault = fault
	m.mu.Unlock()
	return m.apply(ctx)
}

func (m *Mocks) mocking() browser.Mocking {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.rules) == 0 && !m.offline && m.fault == nil {
		return browser.Mocking{}
	}
	return browser.Mocking{Answer: m.answer, Offline: m.offline}
}

func (m *Mocks) apply(ctx context.Context) error {
	running, err := m.Tabs.Browser(ctx)
	if err != nil {
		return err
	}
	return running.SetMocking(ctx, m.mocking())
}

func (m *Mocks) answer(o *browser.Outgoing) *browser.Mock {
	m.mu.Lock()
	defer m.mu.Unlock()
	method, preflight := o.Method, false
	if asked := o.Header.Get("Access-Control-Request-Method"); method == http.MethodOptions && asked != "" {
		method, preflight = asked, true
	}
	var mock *browser.Mock
	switch r := m.find(method, o.URL); {
	case m.offline:
		mock = &browser.Mock{Failure: browser.Disconnected}
	case preflight && r != nil && replaces(&r.mock):
		return &browser.Mock{Status: http.StatusNoContent}
	case preflight:
		return nil
	case r != nil:
		r.Used++
		mock = &r.mock
	case m.fault != nil:
		return m.fault(o)
	default:
		return nil
	}
	m.total++
	m.hits = append(m.hits[max(0, len(m.hits)+1-maxHits):], hit{o.Method, o.URL, mock})
	return mock
}

// find returns the newest rule for a request.
func (m *Mocks) find(method, address string) *rule {
	for _, r := range slices.Backward(m.rules) {
		if r.matches(method, address) {
			return r
		}
	}
	return nil
}

func replaces(mock *browser.Mock) bool { return mock.Status != 0 || mock.Failure != "" }

// since returns the hits after the first count, and how many there are in all.
func (m *Mocks) since(count int) ([]hit, int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.hits[max(0, len(m.hits)-(m.total-count)):]), m.total
}

// Disclose returns the tool with a line in each of its replies that a mock touched.
func (m *Mocks) Disclose(t tool.Tool) tool.Tool {
	return t.Around(func(ctx context.Context, call *tool.Call, _ json.RawMessage, run func() (tool.Result, error)) (tool.Result, error) {
		m.mu.Lock()
		before := m.total
		m.mu.Unlock()
		result, err := run()
		// Restoring a session resets a tab's interception.
		if t.Name == "login" && m.mocking().Answer != nil {
			if err := m.apply(ctx); err != nil {
				return nil, err
			}
		}
		switch hits, total := m.since(before); {
		case len(hits) > 0:
			doubt := err == nil && restsOn(hits, result)
			call.Note(func(text *tool.Text) { tell(text, hits, total-before, doubt) })
		case total > 0 && t.Tab != tool.NoTab:
			if ids := m.mockedTabs(); len(ids) > 0 {
				call.Note(func(text *tool.Text) { text.Line("Mocked: the page in %s got answers from a mock.", ids) })
			}
		}
		return result, err
	})
}

// restsOn reports whether a real write was proved by something that a mock may have supplied.
func restsOn(hits []hit, result tool.Result) bool {
	s := step.Of(result).Submit
	byReading := s != nil && slices.Contains([]workflow.Effect{workflow.EffectShown, workflow.EffectReadBack, workflow.EffectExpected}, s.Effect)
	return byReading && slices.ContainsFunc(hits, func(h hit) bool { return h.mock.Status/100 == 2 && h.mock.Body != "" })
}

func tell(text *tool.Text, hits []hit, count int, doubt bool) {
	if doubt {
		text.Verdict(tool.Uncertain, ": that proof may rest on the answer of a mock.")
	}
	text.Line("Mocked:")
	for i, h := range hits[:min(len(hits), maxTold)] {
		address, _, _ := strings.Cut(h.url, "?")
		if i > 0 {
			text.Add(";")
		}
		text.Add(" %s %s", tool.Clip(h.method+" "+address, 120), describe(h.mock))
	}
	if count > maxTold {
		text.Add("; and %d more", count-maxTold)
	}
	text.Add(".")
}

// mockedTabs lists the tabs whose present page got an answer from a mock.
func (m *Mocks) mockedTabs() (ids []tool.Own) {
	for _, tab := range m.Tabs.Running().Tabs() {
		for _, r := range slices.Backward(tab.Log().Requests) {
			if r.Answerer == browser.ByMock {
				ids = append(ids, tool.Own(tab.ID()))
			}
			if r.Answerer == browser.ByMock || r.MainFrame && r.Type == "Document" {
				break
			}
		}
	}
	return ids
}
