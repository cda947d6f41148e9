package browsetools

import (
	"context"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type navigateRequest struct {
	URL    string   `json:"url" help:"An address, a path on the current site, or \"reload\"."`
	Expect []string `json:"expect,omitempty" rare:"true" help:"Checks on the page that arrives, as for click."`
}

func (e *Env) navigate() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "navigate", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Open a URL in Chrome; shows the page's start and its fields.",
		Help: "Waits until the page has settled, for at most 3 s after it starts to arrive. A URL that is a file is downloaded. " +
			"It also replaces a tab that crashed or hangs. To only read a page, read is quicker.",
		Positional: []string{"url"}, Examples: []string{`{"url":"http://localhost:3000/signup"}`},
	}, func(ctx context.Context, call *tool.Call, req navigateRequest) (Report, error) {
		tab, move, err := e.Actor.Route(ctx, call, req.URL)
		if err != nil {
			return Report{}, err
		}
		report, err := e.travel(ctx, tab, req.Expect, move)
		if report.Page != nil {
			report.Page.asked = req.URL
			forms.Prepare(tab)
		}
		return report, err
	})
}

// travel runs a navigation, which settles by itself.
func (e *Env) travel(ctx context.Context, tab *browser.Tab, expect []string, move func(context.Context) (*browser.Changes, error)) (Report, error) {
	if len(expect) > 0 {
		return e.act(ctx, tab, acting.Action{Expect: expect, Opens: true}, func(ctx context.Context) error {
			_, err := move(ctx)
			return err
		})
	}
	changes, err := move(ctx)
	if err != nil {
		return Report{}, err
	}
	report, err := e.report(ctx, tab, changes, nil)
	if report.Page == nil && len(report.Downloads) == 0 && len(report.Requests) == 0 {
		report.Page = &Page{URL: changes.URL, Title: changes.Title}
	}
	return report, err
}
