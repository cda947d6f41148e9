package browser

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
)

//go:embed mainworld/clipboard.js
var clipboardSource string

// copying is what a tab's pages have put on the clipboard.
type copying struct {
	underWay bool
	text     string
}

func (b *Browser) clipboardBinding() string { return b.secret + "Copied" }

func (b *Browser) watchClipboard() []proto.Request {
	return []proto.Request{
		proto.RuntimeAddBinding{Name: b.clipboardBinding()},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: fmt.Sprintf("(() => {%s\nwatchClipboard(%q)})()", clipboardSource, b.clipboardBinding()), RunImmediately: true},
	}
}

func (t *Tab) onBinding(e *proto.RuntimeBindingCalled) {
	if e.Name == t.browser.blobBinding() {
		t.browser.onBlob(e.Payload)
		return
	}
	if e.Name != t.browser.clipboardBinding() {
		t.onMark(e)
		return
	}
	t.copying.underWay = e.Payload == "?"
	if text, done := strings.CutPrefix(e.Payload, "="); done {
		t.copying.text = bound.Clip(text, bound.Kept)
	}
}

// TakeCopied returns the text that the tab's pages last copied to the clipboard, once.
func (t *Tab) TakeCopied(ctx context.Context) (text string) {
	_ = t.browser.awaitFor(ctx, time.Second, func() bool { return !t.copying.underWay }) // a slower copy is told next time
	t.browser.update(func() { text, t.copying = t.copying.text, copying{} })
	return text
}
