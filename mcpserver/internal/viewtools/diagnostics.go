package viewtools

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/capture"
	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type diagnosticsRequest struct {
	Request int    `json:"request,omitempty" desc:"# of one, for its detail" min:"1" help:"The number of one request, to see its headers and bodies."`
	Filter  string `json:"filter,omitempty" rare:"true" help:"Only messages and requests that hold this text, old ones too."`
	All     bool   `json:"all,omitempty" rare:"true" help:"Everything that the tab's log holds, not only what is new."`
	Sockets bool   `json:"sockets,omitempty" rare:"true" help:"The WebSocket frames instead. The last 200 are kept."`
}

type diagnosticsResult struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Messages int `json:"messages"`
	Requests int `json:"requests"`
	Failed   int `json:"failed"`
	Frames   int `json:"socket_frames,omitempty"`
	// Console and Network are merged and capped, the worst first.
	Console []logGroup `json:"console"`
	Network []logGroup `json:"network"`
	// Handle recovers every entry, in order, when some were merged or left out.
	Handle  string   `json:"handle,omitempty"`
	Dropped int      `json:"dropped,omitempty"`
	Timings *timings `json:"timings,omitempty"`

	repeated bool // the timings are those of the last reply
	whole    bool
}

type timings struct {
	FirstByte float64 `json:"ttfb_ms"`
	DOMReady  float64 `json:"dom_ready_ms"`
	Load      float64 `json:"load_ms"`
	FCP       float64 `json:"fcp_ms"`
	LCP       float64 `json:"lcp_ms"`
	INP       float64 `json:"inp_ms"`
	CLS       float64 `json:"cls"`
}

// logCursor is how far a tab's log has been reported.
type logCursor struct {
	seq     int
	dropped int
	frameAt time.Time
	pending []int // requests that had no outcome yet, and so are reported again
	timings timings
}

func diagnosticsTool(store *originals.Store, known *secrets.Set) tool.Tool {
	var cursors perTab[logCursor]
	return tool.Define(tool.Spec{
		Name:        "diagnostics",
		Description: "New console messages and requests, and load timings.",
		Help: "Covers what happened since the last call: like entries are merged and the worst come first. Timings include " +
			"the Web Vitals. Credentials in addresses, headers and bodies are masked.",
		Group: tool.Browse, ReadOnly: true, Tab: tool.ReadsTab,
		Examples: []string{`{}`, `{"request":12}`, `{"filter":"/api/"}`},
	}, func(ctx context.Context, call *tool.Call, request diagnosticsRequest) (tool.Result, error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return nil, err
		}
		if request.Request > 0 {
			return describeRequest(ctx, tab, request.Request, store, known)
		}
		if request.Sockets {
			return describeSockets(tab.Log().Messages, request.Filter, store, known), nil
		}
		result := &diagnosticsResult{Timings: readTimings(ctx, tab), whole: request.All || request.Filter != ""}
		log := tab.Log()
		if !result.whole {
			cursors.update(tab, func(cursor *logCursor) {
				log = cursor.advance(log)
				if result.Timings != nil {
					result.repeated, cursor.timings = cursor.timings == *result.Timings, *result.Timings
				}
			})
		}
		result.Frames = len(log.Messages)
		if full := result.summarize(log, request.Filter, known.Scrub); full != "" {
			result.Handle = store.Put(full)
		}
		return result, nil
	})
}

// readTimings returns nil if the page does not answer: its log is then wanted all the more.
func readTimings(ctx context.Context, tab *browser.Tab) *timings {
	ctx, cancel := context.WithTimeout(ctx, timingsLimit)
	defer cancel()
	t, err := capture.TimingsOf(ctx, tab)
	if err != nil {
		return nil
	}
	for _, ms := range []*float64{&t.FirstByte, &t.DOMReady, &t.Load, &t.FCP, &t.LCP, &t.INP} {
		*ms = math.Ceil(*ms)
	}
	t.CLS = math.Round(t.CLS*1000) / 1000
	return (*timings)(&t)
}

// advance returns the part of the log that is new, and moves past it.
func (c *logCursor) advance(log browser.Log) browser.Log {
	since, pending := c.seq, c.pending
	fresh := browser.Log{Dropped: log.Dropped - c.dropped}
	c.dropped, c.pending = log.Dropped, nil
	for _, entry := range log.Console {
		if entry.Seq > since {
			fresh.Console = append(fresh.Console, entry)
			c.seq = max(c.seq, entry.Seq)
		}
	}
	for _, request := range log.Requests {
		if request.Seq > since || !request.Pending && slices.Contains(pending, request.Seq) {
			fresh.Requests = append(fresh.Requests, request)
			c.seq = max(c.seq, request.Seq)
		}
		if request.Pending {
			c.pending = append(c.pending, request.Seq)
		}
	}
	for _, message := range log.Messages {
		if message.At.After(c.frameAt) {
			fresh.Messages, c.frameAt = append(fresh.Messages, message), message.At
		}
	}
	return fresh
}

func (r *diagnosticsResult) Render(text *tool.Text) {
	switch {
	case r.Messages+r.Requests > 0:
		text.Line("Console: %d messages, %d errors, %d warnings. Network: %d requests, %d failed.", r.Messages, r.Errors, r.Warnings, r.Requests, r.Failed)
	case r.whole:
		text.Line("No such messages or requests.")
	default:
		text.Line("No new messages or requests.")
	}
	var lines []string
	for _, group := range slices.Concat(r.Console, r.Network) {
		lines = append(lines, group.String())
	}
	if len(lines) > 0 {
		text.Page(strings.Join(lines, "\n"))
	}
	if r.Handle != "" {
		text.Line("Some entries are merged, shortened or left out. All of them: recover %s.", tool.Own(r.Handle))
	}
	if r.Frames > 0 {
		text.Line("WebSocket frames: %d (sockets: true shows them).", r.Frames)
	}
	if r.Dropped > 0 {
		text.Line("The log overflowed and lost %d older entries.", r.Dropped)
	}
	if r.Timings == nil {
		text.Line("No timings: the page does not answer.")
	} else if !r.repeated && !r.whole {
		r.Timings.render(text)
	}
}

func (t *timings) render(text *tool.Text) {
	text.Line("Timings in ms:")
	names := []tool.Own{"TTFB", "DOM", "load", "FCP", "LCP", "INP"}
	for i, ms := range []float64{t.FirstByte, t.DOMReady, t.Load, t.FCP, t.LCP, t.INP} {
		if ms > 0 {
			text.Add(" %s %.0f,", names[i], ms)
		}
	}
	text.Add(" CLS %g.", t.CLS)
}
