package acting

import (
	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// maxLate is the most late writes of one tab that a reply tells of.
const maxLate = 3

// TellLate writes the verdicts on the writes that failed after their call had
// returned, such as autosaves. b may be nil.
func (a *Actor) TellLate(b *browser.Browser, text *tool.Text) {
	if b == nil {
		return
	}
	for _, tab := range b.Tabs() {
		late := forms.Late(tab)
		for _, judgement := range late[max(0, len(late)-maxLate):] {
			if a.Desk != nil && judgement.Request.Status == 0 {
				continue // a write that waits for approval looks like a lost connection
			}
			a.tell(Deed{Form: judgement.Request.URL, Judgement: &judgement})
			(&Submit{Judgement: judgement, page: tab.URL(), lateIn: tab.ID()}).Render(text)
		}
		if more := len(late) - maxLate; more > 0 {
			text.Line("%d more writes failed before: see diagnostics.", more)
		}
	}
}
