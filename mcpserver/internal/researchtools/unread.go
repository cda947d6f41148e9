package researchtools

import (
	"errors"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research"
)

// unread is a page that gave no content.
type unread struct {
	URL     string `json:"url"`
	Reason  string `json:"not_read"`
	Next    string `json:"next,omitempty"`
	Status  int    `json:"status,omitempty"`
	Wall    string `json:"wall,omitempty"`
	Excerpt string `json:"excerpt,omitempty"`
}

func unreadOf(url string, err error) *unread {
	if e, ok := errors.AsType[*research.NotReadError](err); ok {
		return &unread{e.URL, e.Reason, e.Next, e.Status, string(e.Wall), e.Excerpt}
	}
	return &unread{URL: url, Reason: research.Reason(err)}
}

func (u *unread) Render(text *tool.Text) {
	text.Verdict(tool.NotRead, "%s: %s.", tool.Clip(u.URL, urlClip), tool.Own(u.Reason))
	switch research.Wall(u.Wall) {
	case research.Challenge:
		text.Verdict(tool.Challenge, ": the site checks for a human, which Readback does not get around.")
	case research.Paywall:
		text.Verdict(tool.Paywall, ": the page is for subscribers. Do not guess what it says.")
	}
	text.Add(" %s.", tool.Own(u.Next))
	if u.Excerpt != "" {
		text.Page(u.Excerpt)
	}
}

// failure turns a page that was not read into a result, and leaves other errors errors.
func failure(err error) (tool.Result, error) {
	if _, ok := errors.AsType[*research.NotReadError](err); ok {
		return unreadOf("", err), nil
	}
	if e, ok := errors.AsType[*research.URLError](err); ok {
		return nil, tool.Errorf("bad_url", "Give a full address such as https://example.com/page", "%s %s", e.URL, tool.Own(e.Reason))
	}
	return nil, err
}
