package researchtools

import (
	"context"
	"errors"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
)

// readFunc is a way to read a URL.
type readFunc func(context.Context, string, research.Mode) (*research.Document, error)

func isBlob(url string) bool { return strings.HasPrefix(url, "blob:") }

// open reads url, or without one the call's tab.
func (env *Env) open(ctx context.Context, call *tool.Call, url, mode string, read readFunc) (*research.Document, error) {
	if url = strings.TrimSpace(url); url != "" && !isBlob(url) {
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
	if url != "" && url != tab.URL() {
		return env.openBlob(ctx, tab, url)
	}
	rendering, err := tab.Render(ctx)
	if err != nil {
		return nil, err
	}
	if isBlob(rendering.URL) && strings.HasPrefix(rendering.Header.Get("Content-Type"), "application/pdf") {
		return env.openBlob(ctx, tab, rendering.URL)
	}
	doc, err := env.Reader.Adopt(ctx, renderingOf(rendering))
	if _, empty := errors.AsType[*research.NotReadError](err); empty && rendering.URL == "about:blank" {
		return nil, noPage
	}
	return doc, err
}

// openBlob reads a file that a page of the tab's origin has made.
func (env *Env) openBlob(ctx context.Context, tab *browser.Tab, url string) (*research.Document, error) {
	kind, body, err := tab.Blob(ctx, url)
	if errors.Is(err, browser.ErrBlobGone) || errors.Is(err, browser.ErrBlobTooLarge) {
		return nil, tool.Errorf("not_read", "Use screenshot on the tab that shows it", "%s", tool.Own(err.Error()))
	} else if err != nil {
		return nil, err
	}
	return env.Reader.AdoptFile(ctx, url, kind, body)
}
