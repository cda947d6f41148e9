// Package examples holds the Go that the first release's manual showed.
package examples

import (
	"context"

	"github.com/go-rod/rod"

	"github.com/readback-mcp/readback/a2a"
	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/memory"
	"github.com/readback-mcp/readback/memory/seal"
	"github.com/readback-mcp/readback/memory/vault"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/ledger"
	"github.com/readback-mcp/readback/research/netguard"
	"github.com/readback-mcp/readback/research/search"
	"github.com/readback-mcp/readback/workflow"
)

func extraction(html string) ([]any, error) {
	page, err := content.Parse(html, "https://example.com/docs/")
	return []any{
		page.Markdown, page.Text, page.Whole, page.Visible, page.Hidden, page.Tables, page.Lists,
		page.Links, page.Next, page.Refresh, page.Title, page.Signals, content.ErrTooLarge, content.ErrTooDeep,
	}, err
}

func filling(ctx context.Context, page *rod.Page) (any, error) {
	tab, _ := browser.FromPage(ctx, page)
	report, err := forms.Fill(ctx, tab, []forms.Entry{{Key: "Name", Values: []string{"Ada"}}}, forms.FillOptions{})
	return report, err
}

func serving(ctx context.Context, config mcpserver.Config) mcpserver.Reply {
	host, _ := mcpserver.New(config)
	return host.NewSession().Call(ctx, mcpserver.Request{Tool: "read"})
}

// The names that the manual gave as the place to start.
var _ = []any{
	extract.Prepare("").Check, rank.NewIndex(nil).Search, research.New(research.Options{}).Read, ledger.New, netguard.New, search.New,
	cdp.Launch, cdp.Connect, browser.New, forms.Submit, forms.Kept, forms.Entry{}.Origin, workflow.Judge,
	memory.New, vault.New, seal.Keeper{}, a2a.New, fixtures.Start,
}
