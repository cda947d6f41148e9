package browser

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
	"github.com/readback-mcp/readback/browser/internal/download"
	"github.com/readback-mcp/readback/browser/internal/monitor"
)

// Download is a file that a page had saved.
type Download struct {
	URL   string `json:"url"`
	Name  string `json:"name"`           // as the page suggested it
	Path  string `json:"path,omitempty"` // where it is, once completed
	Size  int64  `json:"size"`           // bytes received
	State string `json:"state"`          // "in progress", "completed" or "canceled"
	// WebPage is true if the file is an HTML page under a name that promises something else.
	WebPage bool `json:"web_page,omitempty"`
}

const downloadRunning = "in progress"

// transfer is a Download in the making.
type transfer struct {
	Download
	tab *Tab
}

// downloadBehavior has Chrome save under a name of its own, which no page can influence.
func (b *Browser) downloadBehavior() proto.Request {
	behavior := proto.BrowserSetDownloadBehavior{
		Behavior: proto.BrowserSetDownloadBehaviorBehaviorAllowAndName, DownloadPath: b.options.DownloadDir,
		BrowserContextID: b.contextID, EventsEnabled: true,
	}
	if b.options.DownloadDir == "" {
		behavior.Behavior = proto.BrowserSetDownloadBehaviorBehaviorDeny
	}
	return behavior
}

func (b *Browser) onDownloadBegins(e *proto.BrowserDownloadWillBegin) {
	for _, t := range b.tabs {
		f := t.frames.find(e.FrameID)
		if f == nil {
			continue
		}
		f.requested = time.Time{}
		if t.number.Load() == 0 {
			// Reading a page saves nothing.
			monitor.Background(func(ctx context.Context) {
				monitor.Insist(ctx, b.root, proto.BrowserCancelDownload{GUID: e.GUID, BrowserContextID: b.contextID})
			})
			return
		}
		d := &transfer{Download{URL: bound.Clip(e.URL, bound.Text), Name: e.SuggestedFilename, State: downloadRunning}, t}
		b.downloads[e.GUID] = d
		// A link that opens a tab only to download belongs to the action that opened it.
		for _, other := range b.tabs {
			for _, w := range other.watches {
				if other == t || slices.Contains(w.popups, t) {
					w.downloads, d.tab = append(w.downloads, d), other
				}
			}
		}
	}
}

func (b *Browser) onDownloadProgress(e *proto.BrowserDownloadProgress) {
	d := b.downloads[e.GUID]
	if d == nil {
		return
	}
	d.Size = int64(e.ReceivedBytes)
	if e.State == proto.BrowserDownloadProgressStateInProgress {
		return
	}
	delete(b.downloads, e.GUID)
	if d.State = string(e.State); e.State == proto.BrowserDownloadProgressStateCompleted {
		d.Path = download.Name(filepath.Join(b.options.DownloadDir, e.GUID), d.Name)
		d.WebPage = download.IsDisguisedPage(d.Path)
	}
	if !slices.ContainsFunc(d.tab.watches, func(w *Watch) bool { return slices.Contains(w.downloads, d) }) {
		d.tab.unseen.Downloads = bound.Append(d.tab.unseen.Downloads, d.Download)
	}
}
