package viewtools

import (
	"context"

	"github.com/readback-mcp/readback/browser/capture"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type lookRequest struct {
	Force bool `json:"force,omitempty" rare:"true" help:"Send the picture even if it is unchanged."`
}

type lookResult struct {
	picture
	Targets  []element `json:"targets"`
	Unmarked int       `json:"unmarked,omitempty"`
	Covered  int       `json:"covered,omitempty"`
	Overlay  *overlay  `json:"overlay,omitempty"`
}

type overlay struct {
	Kind string `json:"kind"`
	Ref  string `json:"ref"`
	Text string `json:"text"`
}

func lookTool(known *secrets.Set) tool.Tool {
	var last lastPictures
	return tool.Define(tool.Spec{
		Name:        "look",
		Description: "Screenshot with clickable things labelled by ref.",
		Help: "Labels up to 150 targets that a click can reach in the viewport, lists them, and notes a cookie wall or modal " +
			"on top. Secrets are painted over. A picture that equals the tab's last one is not sent again.",
		Group: tool.Browse, ReadOnly: true, Tab: tool.WritesTab,
		Examples: []string{`{}`},
	}, func(ctx context.Context, call *tool.Call, request lookRequest) (*lookResult, error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return nil, err
		}
		look, err := capture.LookAt(ctx, tab, known.Values())
		if err != nil {
			return nil, err
		}
		targets := elements(look.Targets, known)
		for i := range targets {
			targets[i].URL = ""
		}
		return &lookResult{
			picture: last.compare(tab, look.Picture, request.Force),
			Targets: targets, Unmarked: look.Unmarked, Covered: look.Covered, Overlay: (*overlay)(look.Overlay),
		}, nil
	})
}

func (r *lookResult) Render(text *tool.Text) {
	r.render(text)
	if r.Overlay != nil {
		text.Line("On top: %s [%s]", tool.Own(r.Overlay.Kind), tool.Own(r.Overlay.Ref))
		if r.Overlay.Text != "" {
			text.Add(" %s", tool.Clip(r.Overlay.Text, 100))
		}
		text.Add(". Targets under it: %d.", r.Covered)
	}
	if r.Unchanged || len(r.Targets) == 0 {
		return
	}
	text.Page(listElements(r.Targets))
	if r.Unmarked > 0 {
		text.Line("%d more targets have no label. Use find.", r.Unmarked)
	}
}
