package workflowtools

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// maxSamples is how many of a tool's latest calls its median is taken from.
const maxSamples = 1000

// Stats counts a session's calls.
type Stats struct {
	// Trace reports where the trace goes, and what keeps it from going there.
	Trace func() (path string, problem error)

	mu       sync.Mutex
	tools    map[string]*toolStats
	verdicts map[string]int
}

// toolStats are the counts for one tool.
type toolStats struct {
	Tool       string `json:"tool"`
	Calls      int    `json:"calls"`
	Errors     int    `json:"errors"`
	MedianMS   int64  `json:"median_ms"`
	MaxMS      int64  `json:"max_ms"`
	ReplyBytes int    `json:"reply_bytes"`

	samples []int64
}

// statsResult are the counts for a session.
type statsResult struct {
	Tools    []toolStats    `json:"tools"`
	Verdicts map[string]int `json:"verdicts"`
	Trace    string         `json:"trace,omitempty"`
	// TraceProblem says why the trace could not be written or exported.
	TraceProblem string `json:"trace_problem,omitempty"`
}

// Render writes a line for each tool, and one for the verdicts.
func (r *statsResult) Render(text *tool.Text) {
	const bytesPerToken = 4
	calls, bytes := 0, 0
	for _, t := range r.Tools {
		calls, bytes = calls+t.Calls, bytes+t.ReplyBytes
	}
	text.Line("%d calls, about %d tokens of replies", calls, bytes/bytesPerToken)
	for _, t := range r.Tools {
		text.Line("%s: %d, median %d ms, max %d ms, %d tokens", tool.Own(t.Tool), t.Calls, t.MedianMS, t.MaxMS, t.ReplyBytes/bytesPerToken)
		if t.Errors > 0 {
			text.Add(", %d errors", t.Errors)
		}
	}
	for i, verdict := range slices.Sorted(maps.Keys(r.Verdicts)) {
		if i == 0 {
			text.Line("Verdicts: %s %d", tool.Own(verdict), r.Verdicts[verdict])
		} else {
			text.Add(", %s %d", tool.Own(verdict), r.Verdicts[verdict])
		}
	}
	if r.Trace != "" {
		text.Line("Trace: %s", r.Trace)
	}
	if r.TraceProblem != "" {
		text.Line("The trace is incomplete: %s", r.TraceProblem)
	}
}

// Count adds a call.
func (s *Stats) Count(event workflow.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tools == nil {
		s.tools, s.verdicts = map[string]*toolStats{}, map[string]int{}
	}
	t := cmp.Or(s.tools[event.Tool], &toolStats{Tool: event.Tool})
	s.tools[event.Tool] = t
	t.Calls++
	t.MaxMS, t.ReplyBytes = max(t.MaxMS, event.Millis), t.ReplyBytes+event.ReplyLen
	t.samples = append(t.samples[max(0, len(t.samples)-maxSamples+1):], event.Millis)
	if event.Outcome == string(tool.OutcomeError) {
		t.Errors++
	} else if event.Verdict != "" {
		s.verdicts[event.Verdict]++
	}
}

// Tool declares stats.
func (s *Stats) Tool() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "stats", Description: "Calls, time, tokens and verdicts of this session.",
		Help:  "Tokens are estimated at four bytes each. Also says where the trace is written.",
		Group: tool.Workflow, ReadOnly: true, Local: true, Examples: []string{`{}`},
	}, func(context.Context, *tool.Call, struct{}) (*statsResult, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		result := &statsResult{Tools: []toolStats{}, Verdicts: maps.Clone(s.verdicts)}
		for _, name := range slices.Sorted(maps.Keys(s.tools)) {
			t := *s.tools[name]
			t.MedianMS = slices.Sorted(slices.Values(t.samples))[len(t.samples)/2]
			result.Tools = append(result.Tools, t)
		}
		var problem error
		if result.Trace, problem = s.Trace(); problem != nil {
			result.TraceProblem = problem.Error()
		}
		return result, nil
	})
}
