package viewtools

import (
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const maxFrames = 30

type socketFrame struct {
	URL  string `json:"url"`
	Sent bool   `json:"sent"`
	Data string `json:"data"`
}

type socketsResult struct {
	Frames []socketFrame `json:"frames"`
	Total  int           `json:"total"`
	// Handle recovers every frame whole, when some were shortened or left out.
	Handle string `json:"handle,omitempty"`
}

// describeSockets gives the latest WebSocket frames that hold the filter.
func describeSockets(messages []browser.SocketMessage, filter string, store *originals.Store, known *secrets.Set) *socketsResult {
	mask := func(text string) string { return value.WithoutCredentials(known.ScrubRequest(known.Scrub(text))) }
	var all []socketFrame
	for _, m := range messages {
		frame := socketFrame{URL: mask(m.URL), Sent: m.Sent, Data: mask(strings.ToValidUTF8(m.Data, "\uFFFD"))}
		if strings.Contains(strings.ToLower(frame.URL+" "+frame.Data), strings.ToLower(filter)) {
			all = append(all, frame)
		}
	}
	r := &socketsResult{Total: len(all)}
	for _, frame := range all[max(0, len(all)-maxFrames):] {
		frame.Data = tool.Shorten(frame.Data, maxEntryChars)
		r.Frames = append(r.Frames, frame)
	}
	if whole := frameLines(all); whole != frameLines(r.Frames) {
		r.Handle = store.Put(whole)
	}
	return r
}

func frameLines(frames []socketFrame) string {
	var lines []string
	for i, frame := range frames {
		if i == 0 || frame.URL != frames[i-1].URL {
			lines = append(lines, frame.URL)
		}
		way := "received "
		if frame.Sent {
			way = "sent "
		}
		lines = append(lines, way+strings.ReplaceAll(frame.Data, "\n", `\n`))
	}
	return strings.Join(lines, "\n")
}

func (r *socketsResult) Render(text *tool.Text) {
	if r.Total == 0 {
		text.Line("No such WebSocket frames.")
		return
	}
	text.Line("The last %d of %d WebSocket frames:", len(r.Frames), r.Total)
	text.Page(frameLines(r.Frames))
	if r.Handle != "" {
		text.Line("All of them, whole: recover %s.", tool.Own(r.Handle))
	}
}
