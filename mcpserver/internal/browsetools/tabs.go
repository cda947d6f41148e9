package browsetools

import (
	"context"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type tabsRequest struct {
	Open   string `json:"open,omitempty" desc:"URL" help:"Opens it in a new tab, which becomes the current one."`
	Select string `json:"select,omitempty" help:"The id of the tab that calls without a tab argument will use."`
	Close  string `json:"close,omitempty" help:"The id of a tab to close."`
}

// TabInfo describes an open tab.
type TabInfo struct {
	ID      string `json:"id"`
	URL     string `json:"url"`
	Title   string `json:"title,omitempty"`
	Current bool   `json:"current,omitempty"`
	// Fault says why the tab needs a navigate before it can be used.
	Fault string `json:"fault,omitempty"`
}

type tabsResult struct {
	Tabs   []TabInfo `json:"tabs,omitempty"`
	Opened *Report   `json:"opened,omitempty"`
}

func (e *Env) tabs() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "tabs", Group: tool.Browse,
		Description: "List, open, select or close tabs.",
		Help:        "Popups arrive as tabs. Every page tool takes a tab id; calls to different tabs run side by side, and one tab's actions take turns.",
		Examples:    []string{`{}`, `{"open":"http://localhost:3000/admin"}`, `{"close":"t2"}`},
	}, e.runTabs)
}

func (e *Env) runTabs(ctx context.Context, call *tool.Call, req tabsRequest) (r tabsResult, err error) {
	if req.Open != "" {
		if req.Open, err = acting.Absolute(req.Open, ""); err != nil {
			return r, err
		}
	}
	if req.Select != "" {
		if err := e.Tabs.Select(ctx, req.Select, call.Note); err != nil {
			return r, err
		}
	}
	if req.Close != "" {
		if err := e.Tabs.Remove(ctx, req.Close, call.Note); err != nil {
			return r, err
		}
	}
	if req.Open != "" {
		r.Opened, err = e.openTab(ctx, call, req.Open)
		return r, err
	}
	list, current, err := e.Tabs.List(ctx, call.Note)
	for _, tab := range list {
		info := describeTab(ctx, tab)
		info.Current = info.ID == current
		r.Tabs = append(r.Tabs, info)
	}
	return r, err
}

func (e *Env) openTab(ctx context.Context, call *tool.Call, address string) (*Report, error) {
	id, err := e.Tabs.Add(ctx, call.Note)
	if err != nil {
		return nil, err
	}
	tab, err := call.LockTab(ctx, id, tool.WritesTab)
	if err != nil {
		return nil, err
	}
	report, err := e.travel(ctx, tab, nil, e.Actor.Opening(tab, address))
	if err != nil {
		// The error is the reply, which would not tell of an empty tab left as the current one.
		_ = e.Tabs.Remove(context.WithoutCancel(ctx), id, call.Note)
	}
	return &report, err
}

func describeTab(ctx context.Context, tab *browser.Tab) TabInfo {
	title, _ := tab.Title(ctx) // a tab that is closing has none
	info := TabInfo{ID: tab.ID(), URL: tab.URL(), Title: title}
	if strings.HasSuffix(strings.TrimSuffix(info.URL, "/"), strings.TrimSuffix(title, "/")) {
		info.Title = "" // Chrome's stand-in for a missing title
	}
	if err := tab.Err(); err != nil {
		info.Fault = err.Error()
	}
	return info
}

func (r tabsResult) Render(text *tool.Text) {
	if r.Opened != nil {
		r.Opened.Render(text)
	} else if len(r.Tabs) == 0 {
		text.Line("No tab is open.")
	}
	for _, tab := range r.Tabs {
		text.Line("%s %s", tool.Own(tab.ID), tool.Clip(tab.URL, 150))
		if tab.Title != "" {
			text.Add(" %s", tool.Clip(tab.Title, 80))
		}
		if tab.Current {
			text.Add(" (current)")
		}
		if tab.Fault != "" {
			text.Add(" (%s)", tool.Own(tab.Fault))
		}
	}
}
