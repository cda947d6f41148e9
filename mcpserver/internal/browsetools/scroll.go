package browsetools

import (
	"cmp"
	"context"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type scrollRequest struct {
	Direction string  `json:"direction,omitempty" enum:"down,up,left,right,top,bottom"`
	Target    string  `json:"target,omitempty" desc:"alone: scroll to it; with direction: scroll in it"`
	Pages     float64 `json:"pages,omitempty" rare:"true" min:"0.1" max:"100" help:"How far; the default is 1."`
}

type scrollResult struct {
	Element  *browser.Description    `json:"element,omitempty"`
	Position *browser.ScrollPosition `json:"position,omitempty"`
	Report
}

func (e *Env) scroll() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "scroll", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Scroll the page or a pane; replies with what loaded.",
		Help:        "Needed only for lists that load as they are scrolled, and for pictures: snapshot covers the whole page, and actions scroll by themselves.",
		Positional:  []string{"direction"}, Examples: []string{`{"direction":"bottom"}`, `{"target":"css=.results","direction":"down"}`},
	}, func(ctx context.Context, call *tool.Call, req scrollRequest) (r scrollResult, err error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return r, err
		}
		var el *browser.Element
		if req.Target != "" {
			r.Element = new(browser.Description)
			if el, *r.Element, err = find(ctx, tab, req.Target); err != nil {
				return r, err
			}
		}
		const far = 1e6
		pages := cmp.Or(req.Pages, 1)
		by := map[string][2]float64{
			"down": {0, pages}, "up": {0, -pages}, "right": {pages, 0}, "left": {-pages, 0}, "bottom": {0, far}, "top": {0, -far},
		}[cmp.Or(req.Direction, "down")]
		r.Report, err = e.act(ctx, tab, acting.Action{Clicks: true}, func(ctx context.Context) error {
			if el != nil && req.Direction == "" {
				return el.ScrollIntoView(ctx)
			}
			position, err := tab.Mouse().Scroll(ctx, el, by[0], by[1])
			r.Position = &position
			return err
		})
		r.implied = true
		return r, err
	})
}

func (r scrollResult) Render(text *tool.Text) {
	switch {
	case r.Position == nil:
		text.Line("Scrolled to ")
		addElement(text, *r.Element)
		text.Add(".")
	case r.Position.Moved:
		text.Line("Scrolled to %d of %d px.", r.Position.At, r.Position.End)
	default:
		text.Line("It scrolls no further: at %d of %d px.", r.Position.At, r.Position.End)
	}
	r.Report.Render(text)
}
