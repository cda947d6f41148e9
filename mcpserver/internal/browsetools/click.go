package browsetools

import (
	"context"
	"strconv"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type clickRequest struct {
	Target    string   `json:"target,omitempty" desc:"ref (e12), visible name or css=…" help:"Also xpath=…. Required unless x and y are given."`
	Expect    []string `json:"expect,omitempty" desc:"e.g. text:Saved, url:/done, POST /api 2xx, after reload: text:Ada" help:"Checks on the outcome."`
	Confirm   bool     `json:"confirm,omitempty" desc:"after NEEDS CONFIRMATION" help:"Go ahead after NEEDS CONFIRMATION or DUPLICATE."`
	Button    string   `json:"button,omitempty" rare:"true" enum:"left,right,middle"`
	Count     int      `json:"count,omitempty" desc:"2: double click" min:"1" max:"3" help:"2 for a double click."`
	Modifiers []string `json:"modifiers,omitempty" rare:"true" help:"Keys to hold: Shift, Control, Alt, Meta."`
	X         *float64 `json:"x,omitempty" rare:"true" min:"0" help:"With y, a point of the viewport in CSS pixels."`
	Y         *float64 `json:"y,omitempty" rare:"true" min:"0"`
	Files     []string `json:"files,omitempty" desc:"to upload" help:"Files in an --upload-dir folder, for the file chooser that the click opens."`
}

func (e *Env) click() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "click", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Click an element; replies with what changed.",
		Help:        "Scrolls to the element and waits up to 5 s until it is enabled, still and uncovered, or 0.4 s on a page where nothing is under way. A failure names what is in the way. " + acting.ExpectHelp,
		Positional:  []string{"target"},
		Examples:    []string{`{"target":"Add to basket"}`, `{"target":"e12","count":2}`, `{"target":"Attach","files":["cv.pdf"]}`},
	}, e.runClick)
}

func (e *Env) runClick(ctx context.Context, call *tool.Call, req clickRequest) (actionResult, error) {
	result := actionResult{verb: "Clicked"}
	atPoint := req.X != nil && req.Y != nil
	if atPoint == (req.Target != "") || (req.X == nil) != (req.Y == nil) || atPoint && len(req.Files) > 0 {
		return result, tool.Errorf("bad_argument", "", "click needs a target, or else x and y")
	}
	files, err := vetUploads(req.Files, e.UploadDirs)
	if err != nil {
		return result, err
	}
	tab, err := call.Tab(ctx)
	if err != nil {
		return result, err
	}
	options := browser.ClickOptions{Button: req.Button, Count: req.Count, Modifiers: req.Modifiers}
	action := acting.Action{Expect: req.Expect, Confirm: req.Confirm, Clicks: len(files) == 0, Files: len(files) > 0}
	if atPoint {
		result.Report, err = e.act(ctx, tab, action, func(ctx context.Context) error {
			return tab.Mouse().ClickAt(ctx, browser.Point{X: *req.X, Y: *req.Y}, options)
		})
		return result, err
	}

	el, described, err := find(ctx, tab, req.Target)
	if err != nil {
		return result, err
	}
	before, err := el.State(ctx)
	if err != nil {
		return result, err
	}
	result.Element = &described
	result.Report, err = e.act(ctx, tab, action, func(ctx context.Context) error {
		if len(files) > 0 {
			return el.ChooseFiles(ctx, files)
		}
		return el.Click(ctx, options)
	})
	if len(files) > 0 {
		result.verb, result.WantsFiles, result.implied = "Gave "+strconv.Itoa(len(files))+" file(s) to", false, true
	}
	if err == nil && !result.away {
		// The click may have removed the element, and then it has no state to tell.
		if after, err := el.State(ctx); err == nil && (after != before || after.Checkable()) {
			result.State, result.implied = after, after != before
			result.leaveOut(el.Ref)
		}
	}
	return result, err
}
