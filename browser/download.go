package browser

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/bound"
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

type download struct {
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
		f := t.frame(e.FrameID)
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
		d := &download{Download{URL: bound.Clip(e.URL, bound.Text), Name: e.SuggestedFilename, State: downloadRunning}, t}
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
		d.Path = nameDownload(filepath.Join(b.options.DownloadDir, e.GUID), d.Name)
		d.WebPage = isDisguisedPage(d.Path)
	}
	if !slices.ContainsFunc(d.tab.watches, func(w *Watch) bool { return slices.Contains(w.downloads, d) }) {
		d.tab.unseen.Downloads = bound.Append(d.tab.unseen.Downloads, d.Download)
	}
}

// isDisguisedPage recognises what a link with a download attribute saves when its server answers with a sign-in or error page.
func isDisguisedPage(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, 512)
	n, _ := file.Read(head) // an empty file is no page
	markup := []string{".html", ".htm", ".xhtml", ".md", ".txt", ".vue", ".svg", ".xml"}
	return strings.HasPrefix(http.DetectContentType(head[:n]), "text/html") && !slices.Contains(markup, strings.ToLower(filepath.Ext(path)))
}

// nameDownload gives a saved file its suggested name, in the same folder and
// overwriting nothing. It returns the file's path, the old one if that fails.
func nameDownload(saved, suggested string) string {
	name := safeFileName(suggested)
	extension := filepath.Ext(name)
	for n := 1; n < 1000; n++ {
		path := filepath.Join(filepath.Dir(saved), name)
		if n > 1 {
			path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
		}
		claim, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			break
		}
		_ = claim.Close()
		if os.Rename(saved, path) != nil {
			_ = os.Remove(path)
			break
		}
		_ = os.Chmod(path, 0o600)
		return path
	}
	return saved
}

// safeFileName makes a plain, visible file name of at most 200 bytes.
func safeFileName(name string) string {
	name = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
	if extension := bound.Clip(filepath.Ext(name), 20); len(name) > 200 {
		name = bound.Clip(name, 180) + extension
	}
	if name = strings.Trim(name, ". "); name == "" {
		return "download"
	}
	return name
}
