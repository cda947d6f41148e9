package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// PageTool is a tool that a page offers through WebMCP. All of it is the page's text.
type PageTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"inputSchema,omitempty"`
}

// ToolAnswer is what a [PageTool] said of its own work.
type ToolAnswer struct {
	Output json.RawMessage `json:"output,omitempty"`
	// Error is why it failed, or empty.
	Error string `json:"error,omitempty"`
}

// ErrNoWebMCP says that the browser is too old for WebMCP.
var ErrNoWebMCP = errors.New("this Chrome has no WebMCP")

// toolLimit is how long a page's tool may take to answer.
const toolLimit = 15 * time.Second

// webMCP is a tab's state of that domain, which rod's protocol lacks.
type webMCP struct {
	tools   []PageTool
	answers map[string]*ToolAnswer // by invocation
}

type toolsAdded struct {
	Tools []struct {
		PageTool
		FrameID proto.PageFrameID
	}
}

func (toolsAdded) ProtoEvent() string { return "WebMCP.toolsAdded" }

type toolResponded struct {
	InvocationID, Status, ErrorText string
	Output                          json.RawMessage
	Exception                       struct{ Description string }
}

func (toolResponded) ProtoEvent() string { return "WebMCP.toolResponded" }

func (w *webMCP) onToolsAdded(main proto.PageFrameID, e *toolsAdded) {
	for _, added := range e.Tools {
		if added.FrameID == main {
			w.tools = bound.Append(w.tools, added.PageTool)
		}
	}
}

func (w *webMCP) onToolResponded(e *toolResponded) {
	answer := &ToolAnswer{Output: e.Output}
	if e.Status != "Completed" {
		answer.Error, _, _ = strings.Cut(cmp.Or(e.Exception.Description, e.ErrorText, e.Status), "\n")
	}
	if w.answers != nil {
		w.answers[e.InvocationID] = answer
	}
}

// PageTools returns the tools that the tab's main frame offers now, by name.
func (t *Tab) PageTools(ctx context.Context) ([]PageTool, error) {
	c := t.client(ctx)
	if _, err := c.Call(ctx, "", "WebMCP.disable", nil); mentions(err, "wasn't found") {
		return nil, ErrNoWebMCP
	} else if err != nil {
		return nil, err
	}
	// Chrome announces every tool when the domain is enabled. A flushed call returns after the events before it.
	flush := func() error { return t.main.call(ctx, js.LocalityMeasure(), true, nil) }
	if err := flush(); err != nil {
		return nil, err
	}
	t.browser.update(func() { t.webMCP = webMCP{answers: map[string]*ToolAnswer{}} })
	if _, err := c.Call(ctx, "", "WebMCP.enable", nil); err != nil {
		return nil, err
	}
	err := flush()
	tools := locked(t.browser, func() []PageTool { return slices.Clone(t.webMCP.tools) })
	slices.SortFunc(tools, func(a, b PageTool) int { return strings.Compare(a.Name, b.Name) })
	return tools, err
}

// CallPageTool runs one of the tools that [Tab.PageTools] has just returned. The answer is nil if the page left, or gave
// none within 15 s.
func (t *Tab) CallPageTool(ctx context.Context, name string, input map[string]any) (answer *ToolAnswer, err error) {
	b, doc := t.browser, t.main.document()
	b.update(func() { doc.touched, t.inputAt = true, time.Now() })
	noteTypedIn(t, input)
	raw, err := t.client(ctx).Call(ctx, "", "WebMCP.invokeTool", map[string]any{"frameId": t.main.id, "toolName": name, "input": input})
	if err != nil {
		return nil, err
	}
	var invoked struct{ InvocationID string }
	if err := json.Unmarshal(raw, &invoked); err != nil {
		return nil, err
	}
	err = b.awaitFor(ctx, toolLimit, func() bool {
		answer = t.webMCP.answers[invoked.InvocationID]
		return answer != nil || t.main.doc != doc || t.life.Err() != nil
	})
	return answer, err
}

// noteTypedIn counts the texts of a JSON value as typed, so that they do not pass for the site's own words.
func noteTypedIn(t *Tab, value any) {
	switch value := value.(type) {
	case string:
		t.noteTyped(value)
	case []any:
		for _, item := range value {
			noteTypedIn(t, item)
		}
	case map[string]any:
		for _, item := range value {
			noteTypedIn(t, item)
		}
	}
}
