package browsetools

import (
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type dragRequest struct {
	From    string   `json:"from" desc:"target, or x,y"`
	To      string   `json:"to" desc:"target, or x,y"`
	Expect  []string `json:"expect,omitempty" rare:"true" help:"As for click."`
	Confirm bool     `json:"confirm,omitempty" rare:"true" help:"As for click."`
}

func (e *Env) drag() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "drag", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Drag one element onto another.",
		Help:        "Serves HTML drag and drop as well as pages that follow the mouse. Points are CSS pixels of the viewport.",
		Positional:  []string{"from", "to"}, Examples: []string{`{"from":"Write tests","to":"Done"}`, `{"from":"100,200","to":"300,200"}`},
	}, func(ctx context.Context, call *tool.Call, req dragRequest) (actionResult, error) {
		result := actionResult{verb: "Dragged"}
		tab, err := call.Tab(ctx)
		if err != nil {
			return result, err
		}
		var ends [2]browser.Place
		action := acting.Action{Expect: req.Expect, Confirm: req.Confirm}
		for i, target := range []string{req.From, req.To} {
			if point, ok := parsePoint(target); ok {
				ends[i] = point
				continue
			}
			el, described, err := find(ctx, tab, target)
			if err != nil {
				return result, err
			}
			if ends[i] = el; i == 0 {
				result.Element, action.Subject = &described, el
			}
		}
		result.Report, err = e.act(ctx, tab, action, func(ctx context.Context) error {
			return tab.Mouse().Drag(ctx, ends[0], ends[1])
		})
		return result, err
	})
}

// parsePoint reads "x,y".
func parsePoint(text string) (browser.Point, bool) {
	left, right, _ := strings.Cut(text, ",")
	x, errX := strconv.ParseFloat(strings.TrimSpace(left), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(right), 64)
	inView := x >= 0 && y >= 0 && !math.IsInf(x+y, 0)
	return browser.Point{X: x, Y: y}, errX == nil && errY == nil && inView
}
