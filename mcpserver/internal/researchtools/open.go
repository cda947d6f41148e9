package researchtools

import (
	"context"
	"errors"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
)

// readFunc is a way to read a URL.
type readFunc func(context.Context, string, research.Mode) (*research.Document, error)

// open reads url, or without one the call's tab.
func (env *Env) open(ctx context.Context, call *tool.Call, url, mode string, read readFunc) (*research.Document, error) {
	if strings.TrimSpace(url) != "" {
		return read(ctx, url, research.Mode(mode))
	}
	noPage := tool.Errorf("no_page", "Give a url, or navigate first", "no page is open")
	if !env.Browsing() {
		return nil, noPage
	}
	tab, err := call.Tab(ctx)
	if err != nil {
		return nil, err
	}
	rendering, err := tab.Render(ctx)
	if err != nil {
		return nil, err
	}
	doc, err := env.Reader.Adopt(ctx, renderingOf(rendering))
	if _, empty := errors.AsType[*research.NotReadError](err); empty && rendering.URL == "about:blank" {
		return nil, noPage
	}
	return doc, err
}
